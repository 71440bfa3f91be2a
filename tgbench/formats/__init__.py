"""Readers for labelled sequences. docs/formats.md describes what each accepts."""
