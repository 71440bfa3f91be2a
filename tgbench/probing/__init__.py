"""All that only a probe needs: its tasks, its controls and its findings."""
