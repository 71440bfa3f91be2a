"""Suites written in YAML."""

import itertools
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any

import yaml
from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    ValidationError,
    model_validator,
)

from tgbench.contracts.suite import Choice, Suite, call_text
from tgbench.errors import InputError, unknown

MAX_BYTES = 1_000_000
MAX_MODELS = 10_000


class _Loader(yaml.SafeLoader):
    """PyYAML keeps the last of two equal keys in silence, and reads 2e-3 as text."""

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> Any:
        seen = set()
        for key, _ in node.value:
            if str(key.value) in seen:
                problem = f"the key {key.value!r} is given twice"
                raise yaml.MarkedYAMLError(problem=problem, problem_mark=key.start_mark)
            seen.add(str(key.value))
        return super().construct_mapping(node, deep)


_Loader.add_implicit_resolver(
    "tag:yaml.org,2002:float", re.compile(r"^[-+]?(\d+\.?\d*|\.\d+)[eE][-+]?\d+$"), "-+.0123456789"
)


class _Keys(BaseModel):
    model_config = ConfigDict(strict=True)

    @model_validator(mode="before")
    @classmethod
    def _known_keys(cls, given: Any) -> Any:
        if not isinstance(given, dict):
            raise InputError(f"Expected the keys {', '.join(cls.model_fields)}")
        for key in given:
            if key not in cls.model_fields:
                raise unknown("key", key, cls.model_fields)
        return given


class _Entry(_Keys):
    name: str
    label: str | None = None
    params: dict[str, Any] = {}
    grid: dict[str, Annotated[list[Any], Field(min_length=1)]] = {}

    def choices(self, path: Path, index: int) -> Iterator[Choice]:
        origin = f"{path}: models[{index}]: "
        if both := self.params.keys() & self.grid.keys():
            raise InputError(f"{origin}{min(both)!r} is in both params and grid.")
        for values in itertools.product(*self.grid.values()):
            point = dict(zip(self.grid, values, strict=True))
            label = self.label and call_text(self.label, point)
            yield Choice(self.name, self.params | point, label, path.parent, origin)


_Listed = BeforeValidator(lambda value: [value] if isinstance(value, str) else value)
_Named = BeforeValidator(lambda value: {"name": value} if isinstance(value, str) else value)


class _File(_Keys):
    description: str = ""
    tasks: Annotated[list[str], _Listed, Field(min_length=1)] = []
    models: Annotated[list[Annotated[_Entry, _Named]], _Listed, Field(min_length=1)] = []
    seeds: Annotated[int, Field(ge=1)] = 5


def load_suite(path: str | Path) -> Suite:
    """Read a suite file. The suite is named after it."""
    path = Path(path)
    try:
        if path.stat().st_size > MAX_BYTES:
            raise InputError(f"{path}: a suite file may hold at most {MAX_BYTES:,} bytes.")
        file = _File.model_validate(yaml.load(path.read_bytes(), _Loader))
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}.") from None
    except yaml.MarkedYAMLError as error:
        line = f", line {error.problem_mark.line + 1}" if error.problem_mark else ""
        raise InputError(f"{path}{line}: {error.problem}.") from None
    except (yaml.YAMLError, RecursionError) as error:
        reason = str(error).splitlines()[0]
        raise InputError(f"{path}: not readable as YAML in UTF-8: {reason}.") from None
    except ValidationError as error:
        first = error.errors()[0]
        key = "".join(f"[{part}]" if isinstance(part, int) else f".{part}" for part in first["loc"])
        message = first["msg"].removeprefix("Value error, ")
        raise InputError(": ".join(filter(None, [str(path), key[1:], message]))) from None
    choices = (c for index, entry in enumerate(file.models) for c in entry.choices(path, index))
    models = list(itertools.islice(choices, MAX_MODELS + 1))
    if len(models) > MAX_MODELS:
        raise InputError(f"{path}: models: the grids give more than {MAX_MODELS:,} models.")
    return Suite(path.stem, file.tasks, models, file.seeds, file.description)
