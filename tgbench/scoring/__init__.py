"""From records to scores, intervals, boards and verdicts. Pure functions."""
