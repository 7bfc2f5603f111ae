"""What the stress tests share."""

import json
import shlex
from dataclasses import dataclass

from harness import Laptop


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


def misses(laptop: Laptop) -> int:
    reply = laptop.run("busctl call -j org.fingerkey.Service1 /org/fingerkey/Service1 org.fingerkey.Service1"
                       " GetStatus a{sv} 1 readers b false", "alice")
    return int(json.loads(reply.out)["data"][0]["misses"]["data"])
