"""The real GDM and GNOME Shell on a laptop: what their screens show, and the steps that alice takes there."""

import json
import shlex
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from graphical_login import GREETER_DISPLAY, SESSION_DISPLAY, GraphicalLaptop
from harness import Laptop
from pam_support import PASSWORD
from real_desktop import DesktopLaptops, XScreen, wait_until

READ_SCREEN = Path(__file__).parents[1] / "programs/read_gnome_shell.js"
FINGER_HINT = "(or swipe finger across reader)"
"""GNOME shows this in place of any info message from gdm-fingerprint."""


@dataclass(frozen=True)
class View:
    """What a GNOME Shell shows at one moment."""

    texts: list[str]
    messages: list[str]
    """Every message that has been under the password field of the greeter or the lock screen, oldest first."""
    asks_for_password: bool
    """A password field has been given a question and has the keyboard."""
    typed: str
    dialogs: int
    windows: list[str]


class Shell(XScreen):
    """One user's GNOME Shell, and the X display that it runs in."""

    def __init__(self, laptop: Laptop, user: str, display: str) -> None:
        super().__init__(laptop, display)
        self._user = user

    def wait_until_started(self) -> None:
        wait_until(self._has_started, f"the shell of {self._user} had started")
        self.evaluate(READ_SCREEN.read_text())
        # With no window manager, X gives the keys to the window under the pointer.
        self.xdotool("mousemove", "1000", "700")

    def view(self) -> View:
        return View(**self.evaluate("readScreen()"))

    def shows(self, text: str) -> bool:
        return any(text in shown for shown in self.view().texts)

    def wait_for_text(self, text: str) -> None:
        wait_until(lambda: self.shows(text), f"the screen showed {text!r}")

    def wait_for_message(self, text: str) -> None:
        """Waits until this message has been under the password field, and forgets those that have."""
        wait_until(lambda: text in self.view().messages, f"the message {text!r} was shown")
        self.evaluate("forgetMessages()")

    def wait_for_password_field(self) -> None:
        wait_until(lambda: self.view().asks_for_password, "a password field had the keyboard")

    def fill_in(self, text: str) -> None:
        """Types into the password field, with no Enter."""
        self.wait_for_password_field()
        expected = self.view().typed + text
        self.type(text)
        wait_until(lambda: self.view().typed == expected, f"the password field held {expected!r}")

    def give_password(self, password: str = PASSWORD) -> None:
        self.fill_in(password)
        self.press("Return")

    def evaluate(self, script: str) -> Any:
        """Runs JavaScript in the shell, and returns its value."""
        reply = self._call_eval(script)
        assert reply.startswith("{"), reply
        succeeded, value = json.loads(reply)["data"]
        assert succeeded, value
        return json.loads(value or "null")

    def _has_started(self) -> bool:
        return '[true,"false"]' in self._call_eval("Main.layoutManager._startingUp")

    def _call_eval(self, script: str) -> str:
        busctl = f'busctl --json=short --auto-start=no --address="$(cat /tmp/session-bus-of-{self._user})"'
        call = f"call org.gnome.Shell /org/gnome/Shell org.gnome.Shell Eval s {shlex.quote(script)}"
        return self._laptop.peek(f"setpriv --reuid={self._user} {busctl} {call} 2>&1")


class Gnome(GraphicalLaptop):
    """It begins at GDM's list of users."""

    def __init__(self, laptops: DesktopLaptops, additions: Iterable[Path] = ()) -> None:
        super().__init__(laptops, "gnome", additions)
        self.greeter = Shell(self.laptop, "Debian-gdm", GREETER_DISPLAY)
        self.desktop = Shell(self.laptop, "alice", SESSION_DISPLAY)
        laptops.add_camera("greeter", self.greeter.png)
        laptops.add_camera("desktop", self.desktop.png)
        self.start_greeter()

    # The greeter

    def start_greeter(self) -> None:
        self.laptop.run("systemctl start gdm")
        self.greeter.wait_until_started()
        self.greeter.wait_for_text("Not listed?")

    def choose_alice(self) -> None:
        """She is first in the list of users."""
        self.greeter.wait_for_text("Not listed?")
        self.greeter.press("Return")
        self.greeter.wait_for_password_field()

    def wait_for_desktop(self) -> None:
        self.desktop.wait_until_started()
        # A session begins in the overview.
        self.desktop.press("Escape")
        wait_until(lambda: not self.desktop.evaluate("Main.overview.visible"), "the overview had closed")

    def log_in_by_password(self) -> None:
        self.choose_alice()
        self.greeter.give_password()
        self.wait_for_desktop()

    # The session

    def open_unlock_prompt(self) -> None:
        """GNOME starts PAM only when a key has taken the clock away."""
        self.desktop.press("space")
        self.desktop.wait_for_password_field()

    def switch_user(self) -> None:
        """Does what the menu's item does."""
        self.desktop.evaluate("Main.screenShield.lock(false); imports.gi.Gdm.goto_login_session_sync(null)")
        wait_until(lambda: self.session_property("Active") == "no", "the greeter was in front")

    def wait_until_back_in_session(self) -> None:
        wait_until(lambda: self.session_property("Active") == "yes", "alice's session was in front")
        self.wait_until_unlocked()

    def log_out(self) -> None:
        """Without virtual consoles GDM's greeter is dead after a logout, so GDM is started again."""
        self.laptop.run("systemctl stop gdm")
        self.end_sessions()
        self.start_greeter()
