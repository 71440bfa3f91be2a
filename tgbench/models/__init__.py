"""From what the user typed to an estimator that a worker can load."""
