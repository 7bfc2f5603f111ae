"""CTAPHID, report by report: keep-alive, cancel, and transfers that are too big, stalled or interleaved."""

import struct

from passkey_support import SITE, Status
from passkeys_unit import running_pid
from stress_support import misses, usage

# CTAP 2.1, section 11.2
BROADCAST = b"\xff" * 4
PING, INIT, CBOR, CANCEL, KEEPALIVE, ERROR = 0x81, 0x86, 0x90, 0x91, 0xBB, 0xBF
NEEDS_THE_USER = b"\x02"
LARGEST_MESSAGE = 7609
LARGEST_REQUEST = 4096
GET_ASSERTION = b"\x02"
TEXT = bytes(range(200))


class Channel:
    def __init__(self, client):
        self.client = client
        self.id = BROADCAST
        command, reply = self.ask(INIT, b"nonce123")
        assert (command, reply[:8]) == (INIT, b"nonce123")
        self.id = reply[8:12]

    def reports(self, command, data):
        body = struct.pack(">H", len(data)) + data
        pieces = [body[start:start + 59] for start in range(0, len(body), 59)]
        markers = [command, *range(len(pieces))]
        return [struct.pack("4sB59s", self.id, marker, piece) for marker, piece in zip(markers, pieces)]

    def write(self, reports):
        self.client.call("write_reports", reports)

    def send(self, command, data=b""):
        self.write(self.reports(command, data))

    def receive(self, skip_keepalives=True):
        """The command and the data of the next message on this channel."""
        while True:
            report = self.client.call("read_report")
            channel, command, size = struct.unpack_from(">4sBH", report)
            if channel == self.id and not (skip_keepalives and command == KEEPALIVE):
                break
        data = report[7:]
        while len(data) < size:
            data += self.client.call("read_report")[5:]
        return command, data[:size]

    def ask(self, command, data=b""):
        self.send(command, data)
        return self.receive()


def error(status):
    return ERROR, bytes([status])


def cbor_status(status):
    return CBOR, bytes([status])


def test_the_transport_follows_the_specification_on_bad_input(passkeys):
    laptop, client = passkeys.laptop, passkeys.client
    passkey = client.with_touch("create", SITE)
    pid = running_pid(laptop)
    with client.holding_the_device():
        first, second = Channel(client), Channel(client)
        assert first.id != second.id
        a_waiting_request_keeps_alive_and_can_be_cancelled(passkeys, first, second)
        sizes_and_nesting_have_limits(first)
        stalled_and_interleaved_transfers_end(first, second)
    closing_the_device_ends_its_request(passkeys)
    assert running_pid(laptop) == pid
    assert usage(laptop, pid).peak < 32 * 1024
    assert client.signs_in(passkey)


def start_sign_in(passkeys, channel):
    channel.send(CBOR, GET_ASSERTION + channel.client.call("encode", {1: SITE, 2: bytes(32)}))
    passkeys.prompt.do(f"see:{SITE}")
    passkeys.laptop.reader.wait_until_armed()


def a_waiting_request_keeps_alive_and_can_be_cancelled(passkeys, first, second):
    start_sign_in(passkeys, first)
    assert second.ask(PING, TEXT[:8]) == error(Status.CHANNEL_BUSY)
    second.send(CANCEL)
    for _ in range(3):
        assert first.receive(skip_keepalives=False) == (KEEPALIVE, NEEDS_THE_USER)

    assert first.ask(CANCEL) == cbor_status(Status.KEEPALIVE_CANCEL)
    passkeys.prompt.do(f"gone:{SITE}")
    passkeys.laptop.reader.wait_until_idle()
    assert misses(passkeys.laptop) == 0


def sizes_and_nesting_have_limits(channel):
    largest = (TEXT * 40)[:LARGEST_MESSAGE]
    assert channel.ask(PING, largest) == (PING, largest)
    channel.write(channel.reports(PING, largest + b"!")[:1])
    assert channel.receive() == error(Status.INVALID_LENGTH)

    # A probe for an unknown passkey, with one more member, which the device has to skip.
    probe = channel.client.call("encode", {1: SITE, 2: bytes(32), 3: [{"type": "public-key", "id": b"?"}],
                                           5: {"up": False}, 20: 0})

    def probe_with(value):
        return channel.ask(CBOR, GET_ASSERTION + probe[:-1] + value)

    def padding_to(size):
        count = size - len(probe) - 3
        return struct.pack(">BH", 0x59, count) + bytes(count)

    understood = cbor_status(Status.NO_CREDENTIALS)
    assert probe_with(padding_to(LARGEST_REQUEST)) == understood
    assert probe_with(padding_to(LARGEST_REQUEST + 1)) == cbor_status(Status.REQUEST_TOO_LARGE)
    assert probe_with(b"\x81" * 5 + b"\0") == understood
    array_of_billions = b"\x9a\xff\xff\xff\xff"
    for malformed in [b"\x81" * 6 + b"\0", b"\x81" * 3000 + b"\0", array_of_billions, b"\x62a", b"\0\0"]:
        assert probe_with(malformed) == cbor_status(Status.INVALID_CBOR), malformed[:8]

    assert channel.ask(CBOR, b"\x3f") == cbor_status(Status.INVALID_COMMAND)
    assert channel.ask(0x80 | 0x3E) == error(Status.INVALID_COMMAND)


def stalled_and_interleaved_transfers_end(first, second):
    start, *rest = first.reports(PING, TEXT)
    first.write([start, *second.reports(PING, b"between"), *rest])
    assert second.receive() == error(Status.CHANNEL_BUSY)
    assert first.receive() == (PING, TEXT)

    first.write([start, rest[1]])
    assert first.receive() == error(Status.INVALID_SEQUENCE)

    first.write([start, rest[0]])
    assert first.receive() == error(Status.TIMEOUT)
    # What comes too late gets no answer.
    first.write(rest[1:])
    assert first.ask(PING, b"next") == (PING, b"next")

    second.id = bytes(4)
    assert second.ask(PING) == error(Status.INVALID_CHANNEL)


def closing_the_device_ends_its_request(passkeys):
    with passkeys.client.holding_the_device():
        start_sign_in(passkeys, Channel(passkeys.client))
    passkeys.prompt.do(f"gone:{SITE}")
    passkeys.laptop.reader.wait_until_idle()
