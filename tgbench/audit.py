"""The audit of a task for shortcuts."""

from tgbench.testing.audit import CALIBRATION_MODELS, Finding, calibrate

__all__ = ["CALIBRATION_MODELS", "Finding", "calibrate"]
