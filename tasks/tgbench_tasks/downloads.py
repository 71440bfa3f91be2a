"""Recorded data: fetched from upstream once, or found in the folder TGBENCH_DATA, and verified."""

import hashlib
import os
import zipfile
import zlib
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

import tgbench


@dataclass(frozen=True)
class Download:
    """For a zip, `sha256` is over its WAV files, since the archive round them is not stable."""

    file: str
    url: str
    sha256: str

    def fetch(self) -> Path:
        import pooch

        own_folder = os.environ.get("TGBENCH_DATA")
        path = Path(own_folder or pooch.os_cache("tgbench")).expanduser() / self.file
        advice = f"Save {self.url} as {self.file} in a folder, and set TGBENCH_DATA to that folder."
        if path.is_file() and content_digest(path) == self.sha256:
            return path
        if own_folder:
            problem = "is damaged, or is another version" if path.exists() else "is missing"
            raise tgbench.InputError(f"{path} {problem}. {advice}")
        try:
            path.unlink(missing_ok=True)
            pooch.get_logger().setLevel("WARNING")
            pooch.retrieve(self.url, None, self.file, path.parent)
        except OSError as error:
            cause = str(error)[:200]
            raise tgbench.InputError(f"Cannot download {self.file} ({cause}). {advice}") from None
        if content_digest(path) != self.sha256:
            path.unlink()
            raise tgbench.InputError(f"The download of {self.file} is corrupt. Try again. {advice}")
        return path


def recordings(path: Path) -> dict[str, bytes]:
    """A zip's WAV files in the folder `recordings`, by name."""
    with zipfile.ZipFile(path) as archive:
        members = [PurePosixPath(name) for name in sorted(archive.namelist())]
        wanted = [member for member in members if member.match("recordings/[!.]*.wav")]
        return {member.stem: archive.read(str(member)) for member in wanted}


def content_digest(path: Path) -> str | None:
    """None for a damaged zip."""
    if path.suffix != ".zip":
        return hashlib.sha256(path.read_bytes()).hexdigest()
    try:
        files = recordings(path)
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError):
        return None
    digest = hashlib.sha256()
    for name, content in files.items():
        digest.update(name.encode() + content)
    return digest.hexdigest()
