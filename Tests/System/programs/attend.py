#!/usr/bin/python3
"""Usage: attend FINGER VICTIM MOMENT SECONDS COMMAND

Runs a `fingerkey` command as alice, gives its first prompt FINGER, and presses Ctrl-C at a second. SECONDS after the
MOMENT ("start" or "touch") it kills the VICTIM: "client", "fingerkeyd", "fprintd" or "nobody". Prints JSON.
"""

import json
import os
import shlex
import signal
import socket
import subprocess
import sys
import tempfile
from contextlib import suppress
from pathlib import Path
from threading import Timer


def touch(finger: str) -> None:
    with suppress(OSError), socket.socket(socket.AF_UNIX) as reader:
        reader.connect("/run/reader/plain")
        reader.sendall(f"SCAN {finger}".encode())


def main() -> None:
    finger, victim, moment, seconds, command = sys.argv[1:]
    output = tempfile.TemporaryFile()
    client = subprocess.Popen(
        shlex.split(command),
        user="alice",
        group="alice",
        extra_groups=[],
        stdout=output,
        stderr=subprocess.PIPE,
        text=True,
    )
    killed_pids = []

    def kill() -> None:
        if victim == "client":
            client.kill()
            return
        with suppress(OSError):
            for pid in Path(f"/sys/fs/cgroup/system.slice/{victim}.service/cgroup.procs").read_text().split():
                os.kill(int(pid), signal.SIGKILL)
                killed_pids.append(pid)

    timer = Timer(float(seconds), kill)
    if moment == "start":
        timer.start()

    shown = ""
    has_touched = False
    for line in client.stderr or []:
        shown += line
        if not line.startswith(("Swipe", "Touch")):
            continue
        if has_touched:
            client.send_signal(signal.SIGINT)
            continue
        has_touched = True
        touch(finger)
        if moment == "touch":
            timer.start()

    if timer.is_alive():
        timer.join()
    status = client.wait()
    output.seek(0)
    result = {
        "status": status,
        "out": output.read().decode(),
        "err": shown,
        "killed": bool(killed_pids) or status == -signal.SIGKILL,
    }
    json.dump(result, sys.stdout)


if __name__ == "__main__":
    main()
