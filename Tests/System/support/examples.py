"""Copies the example programs, and the code in the apps manual, to the laptop."""

import re
import subprocess
from pathlib import Path

from harness import Laptop

ROOT = Path(__file__).resolve().parents[3]


def install_example(laptop: Laptop, name: str) -> None:
    """The examples are debug builds, so the Swift runtime is copied too."""
    program = ROOT / "Examples/.build" / name
    assert program.exists(), "Run `make examples` first."
    laptop.copy_in(program, f"/usr/local/bin/{name}")
    libraries = subprocess.run(["ldd", program], capture_output=True, text=True, check=True).stdout
    for library in map(Path, re.findall(r"=> (\S*/swift/\S*)", libraries)):
        laptop.copy_in(library, f"/usr/lib/{library.name}")


def recipe(heading: str) -> str:
    """The first block of code under a heading."""
    section = (ROOT / "docs/apps.md").read_text().split(f"# {heading}\n")[1]
    return section.split("```")[1].partition("\n")[2]
