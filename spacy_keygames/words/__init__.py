"""Turns texts into flat arrays of words. All text repair happens here."""
