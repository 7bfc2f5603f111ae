#!/usr/bin/python3
"""Keeps a security key's device open until SIGUSR1, and prints what the descriptor is good for before and after.

Usage: keep-device-open DEVICE READY_FILE
"""

import errno
import os
import signal
import sys
from collections.abc import Callable
from pathlib import Path

NONCE = b"12345678"
# The report number, the broadcast channel, CTAPHID_INIT and the length.
INIT = (bytes.fromhex("00 ffffffff 86 0008") + NONCE).ljust(65, b"\0")


def outcome(operation: Callable[[], object]) -> str:
    try:
        operation()
    except OSError as error:
        return errno.errorcode[error.errno]
    return "works"


if __name__ == "__main__":
    signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGUSR1])
    device = os.open(sys.argv[1], os.O_RDWR)
    os.write(device, INIT)
    print("before:", "answered" if NONCE in os.read(device, 64) else "not answered")
    Path(sys.argv[2]).touch()

    # The kernel queues each reply for every open descriptor, so one read would find what others were sent meanwhile.
    signal.sigwait([signal.SIGUSR1])
    os.set_blocking(device, False)
    print("read:", outcome(lambda: os.read(device, 64)))
    print("write:", outcome(lambda: os.write(device, INIT)))
