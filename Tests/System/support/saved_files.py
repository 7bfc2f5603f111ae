"""Copies files between a laptop and a folder of the repository, with their modes and exact times."""

import io
import json
import shlex
import tarfile
from dataclasses import dataclass, field
from pathlib import Path

from harness import Laptop


@dataclass(frozen=True)
class SavedFile:
    """A file or a directory that root owns. Two are equal if they have the same mode and content."""

    mode: int
    content: bytes | None
    """A directory has no content."""
    modified: str = field(compare=False)
    """Seconds since 1970, as text, because a float would lose the nanoseconds."""


SavedFiles = dict[str, SavedFile]
"""The key is the path on the laptop, without its first slash."""


def read_from_laptop(laptop: Laptop, paths: list[str]) -> SavedFiles:
    """Reads the files and directories at and below `paths`. It leaves out symbolic links and missing paths."""
    archive = laptop.run(f"tar --create --format=posix --sort=name --ignore-failed-read {shlex.join(paths)}").stdout
    files: SavedFiles = {}
    with tarfile.open(fileobj=io.BytesIO(archive)) as tar:
        for member in tar:
            if member.issym():
                continue
            stream = tar.extractfile(member)
            content = stream.read() if stream else None
            modified = member.pax_headers.get("mtime", str(member.mtime))
            files[member.name] = SavedFile(member.mode, content, modified)
    return files


def write_to_laptop(laptop: Laptop, files: SavedFiles) -> None:
    archive = io.BytesIO()
    with tarfile.open(fileobj=archive, mode="w", format=tarfile.PAX_FORMAT) as tar:
        for path, file in files.items():
            member = tarfile.TarInfo(path)
            member.mode = file.mode
            member.pax_headers = {"mtime": file.modified}
            if file.content is None:
                member.type = tarfile.DIRTYPE
                tar.addfile(member)
            else:
                member.size = len(file.content)
                tar.addfile(member, io.BytesIO(file.content))
    laptop.run("tar --extract --directory=/ --delay-directory-restore", stdin=archive.getvalue())


def save(files: SavedFiles, folder: Path) -> None:
    index = {}
    for path, file in files.items():
        index[path] = {"directory": file.content is None, "mode": f"{file.mode:o}", "modified": file.modified}
        if file.content is not None:
            copy = folder / "files" / path
            copy.parent.mkdir(parents=True, exist_ok=True)
            copy.write_bytes(file.content)
    (folder / "files.json").write_text(json.dumps(index, indent=2) + "\n")


def load(folder: Path) -> SavedFiles:
    index = json.loads((folder / "files.json").read_text())
    files: SavedFiles = {}
    for path, entry in index.items():
        content = None if entry["directory"] else (folder / "files" / path).read_bytes()
        files[path] = SavedFile(int(entry["mode"], 8), content, entry["modified"])
    return files
