#!/usr/bin/python3
"""Reads a program's windows as a screen reader does, and operates them with the keyboard only.

Usage: screen PROGRAM STEP...   Each step is one of
  see:TEXT    waits until a name that contains TEXT is on screen     gone:TEXT   waits until none is
  tab:NAME    presses Tab until that control has the focus           key:KEY, type:TEXT
  read        prints the role, name and description of all that is on screen, as JSON
"""

import json
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from typing import NamedTuple

import dbus

ACCESSIBLE = "org.a11y.atspi.Accessible"
ROOT = ("org.a11y.atspi.Registry", "/org/a11y/atspi/accessible/root")
# The bits of an AT-SPI state.
ACTIVE = 1 << 1
CHECKED = 1 << 4
FOCUSED = 1 << 12
SENSITIVE = 1 << 24
TIMEOUT = 20


class Node(NamedTuple):
    path: str
    role: str
    name: str
    description: str
    checked: bool
    enabled: bool
    focused: bool
    in_front: bool


class Screen:
    def __init__(self, program: str) -> None:
        address = dbus.SessionBus().call_blocking("org.a11y.Bus", "/org/a11y/bus", "org.a11y.Bus", "GetAddress", "", [])
        self.bus = dbus.bus.BusConnection(address)
        self.program = program

    def ask(self, node: tuple[str, str], method: str) -> list[tuple[str, str]]:
        return list(self.bus.call_blocking(*node, ACCESSIBLE, method, "", []))

    def text(self, node: tuple[str, str], name: str) -> str:
        return str(self.bus.call_blocking(*node, dbus.PROPERTIES_IFACE, "Get", "ss", [ACCESSIBLE, name]))

    def state(self, node: tuple[str, str]) -> int:
        return int(self.bus.call_blocking(*node, ACCESSIBLE, "GetState", "", [])[0])

    def walk(self, node: tuple[str, str], in_front: bool) -> Iterator[Node]:
        state = self.state(node)
        role = str(self.bus.call_blocking(*node, ACCESSIBLE, "GetRoleName", "", []))
        yield Node(
            path=node[1],
            role=role,
            name=self.text(node, "Name"),
            description=self.text(node, "Description"),
            checked=bool(state & CHECKED),
            enabled=bool(state & SENSITIVE),
            focused=in_front and bool(state & FOCUSED),
            in_front=in_front,
        )
        for child in self.ask(node, "GetChildren"):
            yield from self.walk(child, in_front)

    def windows(self) -> list[tuple[str, str]]:
        windows = []
        for app in self.ask(ROOT, "GetChildren"):
            if self.text(app, "Name") == self.program:
                windows += self.ask(app, "GetChildren")
        return windows

    def read(self) -> list[Node]:
        """Reads all of the program's windows. It starts again if a widget disappears meanwhile."""
        for _ in range(100):
            try:
                nodes: list[Node] = []
                for window in self.windows():
                    nodes += self.walk(window, in_front=bool(self.state(window) & ACTIVE))
                return nodes
            except dbus.DBusException as error:
                failure = error
        raise failure

    def wait(self, condition: Callable[[list[Node]], bool], what: str) -> list[Node]:
        # GTK 4.8 sends no event for a window that closes, so this has to poll.
        deadline = time.monotonic() + TIMEOUT
        while not condition(nodes := self.read()):
            if time.monotonic() > deadline:
                sys.exit(f"Gave up on {what}. On screen:\n" + " | ".join(node.name for node in nodes if node.name))
        return nodes

    def tab_to(self, name: str) -> None:
        here = focus(self.wait(lambda nodes: any(node.name == name and node.in_front for node in nodes), name))
        for _ in range(30):
            if name in here.values():
                return
            subprocess.run(["xdotool", "key", "Tab"], check=True)
            here = focus(self.wait(lambda nodes: focus(nodes) not in ({}, here), f"leaving {here} for {name}"))
        sys.exit(f"Tab does not reach {name}.")

    def do(self, verb: str, text: str) -> None:
        if verb in ("see", "gone"):
            self.wait(lambda nodes: any(text in node.name for node in nodes) == (verb == "see"), f"{verb}:{text}")
        elif verb == "tab":
            self.tab_to(text)
        elif verb == "read":
            print(json.dumps([node._asdict() for node in self.read()]))
        else:
            subprocess.run(["xdotool", verb, "--", text], check=True)


def focus(nodes: list[Node]) -> dict[str, str]:
    return {node.path: node.name for node in nodes if node.focused}


if __name__ == "__main__":
    screen = Screen(sys.argv[1])
    for step in sys.argv[2:]:
        verb, _, text = step.partition(":")
        screen.do(verb, text)
