"""Stretches and warps, for components and for recorded frames."""
