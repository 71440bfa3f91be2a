"""Records, plans and submissions on disk. docs/records.md gives the formats."""
