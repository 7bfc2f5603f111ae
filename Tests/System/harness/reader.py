"""Touches libfprint's virtual readers. It monitors the bus to know what fprintd is doing."""

import itertools
import json
import socket
import time
from collections.abc import Callable
from threading import Condition, Thread
from typing import Any

from .container import TIMEOUT, BootError
from .machine import Machine

READER_VARIABLES = {
    "plain": "FP_VIRTUAL_DEVICE",
    "chip": "FP_VIRTUAL_DEVICE_STORAGE",
    "chip-no-list": "FP_VIRTUAL_DEVICE_STORAGE_NO_LIST",
}
MARKER_INTERFACE = "org.fingerkey.Tests"
WATCHED = [
    f"interface={MARKER_INTERFACE}",
    "interface=net.reactivated.Fprint.Device",
    "type=method_return,sender=net.reactivated.Fprint",
    "member=NameOwnerChanged",
]


class Reader:
    def __init__(self, machine: Machine) -> None:
        self._scans = 0
        self._statuses: list[str] = []
        self._machine = machine
        self._changed = Condition()
        self._armed = False
        self._is_monitoring = False
        self._marker_numbers = itertools.count(1)
        self._highest_marker_seen = 0
        self._parties: set[str] = set()
        """The bus names of fprintd and of its client in the current scan."""
        self._enroll_call: tuple[str, int] | None = None
        self._monitor = machine.enter("busctl", "monitor", "--json=short", *(f"--match={rule}" for rule in WATCHED))
        Thread(target=self._watch, daemon=True).start()
        self._wait_until_monitoring()

    @property
    def scans(self) -> int:
        """How often a verification or an enrollment has armed a reader since the boot."""
        self._catch_up()
        return self._scans

    @property
    def statuses(self) -> list[str]:
        """Every verify and enroll status that fprintd has sent since the boot."""
        self._catch_up()
        return list(self._statuses)

    def wait_until_armed(self, timeout: float | None = TIMEOUT) -> None:
        self._wait(lambda: self._armed, "No reader was armed", timeout)

    def wait_for_scan_after(self, scans: int) -> None:
        """Waits until `self.scans` has grown. The last scan stays armed for a moment after its caller is answered."""
        self._wait(lambda: self._scans > scans, "No new scan began")

    def wait_until_idle(self) -> None:
        """Waits for the end of every scan that has begun, also of one that the monitor has yet to report."""
        self._catch_up()
        self.wait_until_disarmed()

    def wait_until_disarmed(self) -> None:
        """Trusts the monitor to be up to date. That suits a benchmark, or a scan that another one soon follows."""
        self._wait(lambda: not self._armed, "The scan did not end")

    def touch(self, finger: str, reader: str | None = None) -> str:
        """Waits for an armed reader and touches it. Equal words are the same finger. Returns fprintd's status."""
        return self.answer(f"SCAN {finger}", reader)

    def answer(self, command: str, reader: str | None = None) -> str:
        """Like `touch`, for any command that makes fprintd send a status, such as "RETRY 1" or "ERROR 5"."""
        self._catch_up()
        with self._changed:
            self.wait_until_armed()
            seen = len(self._statuses)
            self.send(command, reader)
            self._wait(lambda: len(self._statuses) > seen, f"fprintd did not react to {command}")
            return self._statuses[seen]

    def finish_enrollment(self, finger: str) -> str:
        """Touches until the enrollment under way ends. Returns its last status."""
        while (status := self.touch(finger)) == "enroll-stage-passed":
            pass
        return status

    def send(self, command: str, reader: str | None = None) -> None:
        """Gives a command to a reader at once; by default to the claimed one, since only that one listens."""
        for name in [reader] if reader else READER_VARIABLES:
            with socket.socket(socket.AF_UNIX) as connection:
                connection.settimeout(TIMEOUT)
                if connection.connect_ex(str(self._machine.path(f"/run/reader/{name}"))) == 0:
                    connection.sendall(command.encode())
                    connection.recv(1024)  # The reader closes the connection once it has the command.
                    return
        raise AssertionError(f"No claimed reader could take {command}.")

    def _catch_up(self) -> None:
        """Waits until the monitor has reported all that the bus has carried so far. It lags under load."""
        number = next(self._marker_numbers)
        self._machine.enter("busctl", "emit", "/", MARKER_INTERFACE, "Marker", "u", str(number)).communicate()
        self._wait(lambda: self._highest_marker_seen >= number, "The monitor did not report a marker")

    def _wait(self, condition: Callable[[], bool], failure: str, timeout: float | None = TIMEOUT) -> None:
        with self._changed:
            if not self._changed.wait_for(condition, timeout):
                raise AssertionError(f"{failure}. fprintd's statuses so far: {self._statuses}")

    def _wait_until_monitoring(self) -> None:
        """busctl does not say when it is listening. Once it is, it reports each new connection to the bus."""
        deadline = time.monotonic() + TIMEOUT
        while not self._is_monitoring:
            if time.monotonic() > deadline:
                raise BootError("The system bus cannot be monitored.")
            self._machine.enter("busctl", "--timeout=5", "status").communicate()

    def _watch(self) -> None:
        with self._monitor:
            for line in self._monitor.stdout or []:
                with self._changed:
                    self._is_monitoring = True
                    self._update_from(json.loads(line))
                    self._changed.notify_all()

    def _update_from(self, message: dict[str, Any]) -> None:
        member = message.get("member")
        arguments = message["payload"]["data"]
        if message["type"] == "method_return":
            if (message["destination"], message["reply_cookie"]) == self._enroll_call:
                self._arm(message["sender"])
        elif message.get("interface") == MARKER_INTERFACE:
            self._highest_marker_seen = max(self._highest_marker_seen, arguments[0])
        elif member in ("VerifyStart", "EnrollStart"):
            self._parties = {message["sender"]}
            self._enroll_call = (message["sender"], message["cookie"]) if member == "EnrollStart" else None
        elif member in ("VerifyStop", "EnrollStop", "Release") and message["sender"] in self._parties:
            self._armed = False
        elif member == "NameOwnerChanged" and arguments[0] in self._parties:
            self._armed = False
        elif member == "VerifyFingerSelected":
            self._arm(message["sender"])
        elif member in ("VerifyStatus", "EnrollStatus") and message["sender"] in self._parties:
            status, is_last = arguments
            self._statuses.append(status)
            if is_last:
                self._armed = False

    def _arm(self, fprintd: str) -> None:
        self._parties.add(fprintd)
        self._armed = True
        self._scans += 1
