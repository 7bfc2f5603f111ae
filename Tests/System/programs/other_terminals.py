#!/usr/bin/python3
"""Usage: sudo other-terminals NUMBER COMMAND...

Runs a command as a container does, with pseudo-terminals of its own. It runs on the one that has this number.
"""

import ctypes
import os
import pty
import subprocess
import sys

CLONE_NEWNS = 0x20000


def main() -> int:
    number = int(sys.argv[1])
    if ctypes.CDLL("libc.so.6").unshare(CLONE_NEWNS) != 0:
        sys.exit("This needs root.")
    subprocess.run(["mount", "--make-rprivate", "/"], check=True)
    subprocess.run(["mount", "-t", "devpts", "-o", "newinstance,ptmxmode=666", "devpts", "/dev/pts"], check=True)

    os.setgid(int(os.environ["SUDO_GID"]))
    os.setuid(int(os.environ["SUDO_UID"]))
    # Each new terminal gets the lowest number that is free.
    for _ in range(number):
        os.openpty()
    return os.waitstatus_to_exitcode(pty.spawn(sys.argv[2:]))


sys.exit(main())
