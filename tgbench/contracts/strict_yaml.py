"""YAML as users type it, with every mistake named by its line."""

import re
from pathlib import Path

import yaml

from tgbench.errors import InputError

MAX_BYTES = 1_000_000
MAX_VALUES = 1_000_000  # once every alias is written out


class _Loader(yaml.SafeLoader):
    """PyYAML keeps the last of two equal keys in silence, and reads 2e-3 as text."""

    def construct_document(self, node: yaml.Node) -> object:
        _count_values(node, {})
        return super().construct_document(node)

    def construct_object(self, node: yaml.Node, deep: bool = False) -> object:
        try:
            return super().construct_object(node, deep)
        except (ValueError, KeyError, AttributeError, IndexError):
            meant = node.tag.rpartition(":")[2]
            problem = f"{node.value!r:.40} is no valid {meant}. If it is text, put it in quotes"
            raise _mistake(node, problem) from None


_Loader.add_implicit_resolver(
    "tag:yaml.org,2002:float", re.compile(r"^[-+]?(\d+\.?\d*|\.\d+)[eE][-+]?\d+$"), "-+.0123456789"
)


def read_yaml(path: Path) -> object:
    try:
        if path.stat().st_size > MAX_BYTES:
            raise InputError(f"{path}: a suite file may hold at most {MAX_BYTES:,} bytes.")
        return yaml.load(path.read_bytes(), _Loader)
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}.") from None
    except yaml.MarkedYAMLError as error:
        line = f", line {error.problem_mark.line + 1}" if error.problem_mark else ""
        raise InputError(f"{path}{line}: {error.problem}.") from None
    except yaml.YAMLError as error:
        reason = str(error).splitlines()[0]
        raise InputError(f"{path}: not readable as YAML in UTF-8: {reason}.") from None
    except RecursionError:
        raise InputError(f"{path}: it is nested too deeply, or an alias holds itself.") from None


def _count_values(node: yaml.Node, counted: dict[int, int]) -> int:
    """Visits each node once, however many aliases lead to it, and checks it on the way."""
    if id(node) in counted:
        return counted[id(node)]
    if isinstance(node, yaml.MappingNode):
        _refuse_repeated_keys(node)
        children = [child for pair in node.value for child in pair]
    else:
        children = node.value if isinstance(node, yaml.SequenceNode) else []
    # A long text counts for more, since an alias repeats all of it.
    count = 1 + len(node.value) // 100 + sum(_count_values(child, counted) for child in children)
    if count > MAX_VALUES:
        raise _mistake(node, f"its aliases give more than {MAX_VALUES:,} values")
    counted[id(node)] = count
    return count


def _refuse_repeated_keys(node: yaml.MappingNode) -> None:
    seen = set()
    for key, _ in node.value:
        if not isinstance(key, yaml.ScalarNode):
            raise _mistake(key, "a key must be a name")
        if key.value in seen:
            raise _mistake(key, f"the key {key.value!r} is given twice")
        seen.add(key.value)


def _mistake(node: yaml.Node, problem: str) -> yaml.MarkedYAMLError:
    return yaml.MarkedYAMLError(problem=problem, problem_mark=node.start_mark)
