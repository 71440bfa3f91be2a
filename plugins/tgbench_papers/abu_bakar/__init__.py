"""Abu-Bakar & Chater, "Time-warping tasks and recurrent neural networks"."""
