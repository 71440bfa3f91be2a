"""The standard sequence networks, and log-time. They need the extra `torch`."""
