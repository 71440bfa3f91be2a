"""An object packed for a worker, with the code that it needs and a hash of both."""

import hashlib
import io
import pickle
import sys
from collections.abc import Callable
from dataclasses import dataclass
from types import FunctionType, ModuleType
from typing import Generic, TypeVar

import cloudpickle

from tgbench.files import digest
from tgbench.models import module_state
from tgbench.models.code import Code

Content = TypeVar("Content")


@dataclass(frozen=True)
class Parcel(Generic[Content]):
    """`identity` changes with the object, its code, or the versions of its libraries."""

    payload: bytes
    code: Code
    variables: tuple[module_state.Variable, ...]
    identity: str

    @classmethod
    def of(
        cls,
        content: Content,
        find_code: Callable[[frozenset[str]], Code] = Code.of,
        state_of: Callable[[Code], list[str]] = lambda code: list(code.snapshot.sources),
    ) -> "Parcel[Content]":
        """`find_code` is given the modules that the object refers to. `state_of` names those
        whose variables must travel as they now stand."""
        inspector = _Inspector()
        inspector.dump(content)
        payload = cloudpickle.dumps((content, inspector.from_script))
        code = find_code(frozenset(inspector.modules))
        variables = module_state.capture(state_of(code))
        state = [(each[:3], _hash(each.value or b"")) for each in variables]
        identity = digest(_hash(inspector.output.getvalue()), state, code.digest)
        return cls(payload, code, variables, identity)

    def open(self) -> Content:
        """In a process of its own, while the code's snapshot is active."""
        module_state.restore(self.variables)
        content, from_script = pickle.loads(self.payload)
        # Plain pickle, which multiprocessing uses, looks these up by name.
        vars(sys.modules["__main__"]).update(from_script)
        return content


class _Inspector(cloudpickle.Pickler):
    """Notes which modules an object refers to, and what the running script defines of it.

    Its `output` is for hashing. A plain pickle would not do: it depends on which equal strings
    happen to be one object.
    """

    def __init__(self) -> None:
        self.output = io.BytesIO()
        super().__init__(self.output)
        self.modules: set[str] = set()
        self.from_script: dict[str, object] = {}

    def persistent_id(self, value: object) -> bytes | None:
        if type(value) is str:
            return value.encode(errors="surrogatepass")
        if isinstance(value, ModuleType):
            self.modules.add(value.__name__)
        elif isinstance(value, type | FunctionType):
            self.modules.add(value.__module__ or "__main__")
            if value.__module__ == "__main__" and value.__qualname__.isidentifier():
                self.from_script[value.__qualname__] = value
        return None


def _hash(payload: bytes) -> str:
    """Without the random id that cloudpickle gives a script's classes anew in each process."""
    random_ids = cloudpickle.cloudpickle._DYNAMIC_CLASS_TRACKER_BY_ID
    for random_id in list(random_ids):
        payload = payload.replace(random_id.encode(), b"")
    return hashlib.sha256(payload).hexdigest()
