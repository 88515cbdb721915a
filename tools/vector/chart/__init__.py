"""Marks on scales: what every form is written in."""
