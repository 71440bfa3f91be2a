"""The scores that ship with tgbench: a folder a suite, and in it a submission file a model."""
