"""Fixed random recurrent layers with a trained readout."""
