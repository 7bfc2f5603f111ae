"""`fingerkey lock-screen` with the real i3lock. desktops/test_wayland_lockers.py has the other lockers."""

import re

import pytest
from lock_screens import NOT_LISTENING, LockedSession
from pam_support import PASSWORD
from real_desktop import XScreen
from steps import doctor_problems, sudo_by_touch

WRAPPER = "fingerkey lock-screen --"


@pytest.fixture
def session(laptop, alice):
    laptop.terminal("exec Xvfb :1 -displayfd 1 -noreset -ac", "alice").expect(re.compile(r"(?m)^1\s"))
    alice.run("export DISPLAY=:1")
    screen = XScreen(laptop, ":1")
    return LockedSession(laptop, alice, "i3lock", lambda text: screen.type(text + "\r"))


def test_i3lock_opens_by_touch_or_password(session):
    a_miss_keeps_it_locked_and_a_match_unlocks(session)
    the_password_unlocks_and_frees_the_reader(session)
    enter_alone_and_a_touch_unlock(session)
    a_second_lock_changes_nothing(session)
    an_unlock_request_that_the_locker_ignores_only_interrupts(session)
    the_command_returns_once_locked_and_outlasts_a_restart_of_the_service(session)
    sleep_waits_only_until_the_screen_is_locked(session)
    sudo_by_touch(session.laptop, session.shell)


def test_no_failure_unlocks_the_screen_or_keeps_it_from_locking(session):
    for signal in ["INT", "HUP", "TERM", "KILL"]:
        a_signal_to_the_process_group_leaves_it_locked(session, signal)
    sudo_by_touch(session.laptop, session.shell)
    other_programs_are_run_as_they_are(session)
    a_second_factor_is_not_skipped(session)
    it_locks_without_sign_in(session)
    it_locks_without_the_service(session)
    doctor_reports_hyprlocks_own_option(session.laptop)


def an_unlock_request_that_the_locker_ignores_only_interrupts(session):
    session.lock("--nofork")
    scans = session.laptop.reader.scans
    session.laptop.run("loginctl unlock-sessions")
    session.laptop.reader.wait_for_scan_after(scans)
    assert session.locker_runs
    session.laptop.touch()
    session.finish()


def a_miss_keeps_it_locked_and_a_match_unlocks(session):
    session.lock("--nofork")
    assert session.laptop.touch("thumb") == "verify-no-match"
    session.wait_until_listening()
    assert session.locker_runs
    session.laptop.touch()
    assert session.finish() == ""


def the_password_unlocks_and_frees_the_reader(session):
    session.lock("-un")
    session.type_line(PASSWORD)
    session.finish()


def enter_alone_and_a_touch_unlock(session):
    session.lock("-n")
    scans = session.laptop.reader.scans
    session.type_line("")
    session.laptop.reader.wait_for_scan_after(scans)
    session.laptop.touch()
    session.finish()


def a_second_lock_changes_nothing(session):
    session.lock("-n")
    second = session.laptop.run(f"DISPLAY=:1 {WRAPPER} i3lock", "alice", check=False)
    assert (second.status, "Cannot grab" in second.err) == (1, True)
    session.wait_until_listening()
    session.laptop.touch()
    session.finish()


def the_command_returns_once_locked_and_outlasts_a_restart_of_the_service(session):
    # The unit ends with the command, so it is told to leave the locker running.
    service = f"systemd-run --user --wait -p KillMode=process -E DISPLAY {WRAPPER} i3lock"
    assert session.shell.run(f"{service} && xdotool search --onlyvisible --class i3lock").status == 0
    session.wait_until_listening()
    scans = session.laptop.reader.scans
    session.laptop.run("systemctl kill --signal=KILL fingerkeyd")
    session.laptop.reader.wait_for_scan_after(scans)
    session.laptop.touch()
    session.wait_until_unlocked()


def sleep_waits_only_until_the_screen_is_locked(session):
    """As xss-lock does, `cat` waits until nobody has the descriptor open."""
    session.shell.run(f"(XSS_SLEEP_LOCK_FD=7 {WRAPPER} i3lock -n 7>&1 >/dev/null &) | cat")
    session.wait_until_listening()
    session.laptop.touch()
    session.wait_until_unlocked()


def a_signal_to_the_process_group_leaves_it_locked(session, signal):
    job = session.lock_as_job("-n")
    session.shell.run(f"kill -{signal} -- -{job}; wait {job}")
    session.laptop.reader.wait_until_idle()
    assert session.locker_runs
    assert session.hint_is_set
    session.type_line(PASSWORD)
    session.wait_until_unlocked()


def other_programs_are_run_as_they_are(session):
    unknown = session.shell.run(f"{WRAPPER} sh -c 'exit 7'")
    assert (unknown.status, "knows no way to unlock sh" in unknown.output) == (7, True)
    missing = session.shell.run(f"{WRAPPER} swaylock")
    assert (missing.status, "The screen is not locked" in missing.output) == (127, True)
    session.laptop.write("/tmp/bin/swaylock", '#!/bin/sh\nprintf %s "$1" | od -An -tx1\n', 0o755)
    not_text = session.shell.run(f"{WRAPPER} /tmp/bin/swaylock $'\\xe9'")
    assert not_text.output.split()[-1] == "e9"


def only_the_password_unlocks(session, reason):
    scans = session.laptop.reader.scans
    session.shell.start(f"{WRAPPER} i3lock -n")
    session.shell.expect(reason)
    assert session.hint_is_set
    assert session.laptop.reader.scans == scans
    session.type_line(PASSWORD)
    session.finish()


def a_second_factor_is_not_skipped(session):
    stack = session.laptop.read("/etc/pam.d/i3lock")
    session.laptop.write("/etc/pam.d/i3lock", stack + b"\nauth required pam_exec.so /bin/true\n")
    only_the_password_unlocks(session, f"{NOT_LISTENING} The PAM stack of i3lock also checks pam_exec.so")
    session.laptop.write("/etc/pam.d/i3lock", stack)

    # Nor is one that is added while the screen is locked.
    session.lock("--nofork")
    session.laptop.write("/etc/pam.d/i3lock", stack + b"\nauth required pam_exec.so /bin/true\n")
    session.laptop.touch()
    session.shell.expect("also checks pam_exec.so")
    assert session.locker_runs
    session.type_line(PASSWORD)
    session.finish()
    session.laptop.write("/etc/pam.d/i3lock", stack)


def it_locks_without_sign_in(session):
    session.laptop.run("fingerkey disable", "alice", PASSWORD.encode())
    only_the_password_unlocks(session, f"{NOT_LISTENING} Fingerprint sign-in is off")


def it_locks_without_the_service(session):
    session.laptop.run("systemctl mask --now fingerkeyd")
    only_the_password_unlocks(session, "A touch alone does not unlock this screen for now.")
    session.laptop.run("systemctl unmask fingerkeyd")


def doctor_reports_hyprlocks_own_option(laptop):
    laptop.write("/etc/xdg/hypr/hyprlock.conf", "auth:fingerprint:enabled = true\n")
    assert "/etc/xdg/hypr/hyprlock.conf, line 1" in doctor_problems(laptop)["hyprlock-fingerprint"]
    laptop.write("/home/alice/.config/hypr/hyprlock.conf", "general {\n  enable_fingerprint = 1\n}\n")
    as_root = laptop.run("fingerkey doctor --user alice", check=False)
    assert "/home/alice/.config/hypr/hyprlock.conf, line 2" in as_root.out
