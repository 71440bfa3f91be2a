"""Models that answer with the training item that matches best."""
