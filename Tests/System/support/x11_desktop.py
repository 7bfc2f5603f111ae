"""The laptop of the image x11, and the lockers that fingerkey-prompt listens beside."""

import json
from dataclasses import dataclass

from desktop_support import Desktop, Program
from harness import Laptop, System, Terminal
from real_desktop import DesktopLaptops, XScreen, wait_until
from steps import enable

SYSTEM = System("13", "dbus-daemon")


def boot_with_sign_in_on(desktop_laptops: DesktopLaptops, graphical_seat: bool = False) -> tuple[Laptop, Terminal]:
    """Returns the laptop and the shell of alice, who has enrolled the finger "index"."""
    laptop = desktop_laptops.boot("x11", SYSTEM, graphical_seat)
    laptop.enroll()
    shell = laptop.login()
    laptop.run("fingerkey setup --yes")
    enable(laptop)
    return laptop, shell


def boot_to_desktop(desktop_laptops: DesktopLaptops) -> tuple[Desktop, XScreen]:
    laptop, shell = boot_with_sign_in_on(desktop_laptops)
    desktop = Desktop(laptop, shell)
    screen = XScreen(laptop, ":1")
    desktop_laptops.add_camera("desktop", screen.png)
    return desktop, screen


def last_event(laptop: Laptop) -> tuple[str, str | None]:
    """The name and the PAM service of alice's latest audit event."""
    event = json.loads(laptop.run("journalctl --sync; fingerkey log --json --user alice").out.splitlines()[-1])
    return event["event"], event.get("service")


def password_field_has_focus(reading: str) -> bool:
    """`reading` is what the step `read` of programs/screen.py has printed."""
    fields = [node for node in json.loads(reading) if node["role"] == "password text"]
    return any(field["focused"] and field["enabled"] for field in fields)


@dataclass(frozen=True)
class SaverKind:
    program: str
    bus_name: str
    options: str = ""
    lock_arguments: str = ""
    script_suffix: str = ""
    """What follows `program` in the name that a screen reader sees."""


XFCE = SaverKind("xfce4-screensaver", "org.xfce.ScreenSaver")
MATE = SaverKind("mate-screensaver", "org.mate.ScreenSaver")
CINNAMON = SaverKind(
    "cinnamon-screensaver",
    "org.cinnamon.ScreenSaver",
    options="--hold",
    lock_arguments="s ''",
    script_suffix="-main.py",
)


class ScreenSaver:
    """A screen saver that runs in alice's session."""

    def __init__(self, desktop: Desktop, kind: SaverKind) -> None:
        self.desktop = desktop
        self.laptop = desktop.laptop
        self.kind = kind
        self.program = Program(desktop, kind.program, kind.options, warnings_are_fatal=False)
        wait_until(lambda: kind.bus_name in desktop.run("busctl --user list --acquired"), f"{kind.program} runs")

    def call(self, method: str, options: str = "") -> str:
        name = self.kind.bus_name
        return self.desktop.run(f"busctl --user {options} call {name} /{name.replace('.', '/')} {name} {method}")

    @property
    def is_active(self) -> bool:
        return self.call("GetActive") == "b true\n"

    @property
    def locked_hint(self) -> bool:
        return self.desktop.shell.run("loginctl show-session auto --value -p LockedHint").output.strip() == "yes"

    def lock(self) -> None:
        # MATE never answers this call.
        self.call(f"Lock {self.kind.lock_arguments}", "--expect-reply=no")
        wait_until(lambda: self.is_active, "the screen is locked")

    def blank(self) -> None:
        """Covers the screen without locking it."""
        self.call("SetActive b true")
        wait_until(lambda: self.is_active, "the screen is blank")

    def show_password_field(self, screen: XScreen) -> None:
        name = self.kind.program + self.kind.script_suffix

        def is_shown_after_a_key() -> bool:
            screen.press("Shift_L")
            return password_field_has_focus(self.desktop.run(f"screen {name} read"))

        wait_until(is_shown_after_a_key, "the locker asks for the password")

    def wait_until_unlocked(self) -> None:
        """Also waits until the hint is cleared and the reader is free."""
        wait_until(lambda: not self.is_active, "the screen is unlocked")
        wait_until(lambda: not self.locked_hint, "LockedHint is cleared")
        self.laptop.reader.wait_until_idle()
