"""A command that runs in the laptop with no terminal."""

import subprocess
from concurrent.futures import Future
from dataclasses import dataclass
from threading import Thread

from .container import TIMEOUT


@dataclass(frozen=True)
class Result:
    status: int
    stdout: bytes
    stderr: bytes

    @property
    def out(self) -> str:
        return self.stdout.decode(errors="replace")

    @property
    def err(self) -> str:
        return self.stderr.decode(errors="replace")


class Job:
    def __init__(self, process: "subprocess.Popen[bytes]", stdin: bytes, unit: str) -> None:
        self.unit = unit
        """The systemd unit that it runs as, for `systemctl kill`."""
        self._result: Future[Result] = Future()
        Thread(target=self._collect, args=(process, stdin), daemon=True).start()

    def _collect(self, process: "subprocess.Popen[bytes]", stdin: bytes) -> None:
        stdout, stderr = process.communicate(stdin)
        self._result.set_result(Result(process.returncode, stdout, stderr))

    @property
    def has_ended(self) -> bool:
        return self._result.done()

    def wait(self, timeout: float = TIMEOUT) -> Result:
        return self._result.result(timeout)
