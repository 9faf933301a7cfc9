"""Floating-point care and speed. None of it changes the mathematics of a chapter."""
