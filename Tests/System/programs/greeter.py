#!/usr/bin/python3
"""Usage: greeter SERVICE USER

A long-running PAM host that touches the reader itself. Each line of input is a list of sign-ins; each of those is
the fingers to give, joined by commas. For each line it prints, as JSON, every sign-in's result and the fingers it took.
"""

import ctypes
import json
import os
import socket
import sys
from contextlib import suppress
from typing import Any

from pam_host import Conversation, Converse, Response, libc, libpam

waiting: list[str] = []
given: list[str] = []


def converse(count: int, messages: Any, result: Any, _: int) -> int:
    for index in range(count):
        if messages[index].contents.text.startswith((b"Swipe", b"Touch")) and waiting:
            with suppress(OSError), socket.socket(socket.AF_UNIX) as reader:
                reader.connect("/run/reader/plain")
                reader.sendall(f"SCAN {waiting[0]}".encode())
                given.append(waiting.pop(0))
    result[0] = libc.calloc(count, ctypes.sizeof(Response))
    return 0


def sign_in(conversation: Conversation, fingers: str) -> tuple[bool, list[str]]:
    waiting[:] = fingers.split(",")
    given.clear()
    service = sys.argv[1].encode()
    user = sys.argv[2].encode()
    handle = ctypes.c_void_p()
    status = (
        libpam.pam_start(service, user, ctypes.byref(conversation), ctypes.byref(handle))
        or libpam.pam_authenticate(handle, 0)
    )
    libpam.pam_end(handle, status)
    return status == 0, given[:]


def main() -> None:
    conversation = Conversation(Converse(converse), None)
    print("pid:", os.getpid(), flush=True)
    for line in sys.stdin:
        print("results:", json.dumps([sign_in(conversation, fingers) for fingers in line.split()]), flush=True)


if __name__ == "__main__":
    main()
