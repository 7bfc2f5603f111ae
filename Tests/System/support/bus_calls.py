"""Calls the service as a program would that was written for the released bus interface."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

from harness import Job, Laptop
from pam_support import install

SERVICE = "org.fingerkey.Service1"
RELEASED_XML = Path(__file__).resolve().parents[2] / "Released" / f"{SERVICE}.xml"


@dataclass(frozen=True)
class Call:
    method: str
    arguments: list[Any] = field(default_factory=list)
    """All arguments but the last, which is always the options."""
    options: dict[str, Any] = field(default_factory=dict)
    send_next_at: str | None = None
    """A Progress event at which to send the next call. By default the next call waits for this one's reply."""


@dataclass(frozen=True)
class Reply:
    error: str | None
    """The name of the bus error, if the call was refused."""
    values: list[Any]
    types: list[Any]
    """The D-Bus type of each value. For an a{sv} it is a dictionary of types, and for an aa{sv} a list of those."""
    signals: list[dict[str, Any]]
    """The `name`, `values` and `types` of each signal that came after the previous reply and before this one."""


def members(xml: str) -> dict[str, list[tuple[str, str, str]]]:
    """Each method and signal of our interface, with the direction, name and type of its arguments."""
    result = {}
    for member in ElementTree.fromstring(xml).iterfind(f"interface[@name='{SERVICE}']/*"):
        default_direction = "in" if member.tag == "method" else "out"
        result[f"{member.tag} {member.get('name')}"] = [
            (argument.get("direction", default_direction), argument.get("name", ""), argument.attrib["type"])
            for argument in member.iterfind("arg")
        ]
    return result


RELEASED_MEMBERS = members(RELEASED_XML.read_text())


def start_calls(laptop: Laptop, *calls: Call, user: str = "alice") -> Job:
    """Makes the calls in order, on one connection. `replies_of` waits for the result."""
    install(laptop, "bus-client")
    requests = [_request(call) for call in calls]
    # The list turns bytes into numbers, since JSON has no bytes.
    return laptop.start("bus-client", user, json.dumps(requests, default=list).encode())


def replies_of(job: Job) -> list[Reply]:
    result = job.wait()
    assert result.status == 0, result.err
    return [Reply(**reply) for reply in json.loads(result.out)]


def call_service(laptop: Laptop, *calls: Call, user: str = "alice", touches: Sequence[str] = ()) -> list[Reply]:
    """Makes the calls, and gives the reader the next finger of `touches` each time that it is armed."""
    job = start_calls(laptop, *calls, user=user)
    for finger in touches:
        laptop.touch(finger)
    return replies_of(job)


def _request(call: Call) -> dict[str, Any]:
    declared = RELEASED_MEMBERS[f"method {call.method}"]
    return {
        "method": call.method,
        "signature": "".join(type_code for direction, _, type_code in declared if direction == "in"),
        "arguments": call.arguments,
        "options": call.options,
        "send_next_at": call.send_next_at,
    }
