"""One booted system: starts it in a cgroup of its own, runs programs inside it, and ends it."""

import os
import select
import socket
import subprocess
import tempfile
from contextlib import suppress
from pathlib import Path
from threading import Thread

from .image import HERE, PATH, overlay

TIMEOUT = 45.0
"""Seconds before a wait for an event counts as a failure. It is long, because only failing tests reach it."""


class BootError(Exception):
    """This machine cannot boot the laptop."""


class Container:
    def __init__(self, layers: list[Path]) -> None:
        self._cgroup = _make_cgroup()
        self._console = tempfile.TemporaryFile()
        self._notices = socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM)
        self._notices.bind("")
        self._boots, self._announce_boot = os.pipe()
        self._notice_reader = Thread(target=self._read_notices, daemon=True)
        self._notice_reader.start()
        join_cgroup = ["sh", "-ec", 'echo $$ >"$0"; exec "$@"', str(self._cgroup / "cgroup.procs")]
        # The parent-death signal ends the laptop even if the tests are killed.
        end_with_parent = ["setpriv", "--pdeathsig", "KILL"]
        unshare = ["unshare", "--mount", "--cgroup", "--pid", "--fork", "--kill-child", "--mount-proc"]
        notify_socket = "@" + self._notices.getsockname()[1:].decode()
        self._process = subprocess.Popen(
            [*join_cgroup, *end_with_parent, *unshare, "sh", HERE / "boot.sh", overlay(layers)],
            env={"PATH": PATH, "NOTIFY_SOCKET": notify_socket},
            stdin=subprocess.DEVNULL,
            stdout=self._console,
            stderr=self._console,
            start_new_session=True,
            umask=0o022,
        )
        try:
            self.wait_for_boot()
        except BaseException:
            self.close()
            raise

    def wait_for_boot(self) -> None:
        exited = os.pidfd_open(self._process.pid)
        try:
            readable, _, _ = select.select([self._boots, exited], [], [], TIMEOUT)
            if self._boots in readable:
                os.read(self._boots, 64)
                self._init = int((self._cgroup / "payload/init.scope/cgroup.procs").read_text().split()[0])
                return
        finally:
            os.close(exited)
        self._console.seek(0)
        console = self._console.read().decode(errors="replace")
        raise BootError(console[-2000:].strip() or "The boot did not finish.")

    def path(self, path: str) -> Path:
        """The path of a laptop's file on this machine. An absolute symbolic link would lead out of the laptop."""
        return Path(f"/proc/{self._init}/root") / path.lstrip("/")

    def enter(self, *command: str) -> "subprocess.Popen[bytes]":
        """Starts a program in the laptop's namespaces but outside its cgroups, with pipes for its three streams."""
        return subprocess.Popen(
            ["nsenter", "--target", str(self._init), "--all", *command],
            env={"PATH": PATH, "LANG": "C.UTF-8"},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            start_new_session=True,
        )

    def close(self) -> None:
        self._process.kill()
        self._process.wait()
        _wait_until_empty(self._cgroup)
        _remove_cgroup(self._cgroup)
        self._notices.shutdown(socket.SHUT_RD)
        self._notice_reader.join()
        self._notices.close()
        os.close(self._boots)
        os.close(self._announce_boot)
        self._console.close()

    def _read_notices(self) -> None:
        """Runs until the laptop is closed, because its systemd would block once this socket was full."""
        is_booting = False
        while notice := self._notices.recv(4096):
            # systemd-nspawn names the new init at each boot. A newer systemd also says READY=1 after each reload.
            if b"X_NSPAWN_LEADER_PID=" in notice:
                is_booting = True
            if is_booting and b"READY=1" in notice:
                is_booting = False
                os.write(self._announce_boot, b".")


def _make_cgroup() -> Path:
    mounts = [line.split() for line in Path("/proc/self/mounts").read_text().splitlines()]
    roots = [Path(mount[1]) for mount in mounts if mount[2] == "cgroup2"]
    if not roots:
        raise BootError("No cgroup2 file system is mounted.")
    own_cgroup = Path("/proc/self/cgroup").read_text().split("0::/")[1].splitlines()[0]
    parent = roots[0] / own_cgroup
    # A harness that was killed has left its cgroup behind.
    for stale in parent.glob("fingerkey-laptop.*"):
        with suppress(OSError):
            is_empty = "populated 0" in (stale / "cgroup.events").read_text()
            owner_pid = stale.name.split(".")[1]
            if is_empty and not Path("/proc", owner_pid).exists():
                _remove_cgroup(stale)
    try:
        return Path(tempfile.mkdtemp(prefix=f"fingerkey-laptop.{os.getpid()}.", dir=parent))
    except OSError as error:
        raise BootError(f"Cannot make a cgroup in {parent}: {error.strerror}.") from error


def _wait_until_empty(cgroup: Path) -> None:
    with open(cgroup / "cgroup.events", "rb", buffering=0) as events:
        while b"populated 1" in os.pread(events.fileno(), 256, 0):
            _, _, changed = select.select([], [], [events], TIMEOUT)
            if not changed:
                raise TimeoutError(f"Processes remain in {cgroup}.")


def _remove_cgroup(cgroup: Path) -> None:
    for directory, _, _ in os.walk(cgroup, topdown=False):
        os.rmdir(directory)
