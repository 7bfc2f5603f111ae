"""What a laptop with a display manager is like, whichever desktop it has."""

from collections.abc import Iterable
from pathlib import Path

from harness import Job, System
from real_desktop import DesktopLaptops, run_in_session, wait_until
from steps import enable, forget_keyring

GREETER_DISPLAY = ":8"
SESSION_DISPLAY = ":9"


class GraphicalLaptop:
    """alice has enrolled the finger "index", sign-in is set up and on, and nobody is logged in."""

    def __init__(self, laptops: DesktopLaptops, image: str, additions: Iterable[Path] = ()) -> None:
        self.laptop = laptops.boot(image, System("13", "dbus-daemon"), graphical_seat=True, additions=additions)
        self.laptop.enroll()
        console = self.laptop.login()
        self.laptop.run("fingerkey setup --yes")
        enable(self.laptop)
        console.close()
        self.end_sessions()
        forget_keyring(self.laptop)

    def end_sessions(self) -> None:
        self.laptop.run("loginctl terminate-user alice", check=False)
        wait_until(lambda: not self.is_logged_in, "alice was logged out")

    @property
    def is_logged_in(self) -> bool:
        return "alice" in self.laptop.peek("loginctl list-users")

    def session_property(self, name: str) -> str:
        session = "$(loginctl show-user alice --value --property=Display)"
        return self.laptop.peek(f"loginctl show-session {session} --value --property={name}").strip()

    @property
    def is_locked(self) -> bool:
        return self.session_property("LockedHint") == "yes"

    def lock(self) -> None:
        self.laptop.run(f"loginctl lock-session {self.session_property('Id')}")
        wait_until(lambda: self.is_locked, "the screen was locked")

    def wait_until_unlocked(self) -> None:
        wait_until(lambda: self.session_property("LockedHint") == "no", "the screen was unlocked")

    def wait_for_prompt_program(self) -> None:
        wait_until(lambda: "fingerkey-promp" in self.laptop.peek("busctl list --unique"), "fingerkey-prompt ran")

    def run_app(self, command: str) -> Job:
        return run_in_session(self.laptop, command)
