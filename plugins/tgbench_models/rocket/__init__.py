"""MiniRocket, as aeon has it. It needs the package aeon."""
