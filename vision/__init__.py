"""Frames in, readings out. Knows no rules and opens no device."""
