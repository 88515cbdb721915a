"""Fonts, shaping and measuring."""
