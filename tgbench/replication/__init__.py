"""All that only claims need: running their experiments, weighing them, and their report."""
