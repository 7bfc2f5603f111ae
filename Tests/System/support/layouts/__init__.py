"""PAM files in the shapes that distributions give them, with one module for each family."""

from . import arch, debian, fedora, gentoo, nixos, opensuse
from .layout import Layout

SHORT: list[Layout] = [*debian.SHORT, *fedora.SHORT, *arch.SHORT, *gentoo.SHORT, *opensuse.SHORT, *nixos.SHORT]
"""The layouts of an ordinary test run."""
FULL: list[Layout] = [*debian.FULL, *fedora.FULL, *arch.FULL, *gentoo.FULL, *opensuse.FULL, *nixos.FULL]
"""The layouts of a run with --all-layouts."""
