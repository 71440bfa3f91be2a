"""Registers the built-in readers."""
