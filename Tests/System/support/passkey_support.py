"""A laptop with the stand-in for uhid, and a CTAP client that a test operates from outside."""

import io
import itertools
import os
import select
import shlex
import tarfile
from ast import literal_eval
from collections.abc import Iterator
from contextlib import contextmanager
from enum import IntEnum
from pathlib import Path
from typing import Any

from agent_support import with_touches
from cli_steps import objects
from desktop_support import Desktop
from harness import Laptop, Terminal, chosen_system, desktop_disk
from harness.container import TIMEOUT
from stand_ins import PROGRAMS, compile_library

IMAGE = Path(__file__).parents[1] / "passkeys/images/fido"
FOLDER = "/usr/local/lib/fido"
DEVICE = "/dev/hidraw0"
SITE = "example.org"
MAY_CREATE, MAY_SIGN_IN = 1, 2


class Status(IntEnum):
    """CTAP's status codes, from section 8.2 of version 2.1."""

    OK = 0x00
    INVALID_COMMAND = 0x01
    INVALID_LENGTH = 0x03
    INVALID_SEQUENCE = 0x04
    TIMEOUT = 0x05
    CHANNEL_BUSY = 0x06
    INVALID_CHANNEL = 0x0B
    INVALID_CBOR = 0x12
    CREDENTIAL_EXCLUDED = 0x19
    OPERATION_DENIED = 0x27
    KEEPALIVE_CANCEL = 0x2D
    NO_CREDENTIALS = 0x2E
    USER_ACTION_TIMEOUT = 0x2F
    NOT_ALLOWED = 0x30
    PIN_AUTH_INVALID = 0x33
    REQUEST_TOO_LARGE = 0x39


def passkey_disk(product: Path) -> list[Path]:
    return desktop_disk(product, chosen_system(), IMAGE)


def install_fido_programs(laptop: Laptop) -> None:
    """Copies programs/fido, and the library that `with-hidraw` preloads."""
    archive = io.BytesIO()
    with tarfile.open(fileobj=archive, mode="w") as files:
        files.add(PROGRAMS / "fido", ".")
    laptop.run(f"mkdir {FOLDER} && tar -x -C {FOLDER} && chmod -R a+rX {FOLDER}", stdin=archive.getvalue())
    laptop.write(f"{FOLDER}/hidraw.so", compile_library("hidraw.c"))


def wait_for_device(laptop: Laptop, user: str = "alice", device: str = DEVICE) -> None:
    laptop.run(f'until [ "$(stat --format=%U {device})" = {user} ]; do sleep 0.01; done 2>/dev/null')


def wait_for_no_device(laptop: Laptop) -> None:
    laptop.run(f"while [ -e {DEVICE} ]; do sleep 0.01; done")


def listed(laptop: Laptop, user: str = "alice") -> list[tuple[str, str]]:
    """The site and the account of each passkey."""
    passkeys = objects(laptop.run("fingerkey passkey list --json", user).out)
    return sorted((passkey["site"], passkey["account"]) for passkey in passkeys)


class Client:
    """Calls the methods of programs/fido/ctap_client.py. It runs as a desktop's program does, or from `shell`."""

    _numbers = itertools.count()

    def __init__(self, laptop: Laptop, user: str = "alice", shell: Terminal | None = None) -> None:
        self._laptop = laptop
        pipes = f"/run/client-{next(self._numbers)}"
        laptop.run(f"mkfifo --mode=666 {pipes}.calls {pipes}.replies")
        command = f"with-hidraw python3 {FOLDER}/remote_control.py <{pipes}.calls >{pipes}.replies"
        self.unit = laptop.start(command, user).unit if shell is None else None
        if shell is not None:
            shell.start(command)
        self._calls = open(laptop.open_pipe(f"{pipes}.calls", os.O_WRONLY), "w", buffering=1)
        self._replies = open(laptop.open_pipe(f"{pipes}.replies", os.O_RDONLY))

    def start(self, method: str, *arguments: Any, **keywords: Any) -> None:
        print(repr((method, arguments, keywords)), file=self._calls)

    def reply(self) -> tuple[int | None, Any]:
        """CTAP's status and the value, or None and the text of another error."""
        has_replied, _, _ = select.select([self._replies], [], [], TIMEOUT)
        assert has_replied, "The client did not reply."
        line = self._replies.readline()
        if not line:
            return None, "The client has ended."
        status, value = literal_eval(line)
        return status, value

    def status(self) -> int:
        status, value = self.reply()
        assert status is not None, value
        return status

    def result(self) -> Any:
        status, value = self.reply()
        assert status == Status.OK, value if status is None else f"The device answered {status:#04x}."
        return value

    def call(self, method: str, *arguments: Any, **keywords: Any) -> Any:
        self.start(method, *arguments, **keywords)
        return self.result()

    def start_scan(self, method: str, *arguments: Any, **keywords: Any) -> None:
        """Starts a call, and returns once it has armed the reader."""
        scans = self._laptop.reader.scans
        self.start(method, *arguments, **keywords)
        self._laptop.reader.wait_for_scan_after(scans)

    def with_touch(self, method: str, *arguments: Any, **keywords: Any) -> Any:
        """The result of a call that must succeed with exactly one scan."""
        with self._scans(1):
            self._start_and_touch(method, arguments, keywords)
            return self.result()

    def status_after_touch(self, method: str, *arguments: Any, **keywords: Any) -> int:
        with self._scans(1):
            self._start_and_touch(method, arguments, keywords)
            return self.status()

    def status_without_scan(self, method: str, *arguments: Any, **keywords: Any) -> int:
        with self._scans(0):
            self.start(method, *arguments, **keywords)
            return self.status()

    def signs_in(self, passkey: dict[str, Any], site: str = SITE) -> bool:
        """Signs in with one touch, as a browser does for a site that names the passkey."""
        assertion, = self.with_touch("sign_in", site, [passkey], allow=[passkey])
        return bool(assertion["id"] == passkey["id"])

    @contextmanager
    def holding_the_device(self) -> Iterator[None]:
        self.call("open")
        yield
        self.call("close")

    def _start_and_touch(self, method: str, arguments: tuple[Any, ...], keywords: dict[str, Any]) -> None:
        self.start_scan(method, *arguments, **keywords)
        assert self._laptop.touch() == "verify-match"

    @contextmanager
    def _scans(self, count: int) -> Iterator[None]:
        before = self._laptop.reader.scans
        yield
        assert self._laptop.reader.scans == before + count


class PasskeyDesktop:
    """alice is at her desktop with passkeys enabled. `prompt` is our real dialog, and `client` is a program of hers."""

    def __init__(self, laptop: Laptop, shell: Terminal) -> None:
        self.laptop = laptop
        self.shell = shell
        self.desktop = Desktop(laptop, shell)
        self.prompt = self.desktop.start_prompt()
        self.client = Client(laptop)
        wait_for_device(laptop)

    def run_tool(self, command: str, touches: int = 1) -> str:
        """Runs a shell command with the device in reach. It must succeed with exactly this many scans."""
        return with_touches(self.laptop, self.shell, f"with-hidraw sh -ec {shlex.quote(command)}", touches)


def enable_passkeys(laptop: Laptop, shell: Terminal) -> PasskeyDesktop:
    install_fido_programs(laptop)
    laptop.run("fingerkey passkey enable", "alice")
    return PasskeyDesktop(laptop, shell)
