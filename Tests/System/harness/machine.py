"""What a laptop runs on: a container, or a virtual machine."""

import subprocess
from pathlib import Path
from typing import Protocol


class Machine(Protocol):
    def wait_for_boot(self) -> None: ...

    def path(self, path: str) -> Path: ...

    def enter(self, *command: str) -> "subprocess.Popen[bytes]": ...

    def close(self) -> None: ...
