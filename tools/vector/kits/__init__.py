"""Kits: small SVG files whose art carries the data. `docs/kits.md` describes the format."""
