"""Checks that an estimator keeps the contract that the scores rest on, and the audit of a task.

The public names are listed in `__init__.pyi`. They load on first use, so that an audit does not
import hypothesis.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
