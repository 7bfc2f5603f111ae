#!/usr/bin/python3
"""Usage: time-tokens ROUNDS OTHERS

Times alice's token operations on the bus, beside OTHERS further tokens of 64 KiB. Prints JSON: seconds by operation.
It touches the reader itself, and times an operation that needs a touch from there, so fprintd's share is included.
"""

import json
import os
import socket
import sys
import time
from typing import Any

import dbus
from dbus.mainloop.glib import DBusGMainLoop
from gi.repository import GLib

NAME = "org.fingerkey.Service1"


class Timer:
    def __init__(self) -> None:
        self.seconds: dict[str, list[float]] = {}
        self._bus = dbus.SystemBus(mainloop=DBusGMainLoop())
        self._bus.add_signal_receiver(self._touch, "Progress", NAME)
        self._loop = GLib.MainLoop()
        self._start = 0.0

    def call(self, method: str, *arguments: Any, **options: Any) -> None:
        def done(*_: Any) -> None:
            self.seconds.setdefault(method, []).append(time.perf_counter() - self._start)
            self._loop.quit()

        def fail(error: Exception) -> None:
            print(error, file=sys.stderr)
            os._exit(1)

        given = dbus.Dictionary({"user": "alice", **options}, "sv")
        self._start = time.perf_counter()
        self._bus.call_async(NAME, "/org/fingerkey/Service1", NAME, method, None, (*arguments, given), done, fail,
                             byte_arrays=True)
        self._loop.run()

    def _touch(self, event: str, _: Any) -> None:
        if event == "waiting":
            time.sleep(0.02)  # A person does not touch the reader at once.
            with socket.socket(socket.AF_UNIX) as reader:
                reader.connect("/run/reader/plain")
                self._start = time.perf_counter()
                reader.sendall(b"SCAN index")


def main() -> None:
    rounds, others = map(int, sys.argv[1:])
    timer = Timer()
    large = dbus.ByteArray(os.urandom(64 * 1024))
    for number in range(others):
        timer.call("StoreToken", f"org.example.Other{number}", large)
    timer.seconds.clear()
    for _ in range(rounds):
        timer.call("StoreToken", "org.example.Timed", large)
        timer.call("GetToken", "org.example.Timed", refresh=True)
        time.sleep(0.02)  # The service is still releasing the reader.
        timer.call("ReplaceToken", "org.example.Timed", large)
        timer.call("DeleteToken", "org.example.Timed")
    print(json.dumps(timer.seconds))


if __name__ == "__main__":
    main()
