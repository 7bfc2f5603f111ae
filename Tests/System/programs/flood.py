#!/usr/bin/python3
"""Usage: flood METHOD CONNECTIONS read|deaf|unanswered|large CALLS

Calls a method about CALLS times in all, as fast as the bus takes it. It ends at Enter or in a minute.
It works on the sockets themselves, since a bus library would read the replies that `deaf` must leave unread.
`unanswered` asks for no reply, so the bus does not limit how many wait. `large` adds a secret of 64 KiB.
"""

import os
import select
import signal
import socket
import sys
from contextlib import suppress

from gi.repository import Gio, GLib

NAME, DRIVER = "org.fingerkey.Service1", "org.freedesktop.DBus"


def call(name: str, method: str, serial: int, body: GLib.Variant | None = None, wants_reply: bool = True) -> bytes:
    interface = {"Ping": DRIVER + ".Peer", "Introspect": DRIVER + ".Introspectable"}.get(method, name)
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


def main() -> None:
    method, count, manner, most = sys.argv[1:]
    signal.alarm(60)
    body = GLib.Variant("(saya{sv})", ["app", bytes(65536), {}]) if manner == "large" else GLib.Variant("(a{sv})", [{}])
    body = None if method == "Introspect" else body
    serials = range(2, 6 if manner == "large" else 202)
    calls = [call(NAME, method, serial, body, manner != "unanswered") for serial in serials]
    unsent = {connect(): b"" for _ in range(int(count))}
    sent, is_announced = 0, False
    while True:
        readers = list(unsent) if manner in ("read", "large") else []
        writers = list(unsent) if sent < int(most) * len(calls[0]) else []
        readable, writable, _ = select.select([0, *readers], writers, [])
        if 0 in readable:
            break
        for connection in unsent:
            with suppress(BlockingIOError):
                if connection in readable:
                    connection.recv(1 << 20)
                if connection in writable:
                    data = unsent[connection] or b"".join(calls)
                    length = connection.send(data)
                    unsent[connection], sent = data[length:], sent + length
        if not is_announced and sent > len(calls[0]) * (500 if manner == "large" else 10_000):
            is_announced = True
            print("flooding", flush=True)
    print("calls:", sent // len(calls[0]), flush=True)


if __name__ == "__main__":
    main()
