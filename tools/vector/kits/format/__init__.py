"""A kit file, read safely into shapes, parts and layouts."""
