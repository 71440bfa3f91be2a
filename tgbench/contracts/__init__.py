"""What tasks, models, suites and records are. Nothing here runs a model."""
