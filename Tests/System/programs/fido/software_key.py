"""A second security key, which stands for a real USB one. It keeps one credential, and has no user verification.

It answers a request once the file /run/software-key/touched exists, and leaves the file for the test to remove.
"""

import os
import select
import socket
import struct
from hashlib import sha256
from pathlib import Path
from typing import Any

from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import ec
from fido2 import cbor
from fido2.cose import ES256

TOUCHED = Path("/run/software-key/touched")
# From linux/uhid.h
EVENT_SIZE = 4380
OUTPUT, CREATE2, INPUT2 = 6, 11, 12
BUS_USB = 3
# From CTAP 2.1
REPORT_DESCRIPTOR = bytes.fromhex("06d0f10901a1010920150026ff007508954081020921150026ff00750895409102c0")
INIT, CBOR, CANCEL, KEEPALIVE, ERROR = 0x86, 0x90, 0x91, 0xBB, 0xBF
ONLY_CBOR = 0x0C
MAKE_CREDENTIAL, GET_ASSERTION, GET_INFO = 1, 2, 4
INVALID_COMMAND, KEEPALIVE_CANCEL, NO_CREDENTIALS = b"\x01", b"\x2d", b"\x2e"
NEEDS_A_TOUCH = b"\x02"
USER_PRESENT, HAS_CREDENTIAL = 0x01, 0x40


class Transport:
    def __init__(self) -> None:
        self._uhid = socket.socket(socket.AF_UNIX)
        self._uhid.connect("/dev/uhid")
        names = struct.pack("128s64s64s", b"software key", b"software-key", b"")
        numbers = struct.pack("=HHIIII", len(REPORT_DESCRIPTOR), BUS_USB, 1, 1, 0, 0)
        self._send_event(CREATE2, names + numbers + REPORT_DESCRIPTOR)

    def receive(self, timeout: float | None = None) -> tuple[bytes, int, bytes] | None:
        """The next message's channel, command and data."""
        report = self._read_report(timeout)
        if report is None:
            return None
        channel, command, size = struct.unpack_from(">4sBH", report)
        data = report[7:]
        while len(data) < size:
            data += (self._read_report(None) or b"")[5:]
        return channel, command, data[:size]

    def send(self, channel: bytes, command: int, data: bytes) -> None:
        rest = struct.pack(">H", len(data)) + data
        for index, start in enumerate(range(0, len(rest), 59)):
            marker = command if index == 0 else index - 1
            self._send_event(INPUT2, struct.pack("=H4sB59s", 64, channel, marker, rest[start:start + 59]))

    def _read_report(self, timeout: float | None) -> bytes | None:
        while select.select([self._uhid], [], [], timeout)[0]:
            event = self._uhid.recv(EVENT_SIZE, socket.MSG_WAITALL)
            if struct.unpack_from("=I", event)[0] == OUTPUT:
                return event[5:69]
        return None

    def _send_event(self, kind: int, body: bytes) -> None:
        self._uhid.sendall((struct.pack("=I", kind) + body).ljust(EVENT_SIZE, b"\0"))


class SoftwareKey:
    def __init__(self) -> None:
        self._transport = Transport()
        self._key = ec.generate_private_key(ec.SECP256R1())
        self._credential_id = b"software key " + os.urandom(16)

    def serve(self) -> None:
        while message := self._transport.receive():
            channel, command, data = message
            if command == INIT:
                self._transport.send(channel, INIT, data + os.urandom(4) + bytes([2, 0, 0, 0, ONLY_CBOR]))
            elif command == CBOR:
                self._transport.send(channel, CBOR, self._answer(channel, data))
            elif command != CANCEL:
                self._transport.send(channel, ERROR, INVALID_COMMAND)

    def _answer(self, channel: bytes, data: bytes) -> bytes:
        if data[0] == GET_INFO:
            return _success({1: ["FIDO_2_0"], 3: bytes(16), 4: {"up": True}})
        if data[0] not in (MAKE_CREDENTIAL, GET_ASSERTION):
            return INVALID_COMMAND
        request = cbor.decode(data[1:])
        is_probe = data[0] == GET_ASSERTION and not request.get(5, {}).get("up", True)
        if not is_probe and not self._wait_for_touch(channel):
            return KEEPALIVE_CANCEL
        if data[0] == MAKE_CREDENTIAL:
            return self._make_credential(request)
        return self._get_assertion(request, 0 if is_probe else USER_PRESENT)

    def _wait_for_touch(self, channel: bytes) -> bool:
        while not TOUCHED.exists():
            self._transport.send(channel, KEEPALIVE, NEEDS_A_TOUCH)
            if self._transport.receive(timeout=0.1):
                return False
        return True

    def _make_credential(self, request: dict[int, Any]) -> bytes:
        public_key = cbor.encode(ES256.from_cryptography_key(self._key.public_key()))
        credential = bytes(16) + struct.pack(">H", len(self._credential_id)) + self._credential_id + public_key
        data = _authenticator_data(request[2]["id"], USER_PRESENT | HAS_CREDENTIAL) + credential
        return _success({1: "packed", 2: data, 3: {"alg": ES256.ALGORITHM, "sig": self._sign(data + request[1])}})

    def _get_assertion(self, request: dict[int, Any], flags: int) -> bytes:
        if self._credential_id not in [allowed["id"] for allowed in request.get(3, [])]:
            return NO_CREDENTIALS
        data = _authenticator_data(request[1], flags)
        credential = {"type": "public-key", "id": self._credential_id}
        return _success({1: credential, 2: data, 3: self._sign(data + request[2])})

    def _sign(self, message: bytes) -> bytes:
        return self._key.sign(message, ec.ECDSA(hashes.SHA256()))


def _authenticator_data(site: str, flags: int) -> bytes:
    return sha256(site.encode()).digest() + struct.pack(">BI", flags, 0)


def _success(reply: dict[int, Any]) -> bytes:
    return b"\0" + bytes(cbor.encode(reply))


if __name__ == "__main__":
    SoftwareKey().serve()
