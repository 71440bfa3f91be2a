"""Turn torch modules and other libraries' classifiers into estimators of sequences."""
