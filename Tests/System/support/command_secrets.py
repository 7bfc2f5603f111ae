"""Steps for the tests of `fingerkey run`, the git credential helper and the pinentry."""

import json
from typing import Any

from harness import Laptop, Outcome, Terminal


def finish_with_touches(laptop: Laptop, terminal: Terminal, command: str, touches: int) -> Outcome:
    """Runs a command that has to ask for exactly this many touches."""
    scans = laptop.reader.scans
    terminal.start(command)
    for earlier in range(touches):
        laptop.reader.wait_for_scan_after(scans + earlier)
        laptop.touch()
    outcome = terminal.finish()
    assert laptop.reader.scans == scans + touches, outcome.output
    return outcome


def stored_tokens(laptop: Laptop) -> dict[str, dict[str, Any]]:
    """alice's tokens, by their app."""
    tokens = map(json.loads, laptop.run("fingerkey token list --json", "alice").out.splitlines())
    return {token["app"]: token for token in tokens}


def logged_askers(laptop: Laptop, app: str) -> set[tuple[str, str | None]]:
    """The program and its starter, for each entry of alice's log about this app."""
    laptop.run("journalctl --sync")
    events = map(json.loads, laptop.run("fingerkey log --json", "alice").out.splitlines())
    return {(event["program"], event.get("started_by")) for event in events if event.get("app") == app}
