"""When fprintd or polkitd is frozen, each command ends by itself and names it, and the password does not wait."""

import pytest
from cli_steps import answer_polkit
from harness import PASSWORDS
from pam_support import FINGER_FIRST, install, start_sudo
from steps import (APP, GET, doctor_problems, finish_sudo_by_password, status, store_token, sudo_by_password,
                   sudo_by_touch)

COMMANDS = ["status", "list", "enroll left-thumb --yes", "delete --all --yes", "verify --direct", "verify", "enable",
            f"token get {APP}"]
# A freeze that is not detected costs 15 s or more. `make bench` measures how long detection takes.
LIMIT = "timeout 12"


@pytest.mark.parametrize("unit, named, other", [("fprintd", "fprintd", "polkit"), ("polkit", "polkitd", "fprintd")])
def test_every_command_ends_and_names_the_frozen_program(laptop, alice, unit, named, other):
    store_token(laptop, b"secret")
    laptop.run(f"systemctl kill --signal=STOP {unit}")
    jobs = [laptop.start(f"{LIMIT} fingerkey {command}", "alice", PASSWORDS["alice"].encode())
            for command in COMMANDS if command != "verify"]
    results = [job.wait() for job in jobs] + [laptop.run(f"{LIMIT} fingerkey verify", "alice", check=False)]
    for result in results:
        said = result.out + result.err
        assert f"{named} is running but does not answer" in said and other not in said
    assert [result.status for result in results] == [0] + [4] * (len(COMMANDS) - 1)
    assert list(doctor_problems(laptop)) == [f"{unit}-frozen"]
    sudo_by_password(alice)
    laptop.run(f"systemctl kill --signal=CONT {unit}")
    sudo_by_touch(laptop, alice)


@pytest.mark.parametrize("unit", ["fprintd", "polkit"])
def test_a_host_that_asks_for_the_password_after_the_scan_asks_at_the_first_sign_of_a_freeze(laptop, alice, unit):
    install(laptop, "pam-host")
    laptop.configure(FINGER_FIRST)
    laptop.run(f"systemctl kill --signal=STOP {unit}")
    alice.start("pam-host polkit-1 alice")
    # The freeze itself would be named later, and the end of the scan later still.
    assert "slow to get ready" in alice.expect("question: Password: ")
    alice.type(PASSWORDS["alice"])
    assert alice.finish().status == 0


def test_an_fprintd_that_cannot_start_because_of_polkitd_is_not_named_as_the_cause(laptop, alice):
    laptop.run("systemctl stop fprintd; systemctl kill --signal=STOP polkit")
    assert "polkitd is running but" in laptop.run(f"{LIMIT} fingerkey list", "alice", check=False).err


def test_a_freeze_during_a_scan_ends_it_with_no_miss(laptop, alice):
    laptop.configure("timeout = 2min")
    start_sudo(laptop, alice)
    laptop.run("systemctl kill --signal=STOP fprintd")
    alice.expect("fprintd is running but does not answer")
    finish_sudo_by_password(alice)
    laptop.run("systemctl kill --signal=CONT fprintd")
    assert status(laptop)["misses"] == 0


def test_a_scan_that_is_under_way_does_not_need_polkitd(laptop, alice):
    store_token(laptop, b"secret")
    job = laptop.start(GET, "alice")
    laptop.reader.wait_until_armed()
    laptop.run("sleep 1; systemctl kill --signal=STOP polkit; sleep 5")
    laptop.touch()
    assert job.wait().stdout == b"secret"


def test_a_person_who_takes_their_time_at_polkits_prompt_is_not_reported_as_a_freeze(laptop):
    alice = laptop.login()
    alice.start("fingerkey enroll --yes")
    laptop.run("until pgrep -f polkit-agent-helpe[r]; do sleep 0.1; done; sleep 6")
    answer_polkit(alice)
    assert laptop.reader.finish_enrollment("index") == "enroll-completed"
    assert alice.finish().status == 0
