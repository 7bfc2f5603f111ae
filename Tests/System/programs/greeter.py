#!/usr/bin/python3
"""Usage: greeter SERVICE USER

A long-running PAM host that touches the reader itself. Each line of input is a list of sign-ins; each of those is
the fingers to give, joined by commas. For each line it prints, as JSON, every sign-in's result and the fingers it took.
"""

import ctypes
import itertools
import json
import os
import socket
import sys
import threading
from contextlib import suppress
from typing import Any

from pam_host import Conversation, Converse, Response, libc, libpam

SECONDS_BETWEEN_TOUCHES = 0.3

instruction_was_shown = threading.Event()
sign_in_has_ended = threading.Event()


def converse(count: int, messages: Any, result: Any, _: int) -> int:
    for index in range(count):
        if messages[index].contents.text.startswith((b"Swipe", b"Touch")):
            instruction_was_shown.set()
    result[0] = libc.calloc(count, ctypes.sizeof(Response))
    return 0


def touch(fingers: list[str], given: list[str]) -> None:
    """Gives each finger in turn, and repeats the last until the sign-in ends. A greeter is told nothing of a miss."""
    instruction_was_shown.wait()
    for finger in itertools.chain(fingers, itertools.repeat(fingers[-1])):
        if sign_in_has_ended.is_set():
            return
        with suppress(OSError), socket.socket(socket.AF_UNIX) as reader:
            reader.connect("/run/reader/plain")
            reader.sendall(f"SCAN {finger}".encode())
            given.append(finger)
        sign_in_has_ended.wait(SECONDS_BETWEEN_TOUCHES)


def sign_in(conversation: Conversation, fingers: str) -> tuple[bool, list[str]]:
    instruction_was_shown.clear()
    sign_in_has_ended.clear()
    given: list[str] = []
    hand = threading.Thread(target=touch, args=(fingers.split(","), given))
    hand.start()
    service = sys.argv[1].encode()
    user = sys.argv[2].encode()
    handle = ctypes.c_void_p()
    status = (
        libpam.pam_start(service, user, ctypes.byref(conversation), ctypes.byref(handle))
        or libpam.pam_authenticate(handle, 0)
    )
    libpam.pam_end(handle, status)
    sign_in_has_ended.set()
    # A refused sign-in shows no instruction, and the thread must end then too.
    instruction_was_shown.set()
    hand.join()
    return status == 0, given


def main() -> None:
    conversation = Conversation(Converse(converse), None)
    print("pid:", os.getpid(), flush=True)
    for line in sys.stdin:
        print("results:", json.dumps([sign_in(conversation, fingers) for fingers in line.split()]), flush=True)


if __name__ == "__main__":
    main()
