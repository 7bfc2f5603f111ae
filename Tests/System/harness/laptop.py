"""A booted throw-away laptop, and what a person or an administrator can do to it."""

import fcntl
import itertools
import os
import shlex
import struct
import termios
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from .container import TIMEOUT, Container
from .job import Job, Result
from .machine import Machine
from .reader import READER_VARIABLES, Reader
from .terminal import Terminal

PASSWORDS = {"alice": "alice-password", "bob": "bob-password"}
# The kernel's constants for a pseudo-terminal's number and lock, and for an event of the lid switch.
TIOCGPTN = 0x80045430
TIOCSPTLCK = 0x40045431
EV_SW = 5
SW_LID = 0
ASK_LOGIND = "busctl get-property org.freedesktop.login1 /org/freedesktop/login1 org.freedesktop.login1.Manager"


def _in_bash(command: str) -> list[str]:
    # Each dollar sign is doubled, or systemd would expand the variables itself.
    return ["bash", "-c", command.replace("$", "$$")]


class Laptop:
    def __init__(self, layers: list[Path]) -> None:
        self._machine = self._boot(layers)
        self._terminals: list[Terminal] = []
        self._units = (f"job-{number}" for number in itertools.count(1))
        self.reader = Reader(self._machine)

    def _boot(self, layers: list[Path]) -> Machine:
        return Container(layers)

    def close(self) -> None:
        self._machine.close()
        self._close_terminals()

    def reboot(self) -> None:
        """Restarts with the same disk. Terminals close, and `reader` is a new object."""
        self._close_terminals()
        self._machine.enter("systemctl", "reboot").communicate()
        self._machine.wait_for_boot()
        self.reader = Reader(self._machine)

    # Commands and files

    def start(self, command: str, user: str = "root", stdin: bytes = b"") -> Job:
        """Starts a shell command with no terminal, outside any session. See `_systemd_run` for where it runs."""
        unit = next(self._units)
        process = self._machine.enter(
            *self._systemd_run(user),
            "--pipe",
            "--wait",
            f"--unit={unit}",
            "--working-directory=/tmp",
            *_in_bash(command),
        )
        return Job(process, stdin, unit)

    def run(
        self, command: str, user: str = "root", stdin: bytes = b"", check: bool = True, timeout: float = TIMEOUT
    ) -> Result:
        result = self.start(command, user, stdin).wait(timeout)
        if check and result.status != 0:
            raise AssertionError(f"`{command}` exited with {result.status}:\n{result.out}{result.err}")
        return result

    def from_desktop(self, command: str, user: str = "alice") -> str:
        """A command line with which root runs `command` in a user's slice, as sudo does in a desktop terminal."""
        return f"systemd-run --quiet --collect --scope --slice={self._slice(user)} {command}"

    def peek(self, command: str) -> str:
        """What a shell command prints as root. Unlike `run`, it does not need the system bus."""
        return bytes(self._machine.enter("sh", "-c", command).communicate()[0]).decode()

    def read(self, path: str) -> bytes:
        return self.run(f"cat {shlex.quote(path)}").stdout

    def write(self, path: str, content: str | bytes, mode: int = 0o644) -> None:
        data = content.encode() if isinstance(content, str) else content
        self.run(f"cat | install -D -m {mode:o} /dev/stdin {shlex.quote(path)}", stdin=data)

    def copy_in(self, source: Path, path: str) -> None:
        self.write(path, source.read_bytes(), source.stat().st_mode & 0o777)

    def configure(self, *lines: str) -> None:
        self.write("/etc/fingerkey.conf", "".join(line + "\n" for line in lines))

    def open_pipe(self, path: str, flags: int) -> int:
        return os.open(self._machine.path(path), flags | os.O_NOFOLLOW)

    def _systemd_run(self, user: str) -> list[str]:
        """Root's commands are system services. Anyone else's run in that user's slice, as a desktop's programs do."""
        command = ["systemd-run", "--quiet", "--collect", "--property=IgnoreSIGPIPE=no", f"--uid={user}"]
        if user != "root":
            command.append(f"--slice={self._slice(user)}")
        return command

    def _slice(self, user: str) -> str:
        accounts = (line.split(":") for line in self._machine.path("/etc/passwd").read_text().splitlines())
        return next(f"user-{fields[2]}.slice" for fields in accounts if fields[0] == user)

    # Terminals

    def terminal(self, command: str, user: str = "root") -> Terminal:
        """Starts a shell command on a new terminal, outside any session."""
        descriptor = os.open(self._machine.path("/dev/pts/ptmx"), os.O_RDWR | os.O_NOCTTY)
        fcntl.ioctl(descriptor, TIOCSPTLCK, struct.pack("i", 0))
        number, = struct.unpack("i", fcntl.ioctl(descriptor, TIOCGPTN, struct.pack("i", 0)))
        termios.tcsetwinsize(descriptor, (50, 200))
        terminal = Terminal(descriptor, f"/dev/pts/{number}")
        self._terminals.append(terminal)
        _, errors = self._machine.enter(
            *self._systemd_run(user),
            "--service-type=exec",
            "--setenv=TERM=xterm",
            f"--property=TTYPath={terminal.name}",
            "--property=StandardInput=tty",
            *_in_bash(command),
        ).communicate()
        if errors:
            raise AssertionError(f"`{command}` did not start: {errors.decode()}")
        return terminal

    def start_login(self, user: str = "alice") -> Terminal:
        """Runs the real `login` on the laptop's seat, and leaves its prompt to the caller."""
        return self.terminal(f"unset HOME; XDG_SEAT=seat0 exec login -p {user}")

    def login(self, user: str = "alice") -> Terminal:
        """Signs in with the password: a local session, which is now the active one, at its shell prompt."""
        terminal = self.start_login(user)
        terminal.expect("Password: ")
        terminal.type(PASSWORDS[user])
        terminal.finish()
        terminal.run("loginctl activate")
        return terminal

    def ssh(self, user: str = "alice") -> Terminal:
        """Signs in with a key over the laptop's own loopback: a remote session, at its shell prompt."""
        self.run("systemctl start ssh")
        terminal = self.terminal(f"exec ssh {user}@localhost")
        terminal.finish()
        return terminal

    def _close_terminals(self) -> None:
        while self._terminals:
            self._terminals.pop().close()

    # Hardware

    def use_readers(self, *readers: str, idle_exit: bool = False) -> None:
        """Chooses among "plain", "chip" and "chip-no-list", or none. It stops fprintd, which empties the chips."""
        lines = [f"{READER_VARIABLES[name]}=/run/reader/{name}\n" for name in readers]
        self.write("/etc/laptop/fprintd", "".join(lines) + ("" if idle_exit else "OPTIONS=--no-timeout\n"))
        self.run("systemctl stop fprintd; systemctl reset-failed")

    def touch(self, finger: str = "index") -> str:
        return self.reader.touch(finger)

    def enroll(self, user: str = "alice", name: str = "right-index-finger", finger: str = "index") -> None:
        """Enrolls `finger` under `name` on the default reader with fprintd's own tool, as root."""
        job = self.start(f"fprintd-enroll -f {name} {user}")
        status = self.reader.finish_enrollment(finger)
        if job.wait().status != 0:
            raise AssertionError(f"Enrolling ended with {status}.")

    def set_lid(self, closed: bool) -> None:
        self.run("systemctl start systemd-logind")
        with open(self.open_pipe("/dev/input/event0", os.O_WRONLY | os.O_NONBLOCK), "wb") as switch:
            switch.write(struct.pack("llHHi", 0, 0, EV_SW, SW_LID, closed))
        self._wait_for_logind("LidClosed", closed)

    @contextmanager
    def asleep(self) -> Iterator[None]:
        """Suspends through logind, and wakes when the block ends. Programs keep running meanwhile."""
        self.run("systemctl suspend")
        with open(self.open_pipe("/run/laptop/sleep", os.O_WRONLY), "wb"):
            yield
        self._wait_for_logind("PreparingForSleep", False)

    def ask_logind(self, name: str) -> bool:
        """One of logind's yes-or-no properties, such as LidClosed."""
        return self.run(f"{ASK_LOGIND} {name}").out == "b true\n"

    def _wait_for_logind(self, name: str, value: bool) -> None:
        # logind announces no change of these properties, so they have to be polled.
        self.run(f"until {ASK_LOGIND} {name} | grep -q {str(value).lower()}; do :; done")
