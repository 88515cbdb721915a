"""Kits: small SVG files whose art carries the data. README.md describes the format."""
