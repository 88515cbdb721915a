"""Scenes as a PowerPoint file."""
