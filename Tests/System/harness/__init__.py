"""The throw-away laptop. docs/testing.md describes it."""

from .container import BootError
from .image import build_on_sid, chosen_system, desktop_disk, desktop_package, disk, passkeys_package, tools_disk
from .job import Job, Result
from .kernel_laptop import KernelLaptop
from .laptop import PASSWORDS, Laptop
from .system import System
from .terminal import Outcome, Terminal

__all__ = [
    "PASSWORDS",
    "BootError",
    "Job",
    "KernelLaptop",
    "Laptop",
    "Outcome",
    "Result",
    "System",
    "Terminal",
    "build_on_sid",
    "chosen_system",
    "desktop_disk",
    "desktop_package",
    "disk",
    "passkeys_package",
    "tools_disk",
]
