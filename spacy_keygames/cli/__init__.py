"""The `keygames` command."""
