"""Takes the place of the kernel's uhid and hidraw, and of udev's rule for security keys. A container has none of them.

Each connection to the stream socket /dev/uhid can make one device. The device has entries in sysfs, a plain file
/dev/hidrawN, and the packet socket /run/hidraw/N, to which programs/hidraw.c connects whoever opens that file.
"""

import itertools
import os
import re
import shutil
import socket
import struct
from contextlib import suppress
from pathlib import Path
from threading import Lock, Thread

# From linux/uhid.h
EVENT_SIZE = 4380
DATA_MAX = 4096
DESTROY, START, STOP, OPEN, CLOSE, OUTPUT, CREATE2, INPUT2 = 1, 2, 3, 4, 5, 6, 11, 12
OUTPUT_REPORT = 1
CREATE2_REQUEST = struct.Struct("=128s64s64sHHIIII")

SOCKET_FROM_SYSTEMD = 3
numbering = Lock()


def active_user() -> int:
    found = re.search(r"(?m)^ACTIVE_UID=(\d+)", Path("/run/systemd/seats/seat0").read_text())
    return int(found[1]) if found else 0


def text(field: bytes) -> str:
    return field.partition(b"\0")[0].decode()


class Driver:
    """The program that has opened /dev/uhid."""

    def __init__(self, connection: socket.socket) -> None:
        self._connection = connection
        self._sending = Lock()

    def send(self, kind: int, body: bytes = b"") -> None:
        with self._sending, suppress(ConnectionError):
            self._connection.sendall((struct.pack("=I", kind) + body).ljust(EVENT_SIZE, b"\0"))

    def receive(self) -> tuple[int, bytes] | None:
        """The next event's kind and body, or None once the program has closed its descriptor."""
        event = b""
        with suppress(ConnectionError):
            event = self._connection.recv(EVENT_SIZE, socket.MSG_WAITALL)
        if len(event) < EVENT_SIZE:
            return None
        return struct.unpack_from("=I", event)[0], event[4:]


class Device:
    def __init__(self, driver: Driver, request: bytes) -> None:
        self._driver = driver
        self._clients: list[socket.socket] = []
        self._changing = Lock()
        self._is_destroyed = False
        self._listener = socket.socket(socket.AF_UNIX, socket.SOCK_SEQPACKET)
        with numbering:
            number = next(number for number in itertools.count() if not Path(f"/run/hidraw/{number}").exists())
            self._address = Path(f"/run/hidraw/{number}")
            self._listener.bind(str(self._address))
        self._node = Path(f"/dev/hidraw{number}")
        self._class_entry = Path(f"/sys/class/hidraw/hidraw{number}")
        self._folder = Path(f"/sys/devices/virtual/uhid{number}")
        self._listener.listen()
        self._make_sysfs_entries(number, request)
        self._make_node()
        driver.send(START)
        Thread(target=self._accept_clients, daemon=True).start()

    def deliver(self, report: bytes) -> None:
        """Every client gets every report. As with the kernel, one that does not read loses some."""
        for client in list(self._clients):
            with suppress(OSError):
                client.send(report, socket.MSG_DONTWAIT)

    def destroy(self) -> None:
        with self._changing:
            self._is_destroyed = True
            self._listener.shutdown(socket.SHUT_RDWR)
            for client in self._clients:
                client.shutdown(socket.SHUT_RDWR)
            if self._clients:
                self._driver.send(CLOSE)
        self._node.unlink()
        self._class_entry.unlink()
        shutil.rmtree(self._folder)
        self._address.unlink()
        self._driver.send(STOP)

    def _make_sysfs_entries(self, number: int, request: bytes) -> None:
        name, phys, uniq, descriptor_size, bus, vendor, product, _, _ = CREATE2_REQUEST.unpack_from(request)
        hid = self._folder / f"{bus:04X}:{vendor:04X}:{product:04X}.{number + 1:04X}"
        hidraw = hid / "hidraw" / self._node.name
        hidraw.mkdir(parents=True)
        (hid / "report_descriptor").write_bytes(request[CREATE2_REQUEST.size:][:descriptor_size])
        (hid / "uevent").write_text(f"DRIVER=hid-generic\nHID_ID={bus:04X}:{vendor:08X}:{product:08X}\n"
                                    f"HID_NAME={text(name)}\nHID_PHYS={text(phys)}\nHID_UNIQ={text(uniq)}\n")
        (hid / "subsystem").symlink_to("../../../../class/hid")
        (hidraw / "uevent").write_text(f"MAJOR=240\nMINOR={number}\nDEVNAME={self._node.name}\n")
        (hidraw / "subsystem").symlink_to("../../../../../../class/hidraw")
        (hidraw / "device").symlink_to(f"../../../{hid.name}")
        self._class_entry.symlink_to(os.path.relpath(hidraw, self._class_entry.parent))

    def _make_node(self) -> None:
        """The node appears last, and with its owner, so whoever sees it can use the device."""
        unfinished = self._node.with_name(f".{self._node.name}")
        unfinished.touch()
        for path in (unfinished, self._address):
            path.chmod(0o600)
            os.chown(path, active_user(), 0)
        unfinished.rename(self._node)

    def _accept_clients(self) -> None:
        with self._listener, suppress(OSError):
            while True:
                client, _ = self._listener.accept()
                Thread(target=self._serve_client, args=(client,), daemon=True).start()

    def _serve_client(self, client: socket.socket) -> None:
        """The kernel announces only the first opening and the last closing."""
        with client:
            with self._changing:
                if self._is_destroyed:
                    return
                if not self._clients:
                    self._driver.send(OPEN)
                self._clients.append(client)
            with suppress(ConnectionError):
                while (report := client.recv(DATA_MAX)) and not self._is_destroyed:
                    self._driver.send(OUTPUT, struct.pack(f"={DATA_MAX}sHB", report, len(report), OUTPUT_REPORT))
            with self._changing:
                self._clients.remove(client)
                if not self._clients and not self._is_destroyed:
                    self._driver.send(CLOSE)


def serve_driver(connection: socket.socket) -> None:
    driver = Driver(connection)
    device = None
    while event := driver.receive():
        kind, body = event
        if kind == CREATE2 and device is None:
            device = Device(driver, body)
        elif kind == INPUT2 and device is not None:
            size, = struct.unpack_from("=H", body)
            device.deliver(body[2:][:size])
        elif kind == DESTROY and device is not None:
            device.destroy()
            device = None
        else:
            print(f"The kernel would refuse the event {kind} now.", flush=True)
    if device is not None:
        device.destroy()
    connection.close()


def main() -> None:
    listener = socket.socket(fileno=SOCKET_FROM_SYSTEMD)
    listener.setblocking(True)
    while True:
        connection, _ = listener.accept()
        Thread(target=serve_driver, args=(connection,), daemon=True).start()


if __name__ == "__main__":
    main()
