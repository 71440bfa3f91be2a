"""`tgbench probe`: tasks made from a user's own recordings."""
