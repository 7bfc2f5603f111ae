"""Usage: build_source_package.py ARCHIVE FOLDER

Builds the Debian source and binary packages of a source archive on sid, and puts them and the log in the folder.
"""

import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from harness import build_on_sid

CONTROL = Path(__file__).resolve().parents[2] / "packaging/debian/control"


def build_depends() -> list[str]:
    """The packages' names. dpkg-buildpackage checks their versions."""
    field, = re.findall(r"^Build-Depends:(.*(?:\n .*)*)", CONTROL.read_text(), re.MULTILINE)
    return [entry.split()[0] for entry in field.split(",")]


def hand_over(files: list[Path], folder: Path) -> None:
    """Copies the files, and gives them to the folder's owner."""
    owner = folder.stat()
    for file in files:
        os.chown(shutil.copy(file, folder), owner.st_uid, owner.st_gid)


def main() -> int:
    archive, folder = (Path(argument).resolve() for argument in sys.argv[1:])
    with tempfile.TemporaryDirectory(prefix="fingerkey-build.", dir="/var/tmp") as work:
        built = Path(work, "build")
        try:
            build_on_sid(archive, build_depends(), Path(work))
        except subprocess.CalledProcessError:
            hand_over(list(built.glob("build.log")), folder)
            print(f"The build failed. The cause is shown above, or in {folder}/build.log.", file=sys.stderr)
            return 1
        hand_over([path for path in built.iterdir() if path.is_file()], folder)
    return 0


if __name__ == "__main__":
    sys.exit(main())
