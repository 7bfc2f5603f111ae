"""Greeters and lockers. i3lock is the real program; pam-host runs the others' PAM files."""

import re

import pytest
from pam_support import PASSWORD, install, miss_three_times, opens_by_touch, unpack

# Debian 12 ships no PAM files for KDE's locker.
KDE = {"kde": "@include common-auth\n", "kde-fingerprint": "auth required pam_fprintd.so\n"}


@pytest.fixture
def desktop(laptop, alice):
    """alice's shell on a laptop that has pam-host, and GDM's and KDE's stacks as `fingerkey setup` leaves them."""
    install(laptop, "pam-host")
    unpack(laptop, "gdm3")
    for name, stack in KDE.items():
        laptop.write(f"/etc/pam.d/{name}", stack)
    laptop.run("fingerkey setup --yes")
    return alice


def start_host(laptop, alice, service):
    """GDM runs its stacks as root outside any session; KDE's locker is a program of the user's."""
    command = f"pam-host {service} alice"
    if service.startswith("gdm"):
        return laptop.terminal(f"{command}; sleep infinity")
    return laptop.terminal(f"XDG_RUNTIME_DIR=/run/user/$UID systemd-run --user -qt {command}; sleep infinity", "alice")


def conversation(terminal):
    return terminal.expect(re.compile(r"result: \w+\s")).strip().splitlines()


@pytest.mark.parametrize("password_service, finger_service", [("gdm-password", "gdm-fingerprint"), tuple(KDE)])
def test_only_the_finger_stack_scans_and_the_password_stack_lifts_a_lock_out(
    laptop, desktop, password_service, finger_service
):
    scans = laptop.reader.scans
    beside = start_host(laptop, desktop, password_service)
    assert beside.expect("Password: ") == "question: Password: "
    assert laptop.reader.scans == scans

    finger = start_host(laptop, desktop, finger_service)
    laptop.reader.answer("RETRY 1")
    laptop.touch("thumb")
    laptop.touch()
    lines = conversation(finger)
    assert lines[-1] == "result: success"
    assert lines[0].startswith("info: ")
    # GDM runs outside any session here, as its greeter does, which would count each error as a password try.
    is_greeter = finger_service == "gdm-fingerprint"
    assert lines[1:-2] == ([] if is_greeter else ["error: Try again.", "error: Not recognized."])

    desktop.run("fingerkey lock")
    assert conversation(start_host(laptop, desktop, finger_service))[-1] == "result: unavailable"
    told = start_host(laptop, desktop, password_service)
    assert told.expect("Password: ") == "info: The finger is locked.\nquestion: Password: "

    beside.type(PASSWORD)
    assert conversation(beside)[-1] == "result: success"
    finger = start_host(laptop, desktop, finger_service)
    laptop.touch()
    assert conversation(finger)[-1] == "result: success"


def test_the_empty_answer_of_kdes_locker_is_no_wrong_password_unless_it_may_be_the_real_one(laptop, desktop):
    def answer_empty():
        host = start_host(laptop, desktop, "kde")
        host.expect("question: Password: ")
        laptop.run("until busctl status org.fingerkey.Service1; do :; done")
        host.type("")
        return conversation(host)[-1]

    laptop.run("systemctl stop fingerkeyd")
    assert answer_empty() == "result: refused"
    assert "authentication failure" not in laptop.run("journalctl --sync; journalctl").out

    laptop.run("passwd --delete alice")
    assert answer_empty() == "result: success"


def test_a_finger_only_stack_opens_for_nothing_but_a_match(laptop, desktop):
    def result(user="alice"):
        return laptop.run(f"pam-host gdm-fingerprint {user}", check=False).out.splitlines()[-1]

    finger = start_host(laptop, desktop, "gdm-fingerprint")
    laptop.touch()
    assert conversation(finger)[-1] == "result: success"
    assert result("bob") == "result: unavailable"
    for settings in ["finger-only-services = kde-fingerprint", "terminal-services = gdm-fingerprint", "enabled = no"]:
        laptop.configure(settings)
        assert result() == "result: unavailable"
    laptop.run("rm /etc/fingerkey.conf; systemctl mask --now fingerkeyd")
    assert result() == "result: unavailable"


@pytest.mark.parametrize("manner", ["silent", "mute"])
def test_a_host_that_shows_no_message_goes_straight_to_the_password(laptop, alice, manner):
    install(laptop, "pam-host")
    unpack(laptop, "cinnamon-screensaver")
    laptop.configure("finger-then-password-services = cinnamon-screensaver")
    assert opens_by_touch(laptop, alice, "pam-host cinnamon-screensaver alice")
    alice.start(f"pam-host cinnamon-screensaver alice {manner}")
    assert alice.expect("Password: ") == "question: Password: "
    laptop.reader.wait_until_idle()
    assert "timed-out" not in laptop.run("fingerkey log --json --user alice").out
    alice.type(PASSWORD)
    assert alice.finish().status == 0


@pytest.mark.parametrize("service, user", [("swaylock", "alice"), ("sddm", "root"), ("lightdm", "root"),
                                           ("greetd", "root")])
def test_an_empty_answer_means_the_finger_and_a_typed_one_does_not_scan(laptop, alice, service, user):
    install(laptop, "pam-host")
    unpack(laptop, service)

    def answer(text):
        host = laptop.terminal(f"pam-host {service} alice; sleep infinity", user)
        host.expect("question: Password: ")
        host.type(text)
        return host

    host = answer("")
    laptop.touch()
    assert conversation(host)[-1] == "result: success"
    scans = laptop.reader.scans
    assert conversation(answer(PASSWORD))[-1] == "result: success"
    assert laptop.reader.scans == scans


def test_a_greeter_gets_no_error_message_and_logs_no_wrong_password_for_enter_alone(laptop, alice):
    install(laptop, "pam-host")
    unpack(laptop, "sddm")

    def press_enter():
        host = laptop.terminal("pam-host sddm alice; sleep infinity")
        host.expect("question: Password: ")
        host.type("")
        return host

    # One miss ends the call, so that SDDM takes the password that comes next.
    host = press_enter()
    laptop.touch("thumb")
    lines = conversation(host)
    assert "info: Not recognized." in lines and lines[-1] == "result: refused"
    assert not any(line.startswith("error:") for line in lines)

    alice.run("fingerkey lock")
    assert conversation(press_enter())[0] == "info: The finger is locked."
    assert "authentication failure" not in laptop.run("journalctl --sync; journalctl").out


def test_an_account_without_a_password_still_unlocks_with_an_empty_answer(laptop, alice):
    install(laptop, "pam-host")
    laptop.run("passwd --delete alice")
    alice.start("pam-host i3lock alice")
    alice.expect("question: Password: ")
    alice.type("")
    assert alice.finish().status == 0


def test_the_real_i3lock_opens_by_touch_and_by_password(laptop, alice):
    laptop.terminal("exec Xvfb :1 -displayfd 1 -noreset", "alice").expect(re.compile(r"(?m)^1\s"))

    def press(keys):
        laptop.run(f"DISPLAY=:1 xdotool {keys}", "alice")

    def lock():
        alice.start("DISPLAY=:1 i3lock --nofork --debug")
        alice.expect("redraw_screen")  # By now it has the keyboard.

    lock()
    press("key Return")
    laptop.touch()
    assert alice.finish().status == 0

    lock()
    press("key Return")
    miss_three_times(laptop)
    alice.expect("clearing auth wrong")
    scans = laptop.reader.scans
    press(f"type {PASSWORD}")
    press("key Return")
    assert alice.finish().status == 0
    assert laptop.reader.scans == scans


@pytest.mark.parametrize("service", ["gdm-password", "sddm"])
def test_a_greeters_password_is_reported_only_to_a_service_that_answers(laptop, desktop, service):
    unpack(laptop, "sddm")
    calls = laptop.terminal("busctl monitor --match member=NoteSignIn --match member=GetId | cat")
    calls.expect("Monitoring")

    def is_reported():
        host = laptop.terminal(f"pam-host {service} alice; sleep infinity")
        host.expect("question: Password: ")
        laptop.run("until busctl status org.fingerkey.Service1; do :; done")
        host.type(PASSWORD)
        assert conversation(host)[-1] == "result: success"
        laptop.run("busctl call org.freedesktop.DBus / org.freedesktop.DBus GetId")  # Marks the end for the monitor.
        return "NoteSignIn" in calls.expect("Member=GetId")

    laptop.run("systemctl stop fingerkeyd")
    assert is_reported()
    laptop.run("systemctl kill --signal=STOP fingerkeyd")
    assert not is_reported()
