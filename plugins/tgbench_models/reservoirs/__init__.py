"""Fixed random recurrent layers with a trained readout, with and without an adaptive clock."""
