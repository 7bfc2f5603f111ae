#!/usr/bin/python3
"""Usage: flood METHOD CONNECTIONS read|unread|unanswered|large CALLS

Calls a method about CALLS times in all, as fast as the bus takes it. It ends at Enter or in a minute.
It uses the sockets directly, because a bus library would read the replies, which `unread` must not do.
`unanswered` asks for no reply, so the bus does not limit how many wait. `large` adds a secret of 64 KiB.
"""

import os
import select
import signal
import socket
import sys
from contextlib import suppress

from gi.repository import Gio, GLib

NAME = "org.fingerkey.Service1"
DRIVER = "org.freedesktop.DBus"
STANDARD_INTERFACES = {"Ping": DRIVER + ".Peer", "Introspect": DRIVER + ".Introspectable"}
STANDARD_INPUT = 0


def call(name: str, method: str, serial: int, body: GLib.Variant | None = None, wants_reply: bool = True) -> bytes:
    interface = STANDARD_INTERFACES.get(method, name)
    message = Gio.DBusMessage.new_method_call(name, "/" + name.replace(".", "/"), interface, method)
    if not wants_reply:
        message.set_flags(Gio.DBusMessageFlags.NO_REPLY_EXPECTED)
    message.set_serial(serial)
    if body is not None:
        message.set_body(body)
    return bytes(message.to_blob(Gio.DBusCapabilityFlags.NONE))


def connect() -> socket.socket:
    connection = socket.socket(socket.AF_UNIX)
    connection.connect("/run/dbus/system_bus_socket")
    connection.sendall(b"\0AUTH EXTERNAL " + str(os.getuid()).encode().hex().encode() + b"\r\n")
    connection.recv(1024)
    connection.sendall(b"BEGIN\r\n" + call(DRIVER, "Hello", 1))
    connection.setblocking(False)
    return connection


def body_of(method: str, manner: str) -> GLib.Variant | None:
    if method == "Introspect":
        return None
    if manner == "large":
        return GLib.Variant("(saya{sv})", ["app", bytes(65536), {}])
    return GLib.Variant("(a{sv})", [{}])


def main() -> None:
    method, count, manner, most = sys.argv[1:]
    signal.alarm(60)
    calls_in_a_batch = 4 if manner == "large" else 200
    calls_before_announcing = 500 if manner == "large" else 10_000
    body = body_of(method, manner)
    # Serial 1 was the connection's Hello.
    serials = range(2, 2 + calls_in_a_batch)
    calls = [call(NAME, method, serial, body, wants_reply=manner != "unanswered") for serial in serials]
    call_size = len(calls[0])

    unsent = {connect(): b"" for _ in range(int(count))}
    sent = 0
    is_announced = False
    while True:
        readers = list(unsent) if manner in ("read", "large") else []
        writers = list(unsent) if sent < int(most) * call_size else []
        readable, writable, _ = select.select([STANDARD_INPUT, *readers], writers, [])
        if STANDARD_INPUT in readable:
            break
        for connection in unsent:
            with suppress(BlockingIOError):
                if connection in readable:
                    connection.recv(1 << 20)
                if connection in writable:
                    data = unsent[connection] or b"".join(calls)
                    length = connection.send(data)
                    unsent[connection] = data[length:]
                    sent += length
        if not is_announced and sent > call_size * calls_before_announcing:
            is_announced = True
            print("flooding", flush=True)
    print("calls:", sent // call_size, flush=True)


if __name__ == "__main__":
    main()
