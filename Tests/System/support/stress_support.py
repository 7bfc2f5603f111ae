"""What the stress tests share."""

import json
import os
import select
import shlex
import signal
from contextlib import suppress
from dataclasses import dataclass

from harness import Laptop
from harness.container import TIMEOUT

ALLOW_RESTARTS = r"""set -e
for unit in system/fprintd system/fingerkey-passkeys user/fingerkey-ssh-agent; do
  mkdir -p /run/systemd/$unit.service.d
  printf '[Unit]\nStartLimitIntervalSec=0\n[Service]\nRestartSec=0\n' >/run/systemd/$unit.service.d/kills.conf
done
systemctl daemon-reload
systemctl --user --machine=alice@ daemon-reload
"""


@dataclass(frozen=True)
class Usage:
    pid: int
    kibibytes: int
    """Its heap and stacks. Pages of files are left out, because the kernel loads and drops those at any time."""
    peak: int
    """The most KiB that it ever had resident, files included."""
    descriptors: int
    threads: int


def usage(laptop: Laptop, pid: str = "$(systemctl show -P MainPID fingerkeyd)") -> Usage:
    """The resources that a process uses now. The default process is the service."""
    lines = laptop.peek(f"cd /proc/{pid} && cat status && echo Descriptors: $(ls fd | wc -l)").splitlines()
    fields = dict(line.split(":", 1) for line in lines)

    def number(name: str) -> int:
        return int(fields[name].split()[0])

    return Usage(
        pid=number("Pid"),
        kibibytes=number("RssAnon"),
        peak=number("VmHWM"),
        descriptors=number("Descriptors"),
        threads=number("Threads"),
    )


@dataclass(frozen=True)
class Attended:
    status: int
    out: str
    err: str
    killed: bool


def attend(
    laptop: Laptop, command: str, finger: str = "index", kill: str = "nobody start 0", stdin: str = ""
) -> Attended:
    """Runs a command of alice's under programs/attend.py, which has to be installed."""
    result = laptop.run(laptop.from_desktop(f"attend {finger} {kill} {shlex.quote(command)}"), stdin=stdin.encode())
    return Attended(**json.loads(result.out))


def allow_restarts(laptop: Laptop) -> None:
    """systemd would stop starting these units after a few kills. alice must be logged in."""
    laptop.run(ALLOW_RESTARTS)


def kill_unit(laptop: Laptop, service: str, parent_cgroup: str = "system.slice") -> bool:
    """Sends SIGKILL to a service's processes at once, and waits for their end. Returns whether there were any."""
    path = f"/sys/fs/cgroup/{parent_cgroup}/{service}.service/cgroup.procs"
    was_running = False
    with suppress(FileNotFoundError), open(laptop.open_pipe(path, os.O_RDONLY)) as processes:
        # The kernel gives the ids as the reader sees them, so these are ids on this machine.
        for pid in processes.read().split():
            with suppress(ProcessLookupError), open(os.pidfd_open(int(pid))) as process:
                signal.pidfd_send_signal(process.fileno(), signal.SIGKILL)
                has_ended, _, _ = select.select([process], [], [], TIMEOUT)
                assert has_ended
                was_running = True
    return was_running


def check_database(laptop: Laptop) -> None:
    check = "import sqlite3; print(*sqlite3.connect('/var/lib/fingerkey/state.db').execute('pragma integrity_check'))"
    assert laptop.run("systemctl stop fingerkeyd; python3", stdin=check.encode()).out == "('ok',)\n"


def misses(laptop: Laptop) -> int:
    reply = laptop.run("busctl call -j org.fingerkey.Service1 /org/fingerkey/Service1 org.fingerkey.Service1"
                       " GetStatus a{sv} 1 readers b false", "alice")
    return int(json.loads(reply.out)["data"][0]["misses"]["data"])
