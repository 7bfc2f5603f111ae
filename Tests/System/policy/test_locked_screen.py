"""The touch that is meant for the lock screen opens nothing else."""

import pytest
from pam_support import PASSWORD, install, start_sudo
from steps import (GET, SUDO_PROMPT, finish_sudo_by_password, get_token, refusal, refused_without_a_scan, set_locked,
                   store_token, sudo_by_password, sudo_by_touch)

LOCKED = "The screen is locked"


@pytest.fixture
def locker(laptop, alice):
    """Starts a locker's finger-only stack."""
    install(laptop, "pam-host")
    laptop.write("/etc/pam.d/kde-fingerprint", "auth required pam_fingerkey.so\n")
    return lambda: laptop.terminal("pam-host kde-fingerprint alice; sleep infinity", "alice")


def test_locking_ends_sudos_scan_and_an_apps(laptop, alice):
    store_token(laptop, b"secret")
    start_sudo(laptop, alice)
    set_locked(laptop, True)
    alice.expect(LOCKED)
    laptop.reader.wait_until_idle()
    finish_sudo_by_password(alice)

    set_locked(laptop, False)
    job = laptop.start(f"{GET} --json", "alice")
    laptop.reader.wait_until_armed()
    set_locked(laptop, True)
    assert refusal(job.wait()) == (4, "not-local")


def test_behind_the_lock_only_the_locker_scans(laptop, alice, locker):
    store_token(laptop, b"secret")
    set_locked(laptop, True)
    scans = laptop.reader.scans
    assert LOCKED in sudo_by_password(alice)
    assert refused_without_a_scan(laptop, GET) == (4, "not-local")
    assert laptop.reader.scans == scans
    screen = locker()
    laptop.touch()
    screen.expect("result: success")
    set_locked(laptop, False)
    assert get_token(laptop) == b"secret"


def test_a_locker_that_sets_no_hint_takes_the_reader_from_sudo(laptop, alice, locker):
    start_sudo(laptop, alice)
    screen = locker()
    alice.expect("The lock screen took the reader")
    screen.expect("info: ")
    laptop.touch()
    screen.expect("result: success")
    alice.expect(SUDO_PROMPT)
    finish_sudo_by_password(alice)


def test_a_console_login_does_not_take_the_reader_from_sudo(laptop, alice):
    start_sudo(laptop, alice)
    laptop.start_login().expect("sudo is using the reader")
    laptop.touch()
    assert alice.finish().status == 0


def test_with_logind_frozen_only_a_locker_gets_a_touch_and_the_password_works(laptop, alice, locker):
    store_token(laptop, b"secret")
    laptop.run("systemctl kill --signal=STOP systemd-logind")
    assert "logind does not say" in laptop.run(GET, "alice", check=False).err
    sudo_by_password(alice)
    screen = locker()
    laptop.touch()
    screen.expect("result: success")
    laptop.run("systemctl kill --signal=CONT systemd-logind")
    sudo_by_touch(laptop, alice)


@pytest.mark.parametrize("as_root", [False, True])
def test_a_graphical_locker_on_the_login_service_is_asked_through_its_conversation(laptop, alice, as_root):
    install(laptop, "pam-host")
    if as_root:
        alice.start("sudo -s")
        laptop.touch()
        alice.finish()
    scans = laptop.reader.scans
    alice.start("pam-host login alice </dev/null")
    assert alice.expect("Password: ") == "question: Password: "
    alice.type(PASSWORD)
    assert alice.finish().status == 0 and laptop.reader.scans == scans

    # A network server may use this service too, so an empty answer is only a wrong password.
    alice.start("pam-host login alice </dev/null")
    alice.expect("question: Password: ")
    alice.type("")
    assert alice.finish().status != 0 and laptop.reader.scans == scans
