"""One system that runs Debian's own kernel under QEMU, with a software TPM."""

import json
import select
import shlex
import socket
import subprocess
import tempfile
from pathlib import Path

from .container import TIMEOUT, BootError
from .image import HERE, PATH, overlay

SLOW_TIMEOUT = 300.0
"""Seconds for what is slow under emulation, such as a boot or the start of a GTK program."""


class VirtualMachine:
    def __init__(self, layers: list[Path]) -> None:
        self._files = tempfile.TemporaryDirectory(prefix="fingerkey-kernel.", dir="/var/tmp")
        self._folder = Path(self._files.name)
        make_disk = ["unshare", "--mount", "sh", str(HERE / "make-disk.sh"), overlay(layers), self._files.name]
        subprocess.run(make_disk, env={"PATH": PATH}, check=True)
        self._switch_on()
        try:
            self.wait_for_boot()
        except BaseException:
            self.close()
            raise

    def wait_for_boot(self) -> None:
        assert self._process.stdout is not None
        readable, _, _ = select.select([self._process.stdout], [], [], SLOW_TIMEOUT)
        if not readable or self._process.stdout.readline() != b"ready\n":
            logs = [log.read_text(errors="replace")[-2000:] for log in self._folder.glob("*.log")]
            raise BootError("\n".join(["The boot did not finish.", *logs]))

    def path(self, path: str) -> Path:
        """Of the laptop's files, only the default reader's socket can be reached from this machine."""
        if path != "/run/reader/plain":
            raise FileNotFoundError(path)
        return self._folder / "reader.socket"

    def enter(self, *command: str) -> "subprocess.Popen[bytes]":
        """Starts a program as root, outside any session, with pipes for its three streams."""
        # Without the proxy that fails, ssh would try this machine's own server once the laptop is off.
        ssh = ["ssh", "-F", "none", "-S", "ssh.socket", "-o", "ProxyCommand=false", "root@localhost"]
        return subprocess.Popen(
            [*ssh, f"LANG=C.UTF-8 exec {shlex.join(command)}"],
            cwd=self._folder,
            env={"PATH": PATH},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            start_new_session=True,
        )

    def press(self, *keys: str) -> None:
        """Presses keys together on the keyboard. They have QEMU's names, such as "alt", "f2" and "ret"."""
        self._tell_qemu("send-key", keys=[{"type": "qcode", "data": key} for key in keys])

    def cut_power(self) -> None:
        """Switches off with no shutdown, and boots again with the same disk and TPM."""
        self._tell_qemu("quit")
        self._process.communicate(timeout=TIMEOUT)
        self._switch_on()
        self.wait_for_boot()

    def close(self) -> None:
        self._process.kill()
        self._process.communicate()
        self._files.cleanup()

    def _switch_on(self) -> None:
        # The parent-death signal ends the laptop even if the tests are killed.
        end_with_parent = ["setpriv", "--pdeathsig", "KILL"]
        with open(self._folder / "errors.log", "wb") as errors:
            self._process = subprocess.Popen(
                [*end_with_parent, "unshare", "--pid", "--fork", "--kill-child", "sh", HERE / "boot-kernel.sh"],
                cwd=self._folder,
                env={"PATH": PATH},
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=errors,
                start_new_session=True,
            )

    def _tell_qemu(self, command: str, **arguments: object) -> None:
        with socket.socket(socket.AF_UNIX) as connection:
            connection.settimeout(TIMEOUT)
            connection.connect(str(self._folder / "qmp.socket"))
            messages = (json.loads(line) for line in connection.makefile())
            replies = (message for message in messages if "return" in message or "error" in message)
            for request in ({"execute": "qmp_capabilities"}, {"execute": command, "arguments": arguments}):
                connection.sendall(json.dumps(request).encode())
                # QEMU may be gone before it has answered "quit".
                reply: dict[str, object] = next(replies, {})
                if "error" in reply:
                    raise AssertionError(f"QEMU refused {command}: {reply['error']}")
