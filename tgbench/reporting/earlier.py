"""Keeps a folder's reports from being lost under those of something else."""

import logging
import re
from collections.abc import Sequence
from pathlib import Path

from tgbench.files import digest, write_atomically, writing

PAGE = "report.html"

_SUBJECT = re.compile(rb'<meta name="tgbench-subject" content="([\w-]+)">')

log = logging.getLogger("tgbench")


def subject_of(title: str, *contents: object) -> str:
    """A folder's name for reports on these models, tasks or claims."""
    readable = re.sub(r"[^A-Za-z0-9]+", "-", title).strip("-")[:40]
    return f"{readable or 'report'}-{digest(*contents)[:8]}"


def keep_earlier(folder: Path, subject: str, files: Sequence[str]) -> None:
    """If the page there is about another subject, copy it and `files` to earlier/, and say so."""
    page = folder / PAGE
    if not page.is_file():
        return
    with writing(page):
        content = page.read_bytes()
        match = _SUBJECT.search(content)
        earlier = match[1].decode() if match else subject_of("report", content)
        if earlier == subject:
            return
        target = folder / "earlier" / earlier
        for name in [PAGE, *files]:
            if (folder / name).is_file():
                write_atomically(target / name, (folder / name).read_bytes())
    log.warning("%s held the report of something else, which is now in %s.", folder, target)
