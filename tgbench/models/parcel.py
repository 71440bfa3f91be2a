"""An object packed for a worker, with the code that it needs and a hash of both."""

import pickle
import sys
import uuid
from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic, TypeVar

import cloudpickle

from tgbench import registry
from tgbench.files import digest
from tgbench.models import module_state
from tgbench.models.code import Code
from tgbench.models.fingerprint import Fingerprinter

Content = TypeVar("Content")

_BASIS = {"builtins", "copyreg", "numpy"}  # what a pickle of plain values refers to


@dataclass(frozen=True)
class Parcel(Generic[Content]):
    """`identity` changes with the object, its code, or the versions of its libraries. `built_in`
    says that it holds no class or function but those of tgbench's own packages and their basis."""

    payload: bytes
    code: Code
    variables: tuple[module_state.Variable, ...]
    identity: str
    built_in: bool

    @classmethod
    def of(
        cls,
        content: Content,
        find_code: Callable[[frozenset[str]], Code] = Code.of,
        state_of: Callable[[Code], list[str]] = lambda code: list(code.snapshot.sources),
    ) -> "Parcel[Content]":
        """`find_code` is given the modules that the object refers to. `state_of` names those
        whose variables must travel as they now stand."""
        inspector = Fingerprinter()
        fingerprint = inspector.fingerprint(content)
        payload = cloudpickle.dumps((content, inspector.from_script))
        code = find_code(frozenset(inspector.modules))
        variables = module_state.capture(state_of(code))
        state = [(each.module, each.path, each.fingerprint) for each in variables]
        packages = {module.partition(".")[0] for module in inspector.modules}
        is_ours = packages <= registry.built_in_packages() | _BASIS
        built_in = is_ours and not variables and not code.snapshot.sources
        return cls(payload, code, variables, digest(fingerprint, state, code.digest), built_in)

    def open(self) -> Content:
        """In a process of its own, while the code's snapshot is active."""
        module_state.restore(self.variables)
        content, from_script = pickle.loads(self.payload)
        # Plain pickle, which multiprocessing uses, looks these up by name.
        vars(sys.modules["__main__"]).update(from_script)
        return content


@dataclass(frozen=True)
class Resident(Parcel[Content]):
    """In place of a parcel, for an object that cannot be pickled. It stays in this process, and
    since nothing is known of its content, it is like no other."""

    content: Content

    @classmethod
    def holding(cls, content: Content, code: Code) -> "Resident[Content]":
        return cls(b"", code, (), digest(uuid.uuid4().hex), False, content)

    def open(self) -> Content:
        return self.content
