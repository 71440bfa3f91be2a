"""A network over a signal's events. docs/tempo-net.md explains the method."""
