"""A hash of any object's value, which is the same in every process."""

import hashlib
import io
from types import FunctionType, ModuleType

import cloudpickle


class Fingerprinter(cloudpickle.Pickler):
    """Also notes which modules an object refers to, and what the running script defines of it.

    A plain pickle would not do. It depends on the order of sets, on which equal strings happen to
    be one object, and on ids that cloudpickle and numba draw at random.
    """

    def __init__(self) -> None:
        self._output = io.BytesIO()
        super().__init__(self._output)
        self.modules: set[str] = set()
        self.from_script: dict[str, object] = {}

    def fingerprint(self, value: object) -> str:
        self.dump(value)
        return hashlib.sha256(self._output.getvalue()).hexdigest()

    def persistent_id(self, value: object) -> object:
        """Called by pickle: what to write in place of the value, or None for the value itself."""
        if type(value) is str:
            is_random = value in cloudpickle.cloudpickle._DYNAMIC_CLASS_TRACKER_BY_ID
            return b"" if is_random else value.encode(errors="surrogatepass")
        if type(value) is set or type(value) is frozenset:
            return sorted(value, key=repr)
        if type(value).__module__.startswith("numba.") and hasattr(value, "py_func"):
            return [value.py_func.__code__, value.py_func]
        if isinstance(value, ModuleType):
            self.modules.add(value.__name__)
        elif isinstance(value, type | FunctionType):
            self.modules.add(value.__module__ or "__main__")
            if value.__module__ == "__main__" and value.__qualname__.isidentifier():
                self.from_script[value.__qualname__] = value
        return None
