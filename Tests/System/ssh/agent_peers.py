#!/usr/bin/python3
"""Runs in the laptop: bad clients of the agent, a relay, a notification daemon, and a search of the agent's memory."""

import os
import select
import socket
import struct
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any

from gi.repository import Gio, GLib

SIZE_LIMIT = 256 * 1024
CONNECTIONS_OF_ONE_PROCESS = 64
LIST = b"\x0b"
IDENTITIES = b"\x0c"
SIGN = b"\x0d"
FAILURE = b"\x05"
TIMEOUT = 30


def connect(path: str) -> socket.socket:
    connection = socket.socket(socket.AF_UNIX)
    connection.connect(path)
    return connection


def string(contents: bytes) -> bytes:
    return struct.pack(">I", len(contents)) + contents


def exchange(connection: socket.socket, data: bytes) -> bytes:
    """The answer is empty if the agent has closed the connection."""
    with suppress(ConnectionError):
        connection.sendall(data)
        if header := connection.recv(4, socket.MSG_WAITALL):
            return connection.recv(int.from_bytes(header, "big"), socket.MSG_WAITALL)
    return b""


def is_served(connection: socket.socket) -> bool:
    return exchange(connection, string(LIST)).startswith(IDENTITIES)


def is_closed_within(connection: socket.socket, seconds: int) -> bool:
    poll = select.poll()
    poll.register(connection, select.POLLRDHUP)
    return bool(poll.poll(seconds * 1000))


def malformed(path: str) -> None:
    connection = connect(path)
    for message in [LIST + b"x", SIGN, SIGN + b"\xff" * 8, b"\x1b", b"\xee", SIGN.ljust(SIZE_LIMIT, b"x")]:
        assert exchange(connection, string(message)) == FAILURE
    assert is_served(connection)
    for size in [0, SIZE_LIMIT + 1, 2**32 - 1]:
        connection = connect(path)
        assert exchange(connection, struct.pack(">I", size)) == FAILURE
        assert is_closed_within(connection, TIMEOUT)


def crowd(path: str) -> None:
    connections = [connect(path) for _ in range(300)]
    answers = [exchange(connection, string(SIGN)) for connection in connections]
    assert answers == [FAILURE] * CONNECTIONS_OF_ONE_PROCESS + [b""] * (300 - CONNECTIONS_OF_ONE_PROCESS)
    if os.fork() == 0:
        os._exit(0 if is_served(connect(path)) else 1)
    assert os.wait()[1] == 0


def stall(path: str) -> None:
    """A pause of the machine can spoil one try. An agent that waits for stalled clients fails every one."""
    assert any(is_served_beside_stalled_clients(path) for _ in range(3))


def is_served_beside_stalled_clients(path: str) -> bool:
    idle, halfway, deaf = connect(path), connect(path), connect(path)
    halfway.sendall(string(SIGN * 100)[:50])
    deaf.sendall(string(SIGN) * 5000)
    assert is_served(connect(path))
    was_still_stalled = not is_closed_within(halfway, 0)
    assert is_closed_within(halfway, TIMEOUT)
    assert is_closed_within(deaf, TIMEOUT)
    assert is_served(idle)
    return was_still_stalled


def relay(path: str, destination: str) -> None:
    """Returns once it listens, and leaves a process that passes every connection on."""
    listener = socket.socket(socket.AF_UNIX)
    listener.bind(path)
    listener.listen()
    if os.fork() != 0:
        return
    while True:
        client, _ = listener.accept()
        if os.fork() == 0:
            agent = connect(destination)
            while header := client.recv(4, socket.MSG_WAITALL):
                message = client.recv(int.from_bytes(header, "big"), socket.MSG_WAITALL)
                client.sendall(string(exchange(agent, string(message))))
            os._exit(0)
        client.close()


def notifications(path: str) -> None:
    """Prints a line once it is the notification daemon, and writes the last body to a file."""
    bus = Gio.bus_get_sync(Gio.BusType.SESSION)

    def record(_bus: Any, message: Any, is_incoming: bool) -> Any:
        if is_incoming and message.get_member() == "Notify" and message.get_signature() == "susssasa{sv}i":
            Path(path).write_text(message.get_body()[4])
        return message

    bus.add_filter(record)
    Gio.bus_own_name_on_connection(bus, "org.freedesktop.Notifications", 0, lambda *_: print("ready", flush=True))
    GLib.MainLoop().run()


def search(pid: str, *texts: str) -> None:
    """Prints those of the texts that are in the writable memory of a process."""
    contents = b""
    with open(f"/proc/{pid}/mem", "rb", buffering=0) as memory:
        for line in Path(f"/proc/{pid}/maps").read_text().splitlines():
            addresses, modes = line.split()[:2]
            if modes.startswith("rw"):
                start, end = (int(address, 16) for address in addresses.split("-"))
                contents += os.pread(memory.fileno(), end - start, start)
    for text in texts:
        # The allocator overwrites the start of a block that is freed.
        if text[-10:].encode() in contents:
            print(text)


if __name__ == "__main__":
    match sys.argv[1:]:
        case ["malformed", path]:
            malformed(path)
        case ["crowd", path]:
            crowd(path)
        case ["stall", path]:
            stall(path)
        case ["is-served", path]:
            print(is_served(connect(path)))
        case ["relay", path, destination]:
            relay(path, destination)
        case ["notifications", path]:
            notifications(path)
        case ["search", pid, *texts]:
            search(pid, *texts)
        case _:
            sys.exit(f"Unknown command: {sys.argv[1:]}")
