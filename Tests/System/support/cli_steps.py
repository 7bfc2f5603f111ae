"""Steps that the tests of the `fingerkey` command share."""

import json
from typing import Any

from harness import PASSWORDS, Job, Laptop, Terminal


def objects(text: str) -> list[Any]:
    """Parses what --json printed. It fails unless each line is one JSON value."""
    return [json.loads(line) for line in text.splitlines()]


def enrolled(laptop: Laptop, user: str = "alice") -> list[str]:
    """The user's fingers on all readers, as fprintd's own tool lists them."""
    listing = laptop.run(f"fprintd-list {user}").out
    return sorted(line.split(": ")[1] for line in listing.splitlines() if line.startswith(" - #"))


def answer_polkit(terminal: Terminal, password: str = PASSWORDS["alice"]) -> None:
    terminal.expect("Password: ")
    type_at_polkits_prompt(terminal, password)


def type_at_polkits_prompt(terminal: Terminal, password: str = PASSWORDS["alice"]) -> None:
    # polkit's agent prints its prompt first, and then throws away what has been typed as it turns echo off.
    while terminal.echoes:
        pass
    terminal.type(password)


def start_direct_scan(laptop: Laptop, options: str, user: str = "root") -> Job:
    """Starts `fingerkey verify --direct`, and waits until it asks for the finger. It ignores a match before that."""
    laptop.write("/run/direct-scan", "", 0o666)
    job = laptop.start(f"fingerkey verify --direct {options} 2> >(tee /run/direct-scan >&2)", user)
    laptop.run("until grep -q Swipe /run/direct-scan; do sleep 0.05; done")
    return job


def remove_service(laptop: Laptop, name: str, unit: str) -> None:
    """Makes the bus unable to start `name`, as if its package were not installed."""
    laptop.run(f"systemctl stop {unit}; rm -f /usr/share/dbus-1/system-services/{name}.service; systemctl reload dbus")
