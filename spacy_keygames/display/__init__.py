"""Pictures: highlighted text, reports and plots."""
