"""Whatever happens to the reader, the password comes at once, no miss is counted, and the finger comes back."""

import pytest
from harness import PASSWORDS
from steps import (SUDO_PROMPT, enable, finish_sudo_by_password, refusal, refused_without_a_scan, status,
                   sudo_by_password, sudo_by_touch)


def fall_back(laptop, alice, words, scans):
    """The prompt says why, with no miss and no second scan, and takes the password."""
    alice.expect(words)
    alice.expect(SUDO_PROMPT)
    assert status(laptop)["misses"] == 0
    finish_sudo_by_password(alice)
    assert laptop.reader.scans == scans


def start_scan(laptop, alice):
    alice.start("sudo id -un")
    laptop.reader.wait_until_armed()
    return laptop.reader.scans


def test_a_closed_lid_gives_the_password_unless_the_reader_is_docked(laptop, alice):
    laptop.set_lid(closed=True)
    scans = laptop.reader.scans
    assert "The lid is closed" in sudo_by_password(alice)
    assert laptop.reader.scans == scans
    laptop.configure("docked-readers = some other reader")
    assert refused_without_a_scan(laptop, "fingerkey verify") == (4, "lid-closed")
    laptop.configure("docked-readers = some other reader, Virtual device")
    sudo_by_touch(laptop, alice)


@pytest.mark.parametrize("preference", ["", "reader = storage"])
def test_of_two_readers_the_one_with_the_prints_is_used(laptop, alice, preference):
    laptop.use_readers("plain", "chip")
    laptop.configure(preference)
    alice.start("sudo id -un")
    assert laptop.reader.touch("index", "plain") == "verify-match"
    assert alice.finish().status == 0


def test_of_two_readers_with_prints_the_preferred_one_is_used(laptop, alice):
    laptop.use_readers("plain", "chip")
    job = laptop.start("fingerkey enroll right-index --reader storage --user alice --yes")
    assert laptop.reader.finish_enrollment("index") == "enroll-completed"
    job.wait()
    enable(laptop)
    for words, reader in [("storage", "chip"), ("device for", "plain")]:
        laptop.configure(f"reader = {words}")
        alice.start("sudo id -un")
        assert laptop.reader.touch("index", reader) == "verify-match"
        assert alice.finish().status == 0


def test_a_reader_that_tests_only_one_finger_has_it_named(laptop, alice):
    laptop.enroll(name="left-thumb", finger="index")
    enable(laptop)
    alice.start("sudo id -un")
    hint = alice.expect(SUDO_PROMPT)
    assert "right index finger" in hint or "left thumb" in hint
    laptop.touch()
    assert alice.finish().status == 0


def test_sleep_during_a_prompt_does_not_leave_the_reader_stuck(laptop, alice):
    scans = start_scan(laptop, alice)
    with laptop.asleep():
        alice.expect("went to sleep")
    fall_back(laptop, alice, "", scans)
    sudo_by_touch(laptop, alice)


@pytest.mark.parametrize("command", ["kill --signal=KILL", "restart"])
def test_losing_fprintd_during_a_prompt(laptop, alice, command):
    scans = start_scan(laptop, alice)
    laptop.run(f"systemctl {command} fprintd")
    fall_back(laptop, alice, "use your password", scans)
    sudo_by_touch(laptop, alice)


def test_a_reader_unplugged_during_a_prompt_and_plugged_in_again(laptop, alice):
    scans = start_scan(laptop, alice)
    laptop.reader.send("UNPLUG")
    fall_back(laptop, alice, "use your password", scans)
    assert "No fingerprint reader was found" in sudo_by_password(alice)
    laptop.use_readers("plain")
    sudo_by_touch(laptop, alice)


@pytest.mark.parametrize("fault", ["ERROR 257", "ERROR 5"], ids=["too hot", "protocol error"])
def test_a_reader_fault_is_not_retried(laptop, alice, fault):
    scans = start_scan(laptop, alice)
    laptop.reader.answer(fault)
    fall_back(laptop, alice, "use your password", scans)
    sudo_by_touch(laptop, alice)


def test_bad_scans_do_not_count_as_misses(laptop, alice):
    start_scan(laptop, alice)
    for _ in range(4):
        laptop.reader.answer("RETRY 2")
        alice.expect("not centred")
    assert status(laptop)["misses"] == 0
    laptop.touch()
    assert alice.finish().status == 0


def test_a_second_prompt_is_told_who_holds_the_reader_and_takes_the_password(laptop, alice):
    first = laptop.start("fingerkey verify --json", "alice")
    laptop.reader.wait_until_armed()
    assert "fingerkey is using the reader" in sudo_by_password(alice)
    laptop.touch()
    assert first.wait().status == 0
    sudo_by_touch(laptop, alice)


def test_a_reader_that_another_program_has_claimed_is_busy(laptop, alice):
    other = laptop.start("fprintd-verify alice")
    laptop.reader.wait_until_armed()
    assert refusal(laptop.run("fingerkey verify --json", "alice", check=False)) == (4, "busy")
    laptop.touch()
    other.wait()
    sudo_by_touch(laptop, alice)


def test_fprintd_starts_beside_the_service_and_only_for_a_user_with_sign_in_on(laptop, alice):
    laptop.run("systemctl stop fprintd; systemctl mask --runtime --now fingerkeyd")
    sudo_by_password(alice)
    laptop.run("until systemctl is-active fprintd; do sleep 0.1; done; systemctl unmask --runtime fingerkeyd")
    laptop.run("fingerkey disable", "alice", PASSWORDS["alice"].encode())
    laptop.run("systemctl stop fprintd fingerkeyd")
    sudo_by_password(alice)
    assert laptop.run("systemctl is-active fprintd", check=False).out == "inactive\n"
