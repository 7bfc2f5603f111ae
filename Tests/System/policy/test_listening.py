"""A lock screen keeps listening. These tests need the real logind, systemd and fprintd; the others are in Swift."""

import pytest
from pam_support import PASSWORD, install
from real_desktop import run_in_session
from steps import set_locked, sudo_by_touch

SUCCESS = "result: success"
ENDED = "result: unavailable"


@pytest.fixture
def start_locker(laptop, alice):
    """Starts the finger-only stack of KDE's locker, and returns once the reader is armed."""
    install(laptop, "pam-host")
    laptop.write("/etc/pam.d/kde", "@include common-auth\n")
    for service in ["kde-fingerprint", "gdm-fingerprint"]:
        laptop.write(f"/etc/pam.d/{service}", "auth required pam_fingerkey.so\n")

    def start():
        screen = laptop.terminal("pam-host kde-fingerprint alice; sleep infinity", "alice")
        screen.expect("info: ")
        laptop.reader.wait_until_armed()
        return screen

    return start


def journal_of_service(laptop):
    return laptop.run("journalctl --sync; journalctl --output=cat _SYSTEMD_UNIT=fingerkeyd.service").out


def test_a_touch_unlocks_after_every_interruption_and_waiting_is_not_logged(laptop, alice, start_locker):
    set_locked(laptop, True)
    screen = start_locker()
    journal = journal_of_service(laptop)

    with laptop.asleep():
        laptop.reader.wait_until_idle()
    laptop.reader.wait_until_armed()

    # A closed lid ends no scan where logind does not announce it, but it prevents the next one.
    laptop.set_lid(closed=True)
    laptop.run("systemctl restart fprintd")
    screen.expect("lid is closed")
    laptop.set_lid(closed=False)
    laptop.reader.wait_until_armed()

    laptop.login("bob")
    laptop.reader.wait_until_idle()
    alice.run("loginctl activate $XDG_SESSION_ID")
    laptop.reader.wait_until_armed()
    assert journal_of_service(laptop) == journal

    laptop.run("systemctl kill --signal=KILL fingerkeyd")
    laptop.reader.wait_until_disarmed()
    laptop.touch()
    screen.expect(SUCCESS)


def test_a_locker_outlasts_a_service_that_dies_before_the_first_scan_unless_it_always_does(laptop, start_locker):
    start_locker().close()
    laptop.reader.wait_until_idle()
    progress = laptop.terminal("busctl monitor --match member=Progress | cat")
    progress.expect("Monitoring")

    # A frozen fprintd keeps the service between accepting the call and arming the reader.
    laptop.run("systemctl kill --signal=STOP fprintd")
    screen = laptop.terminal("pam-host kde-fingerprint alice; sleep infinity", "alice")
    progress.expect('"accepted"')
    laptop.run("systemctl kill --signal=KILL fingerkeyd; systemctl kill --signal=CONT fprintd")
    screen.expect("info: ")
    laptop.touch()
    screen.expect(SUCCESS)
    laptop.reader.wait_until_idle()

    laptop.run("systemctl kill --signal=STOP fprintd")
    killer = laptop.terminal(
        "busctl monitor --match member=Progress | while read -r line; do"
        " case $line in *accepted*) systemctl kill --signal=KILL fingerkeyd;; esac; done")
    killer.expect("Monitoring")
    laptop.terminal("pam-host kde-fingerprint alice; sleep infinity", "alice").expect(ENDED)


def test_a_locker_in_a_user_service_gets_no_touch_from_another_console(laptop, alice, start_locker):
    start_locker().close()
    laptop.reader.wait_until_idle()
    locker = run_in_session(laptop, "pam-host kde-fingerprint alice")
    laptop.reader.wait_until_armed()

    other_console = laptop.login()
    laptop.reader.wait_until_idle()
    sudo_by_touch(laptop, other_console)

    other_console.close()
    alice.run("loginctl activate $XDG_SESSION_ID")
    laptop.touch()
    assert SUCCESS in locker.wait().out


def test_a_locker_that_starts_while_the_machine_goes_to_sleep_scans_after_waking(laptop, start_locker):
    scans = laptop.reader.scans
    with laptop.asleep():
        screen = laptop.terminal("pam-host kde-fingerprint alice; sleep infinity", "alice")
        laptop.run("until busctl status org.fingerkey.Service1; do :; done")
        assert laptop.reader.scans == scans
    laptop.touch()
    screen.expect(SUCCESS)


def test_each_other_way_to_unlock_ends_the_call_and_frees_the_reader(laptop, alice, start_locker):
    screen = start_locker()
    set_locked(laptop, False)
    set_locked(laptop, True)
    laptop.touch()
    screen.expect(SUCCESS)

    screen = start_locker()
    set_locked(laptop, False)
    screen.expect(ENDED)

    screen = start_locker()
    alice.run("loginctl unlock-session")
    screen.expect(ENDED)

    screen = start_locker()
    beside = laptop.terminal("pam-host kde alice; sleep infinity", "alice")
    beside.expect("Password: ")
    beside.type(PASSWORD)
    screen.expect(ENDED)
    sudo_by_touch(laptop, alice)
