"""A name with parameters, as users type it: 'elman(hidden=40)' or 'laps(noise=0.2)'."""

import ast
import re
from collections.abc import Mapping

from tgbench.errors import InputError


def call_text(name: str, params: Mapping[str, object]) -> str:
    """`name(key=value, ...)`, or the bare name."""
    if not params:
        return name
    arguments = ", ".join(f"{key}={value!r}" for key, value in params.items())
    return f"{name}({arguments})"


def parse_call(text: str) -> tuple[str, dict[str, object]]:
    """The inverse of `call_text`. The name may be a path, with brackets of its own."""
    text = text.strip()
    for bracket in re.finditer(r"\(", text):
        params = _keywords(text[bracket.start() :])
        if params is not None:
            return text[: bracket.start()].rstrip(), params
    if "(" not in text or re.fullmatch(r".*\.py(:[\w.]+)?", text):
        return text, {}
    raise InputError(
        f"Cannot read {text!r}: give each parameter once, as name=literal, with quotes round text."
    )


def _keywords(brackets: str) -> dict[str, object] | None:
    """The values in '(a=1, b=2)', or None if the text is anything else."""
    try:
        call = ast.parse("name" + brackets, mode="eval").body
        if not isinstance(call, ast.Call) or not isinstance(call.func, ast.Name) or call.args:
            return None
        params = {each.arg: ast.literal_eval(each.value) for each in call.keywords if each.arg}
    except (SyntaxError, ValueError, TypeError, RecursionError, MemoryError):
        return None
    return params if len(params) == len(call.keywords) else None
