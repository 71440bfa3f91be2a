"""The calls behind `tgbench run`, `tgbench report` and `tgbench probe`."""
