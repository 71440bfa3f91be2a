"""Trained models of sound from Hugging Face, for `tgbench probe -m hf:NAME`."""
