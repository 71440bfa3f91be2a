"""Hidden Markov models, the engineering baseline for sequences of varying pace."""
