"""The real SDDM and Plasma on a laptop: what their programs show, and the steps that alice takes there."""

import json
from typing import Any

from graphical_login import GREETER_DISPLAY, SESSION_DISPLAY, GraphicalLaptop
from harness import Laptop
from pam_support import PASSWORD, install
from real_desktop import DesktopLaptops, XScreen, wait_until


class QtProgram(XScreen):
    """One program's windows as a screen reader sees them, and the X display that they are drawn in."""

    def __init__(self, laptop: Laptop, user: str, name: str, display: str) -> None:
        super().__init__(laptop, display)
        self._user = user
        self._name = name

    def read(self) -> list[dict[str, Any]]:
        """It is empty while the program is not running."""
        command = f"DBUS_SESSION_BUS_ADDRESS=unix:path=/run/user/$UID/bus screen {self._name} read"
        nodes: list[dict[str, Any]] = json.loads(self._laptop.run(command, self._user, check=False).out or "[]")
        return nodes

    def shows(self, text: str) -> bool:
        return any(text in node["name"] for node in self.read())

    def wait_for_text(self, text: str) -> None:
        wait_until(lambda: self.shows(text), f"{self._name} showed {text!r}")

    @property
    def asks_for_password(self) -> bool:
        fields = [node for node in self.read() if "Password" in node["description"] + node["name"]]
        return any(field["focused"] and field["enabled"] for field in fields)

    def wait_for_password_field(self) -> None:
        wait_until(lambda: self.asks_for_password, f"the password field of {self._name} had the keyboard")

    def give_password(self, password: str = PASSWORD) -> None:
        self.wait_for_password_field()
        self.type(password + "\r")

    def move_mouse(self) -> None:
        """With no window manager, X also gives the keys to the window under the pointer."""
        self.xdotool("mousemove", "490", "510", "sleep", "0.1", "mousemove", "500", "520")


class Plasma(GraphicalLaptop):
    """It begins at SDDM's password field."""

    def __init__(self, laptops: DesktopLaptops) -> None:
        super().__init__(laptops, "plasma")
        install(self.laptop, "screen")
        self.greeter = QtProgram(self.laptop, "sddm", "sddm-greeter-qt6", GREETER_DISPLAY)
        self.shell = QtProgram(self.laptop, "alice", "plasmashell", SESSION_DISPLAY)
        self.locker = QtProgram(self.laptop, "alice", "kscreenlocker_greet", SESSION_DISPLAY)
        self.dialog = QtProgram(self.laptop, "alice", "polkit-kde-authentication-agent-1", SESSION_DISPLAY)
        laptops.add_camera("greeter", self.greeter.png)
        laptops.add_camera("desktop", self.shell.png)
        self.start_greeter()

    def start_greeter(self) -> None:
        self.laptop.run("systemctl start sddm")
        wait_until(self.greeter.read, "the greeter had started")
        self.greeter.move_mouse()
        self.greeter.wait_for_password_field()

    def wait_for_desktop(self) -> None:
        wait_until(self.shell.read, "Plasma had started")
        self.wait_for_prompt_program()
        self.shell.move_mouse()

    def log_in_by_password(self) -> None:
        self.greeter.give_password()
        self.wait_for_desktop()

    def log_out(self) -> None:
        self.laptop.run("systemctl stop sddm")
        self.end_sessions()
        self.start_greeter()

    def wait_until_unlocked(self) -> None:
        super().wait_until_unlocked()
        # If the last locker is still exiting when the screen is locked again, KDE takes that exit for an unlock.
        wait_until(lambda: not self.laptop.peek("pgrep kscreenlocker"), "the locker had exited")

    def open_unlock_prompt(self) -> None:
        """KDE starts PAM only at the first key or mouse move."""

        def is_open_after_a_move() -> bool:
            self.locker.move_mouse()
            return self.locker.asks_for_password

        wait_until(is_open_after_a_move, "the locker asked for the password")
