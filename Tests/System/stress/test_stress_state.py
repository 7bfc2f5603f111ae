"""A disk, a database, a host key or a bus that fails, and the recovery that docs/troubleshooting.md gives."""

import json
import shlex

import pytest
from harness import PASSWORDS
from pam_support import install, start_sudo
from steps import (
    APP, finish_sudo_by_password, get_token, refusal, refused_without_a_scan, store_token, sudo_by_password,
    sudo_by_touch,
)
from stress_support import attend, misses

STATE = "/var/lib/fingerkey"
GET = f"fingerkey token get {APP}"
FILL = f"! cat /dev/zero >>{STATE}/filler"
STOP = "systemctl stop fingerkeyd"


def sql(statement):
    program = f"import sqlite3; sqlite3.connect('{STATE}/state.db').executescript({statement!r})"
    return f"python3 -c {shlex.quote(program)}"


DISK_FAULTS = {
    "full": (FILL, f"rm {STATE}/filler"),
    "read-only": (f"mount -o remount,ro {STATE}", f"mount -o remount,rw {STATE} && systemctl restart fingerkeyd"),
}
# What is done to the state, and the reason with which the token is then refused.
DAMAGE = {
    "database cut in half": ("truncate -s $(($(stat -c %s state.db) / 2)) state.db", "service-unavailable"),
    "database emptied": ("truncate -s 0 state.db", "not-enabled"),
    "a count that is no number": (sql("UPDATE users SET misses = 'none'"), "service-unavailable"),
    "secret altered": (sql("UPDATE secrets SET box = zeroblob(length(box))"), "key-lost"),
    "account altered": (sql("UPDATE credentials SET account = 'bob' WHERE kind = 'token'"), "key-lost"),
    "host key missing": ("rm host.key", "key-lost"),
    "host key cut short": ("truncate -s 31 host.key", "service-unavailable"),
}


@pytest.fixture
def small_disk(laptop, alice):
    """alice has a token, and the state is on a disk of its own. The service is not running."""
    store_token(laptop, b"secret")
    assert get_token(laptop) == b"secret"
    laptop.run(f"{STOP} && cp -a {STATE} /tmp/state && mount -t tmpfs -o size=2m,mode=700 none {STATE}"
               f" && cp -a /tmp/state/. {STATE}")


def doctor(alice):
    """Its problems by their codes."""
    findings = json.loads(alice.run("fingerkey doctor --json").output)["findings"]
    return {finding["code"]: finding for finding in findings if finding["level"] == "problem"}


@pytest.mark.parametrize("fault", DISK_FAULTS)
def test_a_disk_that_cannot_count_a_miss_gets_no_scan_and_loses_nothing(laptop, alice, small_disk, fault):
    cause, remedy = DISK_FAULTS[fault]
    laptop.run(cause)
    scans = laptop.reader.scans
    assert refused_without_a_scan(laptop, GET) == (4, "service-unavailable")
    assert "database cannot be used" in sudo_by_password(alice)
    assert "service-fault" in doctor(alice)
    assert laptop.reader.scans == scans

    laptop.run(remedy)
    assert get_token(laptop) == b"secret"
    sudo_by_touch(laptop, alice)


@pytest.mark.parametrize("finger, counted", [("index", 0), ("thumb", 1)])
def test_a_disk_that_fills_up_during_a_scan_releases_nothing_and_loses_no_miss(
    laptop, alice, small_disk, finger, counted
):
    job = laptop.start(f"{GET} --json", "alice")
    laptop.reader.wait_until_armed()
    laptop.run(FILL)
    laptop.touch(finger)
    result = job.wait()
    assert refusal(result) == (4, "service-unavailable")
    assert "full" in result.out and "secret" not in result.out
    laptop.run(FILL)  # Closing the database has freed the space of its journal.
    assert refused_without_a_scan(laptop, GET) == (4, "service-unavailable")

    laptop.run(f"rm {STATE}/filler && {STOP}")
    assert misses(laptop) == counted
    assert get_token(laptop) == b"secret"


def test_damaged_state_releases_nothing_and_can_be_recovered(laptop, alice, full_length):
    install(laptop, "attend")
    store_token(laptop, b"secret")
    for name in DAMAGE if full_length else ["database cut in half", "secret altered", "host key missing"]:
        damage, reason = DAMAGE[name]
        assert get_token(laptop) == b"secret"
        laptop.run(f"{STOP} && cd {STATE} && {damage}")
        result = attend(laptop, f"{GET} --json")
        assert result.status != 0 and "secret_base64" not in result.out, name
        assert json.loads(result.out.splitlines()[-1])["reason"] == reason, name
        sudo_by_password(alice)

        if reason == "service-unavailable":
            laptop.run(doctor(alice)["damaged-state"]["fix"].split("`")[1])
        assert attend(laptop, "fingerkey enable --yes", stdin=PASSWORDS["alice"] + "\n").status == 0, name
        laptop.reader.wait_until_idle()
        sudo_by_touch(laptop, alice)
        store_token(laptop, b"secret")


def test_a_restart_of_the_bus_leaves_the_password_and_the_next_prompt(laptop, alice):
    install(laptop, "attend")
    store_token(laptop, b"secret")
    root = laptop.terminal("exec bash")
    root.finish()
    start_sudo(laptop, alice)
    assert root.run("systemctl restart dbus").status == 0
    alice.expect("use your password")
    finish_sudo_by_password(alice)

    assert misses(laptop) == 0
    laptop.run("systemctl restart systemd-logind")  # It does not always come back to the new bus by itself.
    assert attend(laptop, GET).out == "secret"
