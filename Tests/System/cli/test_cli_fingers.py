"""`readers`, `list`, `delete` and `verify`."""

import pytest
from cli_steps import answer_polkit, enrolled, objects, remove_service, start_direct_scan
from pam_support import HINT

PLAIN = "Virtual device for debugging"
CHIP = "Virtual device with storage and identification for debugging"


def enroll_on(laptop, reader, name, finger):
    job = laptop.start(f"fingerkey enroll {name} --user alice --reader '{reader}'")
    laptop.reader.finish_enrollment(finger)
    assert job.wait().status == 0


def test_the_direct_commands_work_without_the_service(laptop):
    remove_service(laptop, "org.fingerkey.Service1", "fingerkeyd")
    alice = laptop.login()
    assert alice.run("fingerkey readers").output.splitlines()[1].split("  ") == [PLAIN, "swipe"]
    assert "No finger is enrolled" in alice.run("fingerkey list").output
    alice.start("fingerkey enroll")
    answer_polkit(alice)
    laptop.reader.finish_enrollment("index")
    assert alice.finish().status == 0
    assert alice.run("fingerkey list").output.splitlines()[1].split("  ") == ["right-index", PLAIN]
    alice.start("fingerkey verify --direct")
    alice.expect(HINT)
    laptop.touch()
    assert alice.finish().status == 0
    assert alice.run("fingerkey verify").status == 4
    laptop.enroll(name="left-thumb", finger="thumb")
    alice.start("fingerkey delete right index left-thumb")
    answer_polkit(alice)
    assert alice.finish().status == 0
    assert enrolled(laptop) == []


def test_watching_reports_a_reader_that_goes_and_comes_back(laptop):
    alice = laptop.login()
    alice.start("fingerkey readers --watch")
    alice.expect(f"present: {PLAIN} (swipe)")
    laptop.use_readers("chip")
    alice.expect(f"removed: {PLAIN}")
    alice.expect(f"added: {CHIP}")
    job = laptop.start("fingerkey enroll --user alice")
    laptop.reader.wait_until_armed()
    laptop.reader.send("UNPLUG")
    laptop.run(f"systemctl kill --kill-whom=main --signal=INT {job.unit}")
    alice.expect(f"removed: {CHIP}")
    alice.send("\x03")
    assert alice.finish().status == 130


def test_with_two_readers_list_and_delete_cover_both_and_verify_takes_the_one_with_prints(laptop):
    laptop.use_readers("plain", "chip")
    assert {entry["reader"] for entry in objects(laptop.run("fingerkey readers --json").out)} == {PLAIN, CHIP}
    for reader, other in [(PLAIN, CHIP), (CHIP, PLAIN)]:
        enroll_on(laptop, reader, "right-index", "index")
        job = start_direct_scan(laptop, "--user alice")
        laptop.touch()
        assert job.wait().status == 0 and f"Using {reader};" in job.wait().err
        enroll_on(laptop, other, "right-index", "index")
        listed = objects(laptop.run("fingerkey list --user alice --json").out)
        assert sorted(entry["reader"] for entry in listed) == [PLAIN, CHIP]
        assert len(objects(laptop.run("fingerkey delete right-index --user alice --json").out)) == 2
        assert enrolled(laptop) == []


def test_a_further_finger_goes_to_the_reader_that_has_prints(laptop):
    laptop.use_readers("plain", "chip")
    for wanted, reader in [("STORAGE", CHIP), ("device for", PLAIN)]:
        enroll_on(laptop, wanted, "right-index", "index")
        job = laptop.start("fingerkey enroll left-thumb --user alice --json")
        laptop.reader.finish_enrollment("thumb")
        assert objects(job.wait().out)[0]["reader"] == reader
        laptop.run("fingerkey delete --all --yes --user alice")
    unknown = laptop.run("fingerkey list --reader goodix", check=False)
    assert unknown.status == 4 and "fingerkey readers" in unknown.err


def test_delete_takes_only_the_named_fingers_and_none_if_one_is_not_enrolled(laptop):
    laptop.enroll()
    laptop.enroll(name="left-thumb", finger="thumb")
    result = laptop.run("fingerkey delete left-thumb left-ring --user alice", check=False)
    assert result.status == 4 and "left ring finger is not enrolled" in result.err
    assert len(enrolled(laptop)) == 2
    assert laptop.run("fingerkey delete left-thumb --user alice").out == f"Deleted the left thumb from {PLAIN}.\n"
    assert enrolled(laptop) == ["right-index-finger"]


def test_deleting_all_with_no_terminal_needs_yes(laptop):
    laptop.enroll()
    result = laptop.run("fingerkey delete --all --user alice", stdin=b"y\n", check=False)
    assert result.status == 2 and "--yes" in result.err
    assert enrolled(laptop) == ["right-index-finger"]
    laptop.run("fingerkey delete --all --user alice --yes")
    assert enrolled(laptop) == []


def test_delete_says_what_it_will_revoke_even_if_standard_error_is_redirected(laptop, alice):
    alice.start("fingerkey delete right-index 2>/dev/null")
    assert "fingerprint sign-in" in alice.expect("Delete right-index? [y/N] ")
    alice.send("\x04")
    assert alice.finish().status == 130
    assert enrolled(laptop) == ["right-index-finger"]
    alice.start("fingerkey delete right-index --yes")
    answer_polkit(alice)
    assert alice.finish().output.endswith("Next: Run `fingerkey enroll` to add a finger.\n")


def test_an_administrator_tests_another_users_finger_after_polkit_has_asked(laptop):
    laptop.enroll("bob")
    alice = laptop.login()
    alice.start("fingerkey verify --direct --user bob")
    answer_polkit(alice)
    alice.expect(HINT)
    laptop.touch()
    assert alice.finish().status == 0


def test_a_direct_scan_gives_hints_and_distinguishes_a_miss_from_a_time_out(laptop):
    command = "fingerkey verify --direct --user alice --json"
    assert objects(laptop.run(command, check=False).out)[0]["reason"] == "not-enrolled"
    laptop.enroll()
    job = laptop.start(command)
    laptop.reader.answer("RETRY 1")
    laptop.touch("thumb")
    result = job.wait()
    assert (result.status, objects(result.out)[0]["reason"]) == (1, "no-match")
    assert "Swipe your right index finger" in result.err and "too short" in result.err
    late = laptop.run(command + " --timeout 1", check=False)
    assert (late.status, objects(late.out)[0]["reason"]) == (4, "timed-out")


def test_verify_counts_misses_and_a_direct_scan_does_not(laptop, alice):
    for options, status, misses in [("--direct", 1, 0), ("--attempts 1", 3, 1)]:
        alice.start(f"fingerkey verify {options}")
        laptop.touch("thumb")
        assert alice.finish().status == status
        assert objects(alice.run("fingerkey --json").output)[0]["misses"] == misses
    alice.start("fingerkey verify --reason 'Open the safe'")
    laptop.touch()
    outcome = alice.finish()
    assert outcome.status == 0 and "Open the safe" in outcome.output


@pytest.mark.parametrize("options", ["", "--direct"])
def test_ctrl_c_ends_a_scan_and_frees_the_reader(laptop, alice, options):
    alice.start(f"fingerkey verify {options}")
    laptop.reader.wait_until_armed()
    alice.send("\x03")
    assert alice.finish().status == 130
    laptop.reader.wait_until_idle()
    assert objects(alice.run("fingerkey --json").output)[0]["misses"] == 0
    alice.start("fingerkey verify --direct")
    assert laptop.touch() == "verify-match"


def test_another_signal_cancels_with_its_own_exit_code(laptop):
    laptop.enroll()
    job = laptop.start("fingerkey verify --direct --user alice --json")
    laptop.reader.wait_until_armed()
    laptop.run(f"systemctl kill --signal=TERM {job.unit}")
    assert (job.wait().status, objects(job.wait().out)[0]["reason"]) == (143, "cancelled")
