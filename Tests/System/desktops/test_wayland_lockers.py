"""The real swaylock, hyprlock, gtklock and swayidle, on a sway that has no screen."""

import re
import shlex
from pathlib import Path

import pytest
from harness import Laptop, System, Terminal
from lock_screens import LockedSession
from pam_support import PASSWORD
from real_desktop import wait_until
from steps import doctor_problems, enable, sudo_by_touch

MANUAL = Path(__file__).resolve().parents[3] / "docs/lock-screens.md"
WAYLAND = "XDG_RUNTIME_DIR=/run/user/$UID WAYLAND_DISPLAY=wayland-1"
# The desktop is green and no locker is, so one pixel shows whether the screen is locked.
GREEN = bytes([0, 255, 0])
SWAY_CONFIG = "output * resolution 1024x768 bg #00ff00 solid_color\nxwayland disable\n"
HYPRLOCK_CONFIG = """
animations {
    enabled = false
}
background {
    color = rgb(0, 0, 128)
}
input-field {
    size = 200, 50
}
"""


class Sway:
    def __init__(self, laptop: Laptop, shell: Terminal) -> None:
        self.laptop = laptop
        self.shell = shell
        laptop.write("/tmp/sway.conf", SWAY_CONFIG)
        shell.run("WLR_BACKENDS=headless WLR_RENDERER=pixman sway -c /tmp/sway.conf >/tmp/sway.log 2>&1 &")
        shell.run(f"export {WAYLAND} LIBGL_ALWAYS_SOFTWARE=1 NO_AT_BRIDGE=1")
        self.wait_for_desktop()
        # Without a keyboard that stays, a locker would miss the first keys of each short-lived one.
        shell.run("wtype -s 3600000 -k Shift_L &")

    def run(self, command: str, check: bool = True) -> bytes:
        return self.laptop.run(f"{WAYLAND} {command}", "alice", check=check).stdout

    def type_line(self, text: str) -> None:
        # GTK finds no action for the last key of a keymap, and wtype makes its keymap from these keys.
        self.run(f"wtype -s 200 {shlex.quote(text) if text else ''} -k Return -k Shift_L")

    @property
    def shows_desktop(self) -> bool:
        return self.run("grim -t ppm -g '1,1 1x1' -", check=False).endswith(GREEN)

    def wait_for_desktop(self) -> None:
        wait_until(lambda: self.shows_desktop, "the desktop was shown")

    def session(self, locker: str) -> LockedSession:
        return LockedSession(self.laptop, self.shell, locker, self.type_line)


@pytest.fixture
def sway(desktop_laptops):
    laptop = desktop_laptops.boot("wayland-lockers", System("sid", "dbus-broker"))
    laptop.enroll()
    shell = laptop.login()
    laptop.run("fingerkey setup --yes")
    enable(laptop)
    laptop.run("mkdir -p ~/.config/{hypr,swaylock,gtklock}; cat >~/.config/hypr/hyprlock.conf", "alice",
               HYPRLOCK_CONFIG.encode())
    desktop_laptops.add_camera("sway", lambda: laptop.run(f"{WAYLAND} grim -", "alice").stdout)
    yield Sway(laptop, shell)
    print(laptop.peek("tail -n 20 /tmp/sway.log /tmp/locker.log"))


def test_swaylock(sway):
    session = sway.session("swaylock")
    check_every_way_to_unlock(sway, session)
    returns_once_locked(sway, session, "-fc 000080")
    sway.run("tee ~/.config/swaylock/config <<<$'daemonize\\ncolor=123456'")
    returns_once_locked(sway, session, "", corner=bytes.fromhex("123456"))
    sway.run("rm ~/.config/swaylock/config")
    the_manuals_swayidle_line_locks_before_sleep(sway, session)


def test_hyprlock(sway):
    session = sway.session("hyprlock")
    check_every_way_to_unlock(sway, session)
    doctor_reports_the_option_with_which_hyprlock_scans(sway, session)


def test_gtklock(sway):
    session = sway.session("gtklock")
    check_every_way_to_unlock(sway, session)
    sway.run("tee ~/.config/gtklock/config.ini <<<$'[main]\\nlock-command=touch \"/tmp/own command\"'")
    returns_once_locked(sway, session, "-d")
    assert sway.laptop.run("test -e '/tmp/own command'", check=False).status == 0


def check_every_way_to_unlock(sway, session):
    a_miss_keeps_it_locked_and_a_match_unlocks(sway, session)
    the_password_unlocks_and_frees_the_reader(sway, session)
    enter_alone_and_a_touch_unlock(sway, session)
    killing_the_wrapper_leaves_it_locked(sway, session, "TERM")
    killing_the_wrapper_leaves_it_locked(sway, session, "KILL")
    without_the_wrapper_enter_and_a_touch_unlock(sway, session)
    sudo_by_touch(sway.laptop, sway.shell)


def a_miss_keeps_it_locked_and_a_match_unlocks(sway, session):
    session.lock()
    assert sway.laptop.touch("thumb") == "verify-no-match"
    second = sway.laptop.run(f"{WAYLAND} fingerkey lock-screen -- swaylock -f", "alice", check=False)
    assert second.status != 0
    session.wait_until_listening()
    assert not sway.shows_desktop
    sway.laptop.touch()
    session.finish()
    sway.wait_for_desktop()


def the_password_unlocks_and_frees_the_reader(sway, session):
    session.lock()
    sway.type_line(PASSWORD)
    session.finish()
    sway.wait_for_desktop()


def enter_alone_and_a_touch_unlock(sway, session):
    session.lock()
    scans = sway.laptop.reader.scans
    sway.type_line("")
    sway.laptop.reader.wait_for_scan_after(scans)
    sway.laptop.touch()
    session.finish()
    sway.wait_for_desktop()


def killing_the_wrapper_leaves_it_locked(sway, session, signal):
    job = session.lock_as_job()
    sway.shell.run(f"kill -{signal} -- -{job}; wait {job}")
    sway.laptop.reader.wait_until_idle()
    assert not sway.shows_desktop
    assert session.hint_is_set
    sway.type_line(PASSWORD)
    session.wait_until_unlocked()
    sway.wait_for_desktop()


def without_the_wrapper_enter_and_a_touch_unlock(sway, session):
    sway.shell.start(session.locker)
    wait_until(lambda: not sway.shows_desktop, "the screen was locked")
    scans = sway.laptop.reader.scans

    def enter_starts_a_scan():
        # The compositor covers the desktop before the locker reads keys.
        sway.type_line("")
        return sway.laptop.reader.scans > scans

    wait_until(enter_starts_a_scan, "Enter began a scan")
    sway.laptop.touch()
    session.finish()
    sway.wait_for_desktop()


def returns_once_locked(sway, session, arguments, corner=None):
    command = f"fingerkey lock-screen -- {session.locker} {arguments} && grim -t ppm -g '1,1 1x1' /tmp/corner.ppm"
    assert sway.shell.run(command).status == 0
    assert not sway.laptop.read("/tmp/corner.ppm").endswith(GREEN)
    session.wait_until_listening()
    if corner:
        assert sway.run("grim -t ppm -g '1,1 1x1' -").endswith(corner)
    sway.laptop.touch()
    session.wait_until_unlocked()
    sway.wait_for_desktop()


def the_manuals_swayidle_line_locks_before_sleep(sway, session):
    """swayidle runs as a user service, and so outside the session whose hint has to be set."""
    line = re.search(r"(?ms)^exec (swayidle .*?[^\\])$", MANUAL.read_text())[1]
    sway.laptop.write("/tmp/idle", f"exec {line}\n")
    sway.shell.run("systemd-run --user -E WAYLAND_DISPLAY sh /tmp/idle")
    wait_until(lambda: "swayidle" in sway.laptop.run("systemd-inhibit --list").out, "swayidle was ready for sleep")
    with sway.laptop.asleep():
        assert not sway.shows_desktop
    session.wait_until_listening()
    with sway.laptop.asleep():
        sway.laptop.reader.wait_until_idle()
    session.wait_until_listening()
    sway.laptop.touch()
    session.wait_until_unlocked()
    sway.wait_for_desktop()


def doctor_reports_the_option_with_which_hyprlock_scans(sway, session):
    assert "hyprlock-fingerprint" not in doctor_problems(sway.laptop)
    sway.run("tee -a ~/.config/hypr/hyprlock.conf <<<$'$finger = yes\\nsource = ./own-*.conf'")
    sway.run("tee ~/.config/hypr/own-1.conf <<<$'auth {\\n  fingerprint:enabled = $finger # Handy.\\n}'")
    assert "own-1.conf, line 2" in doctor_problems(sway.laptop)["hyprlock-fingerprint"]
    sway.shell.start("hyprlock")
    wait_until(lambda: not sway.shows_desktop, "the screen was locked")
    # hyprlock can leave logind's first reply unread, and then claims no reader until another message arrives.
    name = sway.laptop.run("busctl list --unique | awk '/ hyprlock / { print $1 }'").out.strip()
    sway.laptop.run(f"busctl emit --destination={name} / org.example.Test Wake")
    sway.laptop.touch()
    session.finish()
