"""`sudo fingerkey` never acts on root's account while the user thinks that it acts on their own."""

import pytest
from cli_steps import enrolled
from harness import PASSWORDS
from steps import APP, get_token, status, store_token


@pytest.fixture(autouse=True)
def sudo_asks_nothing(laptop):
    laptop.write("/etc/sudoers.d/yes", "alice ALL=(ALL) NOPASSWD: ALL\n", 0o440)


def test_lock_and_disable_act_for_whoever_ran_sudo_and_say_so(laptop, alice):
    assert "Acting for alice" not in alice.run("sudo fingerkey lock --user root").output
    assert not status(laptop)["needs_password"]
    assert "Acting for alice" in alice.run("sudo fingerkey lock").output
    assert status(laptop)["reason"] == "locked-out"
    assert "Acting for alice" in alice.run(f"echo {PASSWORDS['alice']} | sudo fingerkey disable").output
    assert status(laptop)["sign_in"] == "off"


@pytest.mark.parametrize("variable", ["DOAS_USER=alice", "PKEXEC_UID=1000"])
def test_doas_and_pkexec_are_taken_as_sudo_is(laptop, alice, variable):
    assert "Acting for alice" in laptop.run(f"{variable} fingerkey lock").err
    assert status(laptop)["reason"] == "locked-out"


@pytest.mark.parametrize("command", ["enroll", "delete --all"])
def test_a_change_to_the_fingers_stops_and_names_the_right_command(laptop, alice, command):
    laptop.enroll("root", finger="roots")
    scans = laptop.reader.scans
    outcome = alice.run(f"sudo fingerkey {command} --yes")
    assert outcome.status == 2 and f"`fingerkey {command.split()[0]}` without sudo" in outcome.output
    assert laptop.reader.scans == scans
    assert enrolled(laptop) == enrolled(laptop, "root") == ["right-index-finger"]


def test_a_script_under_sudo_does_not_erase_the_users_token(laptop, alice):
    store_token(laptop, b"secret")
    assert alice.run(f"sudo fingerkey token delete {APP}").status == 2
    assert get_token(laptop) == b"secret"
