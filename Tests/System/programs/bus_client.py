#!/usr/bin/python3
"""Usage: bus-client <CALLS

Makes calls to the service on one connection, with GLib and none of our code. The input is a JSON list of calls, and
the output a JSON list of replies. support/bus_calls.py describes both.
"""

import json
import sys
from typing import Any

from gi.repository import Gio, GLib

SERVICE = "org.fingerkey.Service1"
PATH = "/org/fingerkey/Service1"
TIMEOUT_MILLISECONDS = 40_000
OPTION_TYPES = {bool: "b", int: "u", str: "s", list: "ay"}


def type_of(variant: Any) -> Any:
    """The D-Bus type. For a dictionary, it is the type of each value by its key."""
    type_code = variant.get_type_string()
    if type_code == "a{sv}":
        return {key: type_of(variant.lookup_value(key)) for key in variant.keys()}
    if type_code == "aa{sv}" or type_code.startswith("("):
        return [type_of(variant.get_child_value(index)) for index in range(variant.n_children())]
    return type_code


class Client:
    def __init__(self) -> None:
        self.replies: dict[int, dict[str, Any]] = {}
        self._signals: list[dict[str, Any]] = []
        self._bus = Gio.bus_get_sync(Gio.BusType.SYSTEM)
        self._bus.signal_subscribe(None, SERVICE, None, PATH, None, Gio.DBusSignalFlags.NONE, self._receive_signal)

    def run(self, calls: list[dict[str, Any]]) -> None:
        events = GLib.MainContext.default()
        for number, call in enumerate(calls):
            self._send(number, call)
            while number not in self.replies and not self._has_progress(call["send_next_at"]):
                events.iteration(may_block=True)
        while len(self.replies) < len(calls):
            events.iteration(may_block=True)

    def _has_progress(self, event: str | None) -> bool:
        return any(signal["name"] == "Progress" and signal["values"][0] == event for signal in self._signals)

    def _send(self, number: int, call: dict[str, Any]) -> None:
        options = {name: GLib.Variant(OPTION_TYPES[type(value)], value) for name, value in call["options"].items()}
        arguments = GLib.Variant(f"({call['signature']})", (*call["arguments"], options))
        self._bus.call(
            SERVICE, PATH, SERVICE, call["method"], arguments, None, Gio.DBusCallFlags.NONE, TIMEOUT_MILLISECONDS,
            None, self._receive_reply, number,
        )

    def _receive_reply(self, _: Any, result: Any, number: int) -> None:
        reply: dict[str, Any] = {"error": None, "values": [], "types": [], "signals": self._signals}
        self._signals = []
        try:
            values = self._bus.call_finish(result)
            reply["values"] = values.unpack()
            reply["types"] = type_of(values)
        except GLib.Error as error:
            reply["error"] = Gio.DBusError.get_remote_error(error) or error.message
        self.replies[number] = reply

    def _receive_signal(self, _bus: Any, _sender: str, _path: str, _interface: str, name: str, values: Any) -> None:
        self._signals.append({"name": name, "values": values.unpack(), "types": type_of(values)})


def main() -> None:
    calls = json.load(sys.stdin)
    client = Client()
    client.run(calls)
    print(json.dumps([client.replies[number] for number in range(len(calls))]))


if __name__ == "__main__":
    main()
