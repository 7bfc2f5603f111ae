"""Xfce's, MATE's and Cinnamon's lockers with fingerkey-prompt beside them, and xscreensaver."""

import pytest
from desktop_support import Program
from pam_support import PASSWORD
from real_desktop import password_failures, wait_until
from steps import status, sudo_by_touch
from x11_desktop import CINNAMON, MATE, XFCE, ScreenSaver, boot_to_desktop, last_event


def unlock_by_touch(saver):
    assert saver.laptop.touch() == "verify-match"
    saver.wait_until_unlocked()
    assert last_event(saver.laptop) == ("biometric_login_success", saver.kind.program)


def a_touch_alone_unlocks(saver, screen):
    saver.lock()
    saver.laptop.reader.wait_until_armed()
    assert saver.locked_hint
    unlock_by_touch(saver)


def a_miss_leaves_it_locked(saver, screen):
    saver.lock()
    assert saver.laptop.touch("thumb") == "verify-no-match"
    saver.laptop.reader.wait_until_armed()
    assert saver.is_active
    unlock_by_touch(saver)


def a_password_unlocks_during_the_scan_and_frees_the_reader(saver, screen):
    saver.lock()
    saver.show_password_field(screen)
    saver.laptop.reader.wait_until_armed()
    screen.type(PASSWORD)
    screen.press("Return")
    saver.wait_until_unlocked()
    sudo_by_touch(saver.laptop, saver.desktop.shell)


def a_touch_unlocks_after_sleep(saver, screen):
    saver.lock()
    saver.laptop.reader.wait_until_armed()
    with saver.laptop.asleep():
        saver.laptop.reader.wait_until_idle()
    unlock_by_touch(saver)


def enter_and_then_a_touch_unlocks(saver, screen):
    saver.lock()
    saver.show_password_field(screen)
    saver.laptop.reader.wait_until_armed()
    scans = saver.laptop.reader.scans
    screen.press("Return")
    saver.laptop.reader.wait_for_scan_after(scans)
    assert saver.laptop.touch() == "verify-match"
    saver.wait_until_unlocked()


def the_password_lifts_a_lock_out(saver, screen):
    saver.lock()
    saver.laptop.reader.wait_until_armed()
    saver.laptop.run("fingerkey lock", "alice")
    saver.laptop.reader.wait_until_idle()
    saver.show_password_field(screen)
    screen.type(PASSWORD)
    screen.press("Return")
    saver.wait_until_unlocked()
    assert not status(saver.laptop)["needs_password"]


def a_key_ends_a_saver_that_has_not_locked(saver, screen):
    def is_gone_after_a_key():
        screen.press("Shift_L")
        return not saver.is_active

    saver.blank()
    wait_until(is_gone_after_a_key, "a key had ended the screen saver")
    saver.wait_until_unlocked()


SITUATIONS = [
    a_touch_alone_unlocks,
    a_miss_leaves_it_locked,
    a_password_unlocks_during_the_scan_and_frees_the_reader,
    a_touch_unlocks_after_sleep,
    enter_and_then_a_touch_unlocks,
    the_password_lifts_a_lock_out,
    a_key_ends_a_saver_that_has_not_locked,
]


@pytest.mark.parametrize("kind", [XFCE, MATE, CINNAMON], ids=lambda kind: kind.program)
def test_a_locker_with_the_prompt_beside_it(desktop_laptops, kind):
    desktop, screen = boot_to_desktop(desktop_laptops)
    desktop.start_prompt()
    saver = ScreenSaver(desktop, kind)
    for situation in SITUATIONS:
        situation(saver, screen)
    assert password_failures(desktop.laptop) == 0


def test_xscreensaver_takes_enter_and_a_touch_or_the_password(desktop_laptops):
    desktop, screen = boot_to_desktop(desktop_laptops)
    laptop = desktop.laptop
    desktop.run("echo 'mode: blank' >~/.xscreensaver")
    Program(desktop, "xscreensaver", "--no-splash", warnings_are_fatal=False)

    def state():
        return desktop.run("xscreensaver-command --time 2>&1 || true")

    def has_dialog_after_a_key():
        screen.press("Shift_L")
        # One window covers the screen, and the dialog is the second with that name.
        return desktop.run("xwininfo -root -tree").count('"XScreenSaver":') == 2

    def answer(text):
        wait_until(lambda: "non-blanked" in state() or "no saver status" in state(), "xscreensaver was ready")
        desktop.run("xscreensaver-command --lock")
        wait_until(has_dialog_after_a_key, "the locker asked for the password")
        screen.type(text + "\r")

    answer("")
    assert laptop.touch("thumb") == "verify-no-match"
    laptop.touch()
    wait_until(lambda: "non-blanked" in state(), "a touch had unlocked the screen")

    answer(PASSWORD)
    wait_until(lambda: "non-blanked" in state(), "the password had unlocked the screen")
    assert password_failures(laptop) == 0
