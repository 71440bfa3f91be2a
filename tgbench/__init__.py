"""A benchmark for temporal generalization: rate invariance and interval invariance.

The public names are listed in `__init__.pyi`. They load on first use, which keeps the command
line quick.
"""

import lazy_loader

__version__ = "0.1.0"

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
