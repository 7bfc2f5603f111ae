"""A terminal of the laptop, as its user sees it."""

import os
import re
import termios
import time
from dataclasses import dataclass
from enum import Enum

import pexpect
from pexpect.fdpexpect import fdspawn

from .container import TIMEOUT

SHELL_PROMPT = re.compile(rb"\x1b\]133;D;(\d+)\x07[^\n]*?[$#] ")
CONTROL_SEQUENCE = re.compile(r"\x1b\[[0-9;:?!]*[A-Za-z]|\x1b\][^\x07\x1b]*(\x07|\x1b\\)|\r(?=\r*\n)")
REOPENING_TIME = 2.0
"""util-linux's login closes its terminal and opens it again. An end of file counts only after this many seconds."""
LOCAL_MODES = 3
"""Where termios.tcgetattr puts the flags that include ECHO."""
INTERRUPT_KEYS = {"\x03", "\x1c"}
"""Ctrl-C and Ctrl-backslash."""


class ReadResult(Enum):
    """The values are positions in the list that `_read_until` gives to pexpect."""

    FOUND = 0
    END_OF_FILE = 1
    TIMED_OUT = 2


@dataclass(frozen=True)
class Outcome:
    status: int
    output: str
    """Everything shown since the last shell prompt, except the command line itself and control sequences."""


class Terminal:
    def __init__(self, descriptor: int, name: str) -> None:
        self.descriptor = descriptor
        self.name = name
        """Its path in the laptop, such as /dev/pts/1."""
        self.shown = b""
        """Every byte up to the last thing that was expected."""
        self._command_start = 0
        self._interrupted_job: int | None = None
        self._stream = fdspawn(descriptor, timeout=TIMEOUT, use_poll=True)

    def send(self, keys: str) -> None:
        """Presses keys, with no Enter. Ctrl-C is "\\x03"."""
        if INTERRUPT_KEYS.intersection(keys):
            self._interrupted_job = os.tcgetpgrp(self.descriptor)
        os.write(self.descriptor, keys.encode())

    def type(self, line: str) -> None:
        self.send(line + "\r")

    def start(self, command: str) -> None:
        """Types a command at the shell prompt, and does not wait for it to finish."""
        self.type(command)
        self._wait_for(re.compile(rb"\n"))
        self._command_start = len(self.shown)

    def expect(self, text: str | re.Pattern[str]) -> str:
        """Waits for some text, and returns what was shown up to its end."""
        start = len(self.shown)
        pattern = re.escape(text) if isinstance(text, str) else text.pattern
        self._wait_for(re.compile(pattern.encode()))
        return plain(self.shown[start:])

    def finish(self) -> Outcome:
        """Waits for the next shell prompt."""
        prompt = self._wait_for(SHELL_PROMPT)
        self._wait_for_interrupted_job()
        output = self.shown[self._command_start:-len(prompt[0])]
        self._command_start = len(self.shown)
        return Outcome(int(prompt[1]), plain(output))

    def run(self, command: str) -> Outcome:
        self.start(command)
        return self.finish()

    @property
    def echoes(self) -> bool:
        """Whether the terminal itself would show typed keys now. At a shell prompt, the shell does that instead."""
        return bool(termios.tcgetattr(self.descriptor)[LOCAL_MODES] & termios.ECHO)

    def close(self) -> None:
        """Hangs up."""
        self._stream.close()

    def _wait_for_interrupted_job(self) -> None:
        """The shell does not wait for a job's grandchildren. One that is still in a read would take the next line."""
        job = self._interrupted_job
        self._interrupted_job = None
        # The keys may have gone to the shell itself, or to an ssh that runs it.
        if job is None or job == os.tcgetpgrp(self.descriptor):
            return
        deadline = time.monotonic() + TIMEOUT
        while _has_processes(job):
            if time.monotonic() > deadline:
                raise AssertionError(f"The interrupted job is still running. The terminal shows:\n{plain(self.shown)}")
            time.sleep(0.01)

    def _wait_for(self, pattern: re.Pattern[bytes]) -> re.Match[bytes]:
        result = self._read_until(pattern)
        deadline = time.monotonic() + REOPENING_TIME
        while result is ReadResult.END_OF_FILE and time.monotonic() < deadline:
            time.sleep(0.01)
            result = self._read_until(pattern)
        if result is not ReadResult.FOUND:
            why = "closed" if result is ReadResult.END_OF_FILE else "timed out"
            raise AssertionError(f"The terminal {why} before {pattern.pattern!r}. It shows:\n{plain(self.shown)}")
        match: re.Match[bytes] = self._stream.match
        self.shown += match[0]
        return match

    def _read_until(self, pattern: re.Pattern[bytes]) -> ReadResult:
        position = self._stream.expect_list([pattern, pexpect.EOF, pexpect.TIMEOUT])
        self.shown += self._stream.before
        return ReadResult(position)


def _has_processes(job: int) -> bool:
    try:
        os.killpg(job, 0)
    except ProcessLookupError:
        return False
    return True


def plain(shown: bytes) -> str:
    return CONTROL_SEQUENCE.sub("", shown.decode(errors="replace"))
