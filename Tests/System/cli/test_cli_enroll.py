"""`fingerkey enroll`, through the real fprintd and polkit."""

import pytest
from cli_steps import answer_polkit, enrolled, objects, remove_service
from harness import PASSWORDS
from steps import APP, store_token

ENROLL = "fingerkey enroll --user alice"


def test_a_newcomer_enrolls_in_a_plain_terminal_and_is_offered_enable(laptop):
    alice = laptop.login()
    alice.start("fingerkey enroll")
    answer_polkit(alice)
    assert laptop.reader.finish_enrollment("index") == "enroll-completed"
    assert "5/5\nEnrolled the right index finger.\n" in alice.expect("sign-in on now? [Y/n] ")
    alice.type("")
    alice.expect("Password for alice: ")
    alice.type(PASSWORDS["alice"])
    laptop.touch()
    outcome = alice.finish()
    assert outcome.status == 0 and "Fingerprint sign-in is on." in outcome.output
    assert "`fingerkey setup`" in outcome.output
    assert PASSWORDS["alice"] not in outcome.output
    assert laptop.run("pgrep pkttyagent", check=False).status == 1


def test_enable_with_no_finger_leads_to_enrolling(laptop):
    alice = laptop.login()
    refused = alice.run("fingerkey enable --json")
    assert (refused.status, objects(refused.output)[0]["reason"]) == (4, "not-enrolled")
    alice.start("fingerkey enable")
    alice.expect("Enroll one now? [Y/n] ")
    alice.type("y")
    answer_polkit(alice)
    laptop.reader.finish_enrollment("index")
    assert "right-index  enrolled " in alice.expect("Password for alice: ")
    alice.type(PASSWORDS["alice"])
    laptop.touch()
    assert alice.finish().status == 0


def test_a_swipe_reader_gets_swipe_messages_and_every_hint(laptop):
    job = laptop.start(f"{ENROLL} 'Left Thumb'")
    laptop.touch("thumb")
    for kind in range(4):
        laptop.reader.answer(f"RETRY {kind}")
    laptop.reader.finish_enrollment("thumb")
    result = job.wait()
    assert (result.status, result.out) == (0, "Enrolled the left thumb.\n")
    for words in ["Swipe your left thumb", "1/5  Swipe again.", "could not read", "too short", "not centred", "Lift"]:
        assert words in result.err
    assert "\x1b" not in result.err and "\r" not in result.err
    assert enrolled(laptop) == ["left-thumb"]


def test_a_press_reader_gets_touch_messages(laptop):
    first = laptop.start(f"{ENROLL} --json")
    laptop.reader.wait_until_armed()
    laptop.reader.send("SET_SCAN_TYPE press")
    laptop.reader.finish_enrollment("index")
    assert objects(first.wait().out)[0]["enrolled"] == "right-index-finger"
    second = laptop.start(ENROLL)
    laptop.reader.finish_enrollment("other")
    shown = second.wait().err
    assert "Touch the reader with your left index finger." in shown and "touch again" in shown
    assert "wipe" not in shown
    assert enrolled(laptop) == ["left-index-finger", "right-index-finger"]


def test_with_no_finger_named_a_print_on_another_reader_is_not_replaced(laptop):
    laptop.use_readers("plain", "chip")
    plain = "--reader 'device for debugging'"
    for turn, words in enumerate(["--reader storage right-index", f"{plain} left-thumb", f"{plain} left-ring", ""]):
        job = laptop.start(f"{ENROLL} --yes --json {words}")
        laptop.reader.finish_enrollment(f"finger{turn}")
        assert objects(job.wait().out)[0]["replaced"] is False


def test_a_print_is_replaced_only_after_a_yes(laptop):
    laptop.enroll()
    unasked = laptop.run(f"{ENROLL} right-index", check=False)
    assert unasked.status == 2 and "--replace" in unasked.err
    alice = laptop.login()
    for answer in ["", "n"]:
        alice.start("fingerkey enroll right-index")
        assert "deleted before the first touch" in alice.expect("Replace it? [y/N] ")
        alice.type(answer)
        assert alice.finish().status == 130
    assert laptop.reader.scans == 1 and enrolled(laptop) == ["right-index-finger"]

    alice.start("fingerkey enroll right-index --json")
    alice.expect("Replace it? [y/N] ")
    alice.type("y")
    answer_polkit(alice)
    laptop.reader.finish_enrollment("new")
    assert '"replaced":true' in alice.finish().output
    alice.start("fingerkey verify --direct")
    assert laptop.touch("new") == "verify-match"


def test_ctrl_c_during_a_replacement_frees_the_reader_and_reports_the_deleted_print(laptop):
    laptop.enroll()
    alice = laptop.login()
    alice.start("fingerkey enroll right-index --replace")
    answer_polkit(alice)
    laptop.touch("new")
    alice.send("\x03")
    outcome = alice.finish()
    assert outcome.status == 130 and "The old print is gone" in outcome.output
    assert enrolled(laptop) == []
    laptop.reader.wait_until_idle()
    laptop.enroll()


def test_ctrl_c_at_polkits_prompt_restores_the_terminal_and_keeps_the_old_print(laptop):
    laptop.enroll()
    alice = laptop.login()
    alice.start("sh -c 'trap : INT; fingerkey enroll right-index --replace; echo status $?; stty -a'")
    alice.expect("Password: ")
    alice.send("\x03")
    shown = alice.finish().output
    assert "status 130" in shown and " echo " in shown and "is gone" not in shown
    assert enrolled(laptop) == ["right-index-finger"]
    assert laptop.run("pgrep pkttyagent", check=False).status == 1
    laptop.enroll(name="left-thumb", finger="thumb")


def test_a_finger_that_is_enrolled_under_another_name_is_a_duplicate(laptop):
    laptop.use_readers("chip")
    laptop.enroll()
    job = laptop.start(f"{ENROLL} left-thumb --json")
    assert laptop.reader.finish_enrollment("index") == "enroll-duplicate"
    [refusal] = objects(job.wait().out)
    assert (job.wait().status, refusal["reason"]) == (1, "duplicate") and "another name" in refusal["message"]
    assert enrolled(laptop) == ["right-index-finger"]


@pytest.mark.parametrize("fault, status, reason, advice", [
    ("ERROR 8", 1, "reader-full", "delete one"), ("ERROR 5", 4, "reader-error", "plug it in"),
])
def test_a_full_chip_and_a_lost_reader_each_get_their_cause(laptop, fault, status, reason, advice):
    job = laptop.start(f"{ENROLL} --json")
    laptop.touch()
    laptop.reader.answer(fault)
    [refusal] = objects(job.wait().out)
    assert (job.wait().status, refusal["reason"]) == (status, reason) and advice in refusal["message"]


def test_a_missing_reader_and_a_missing_fprintd_get_different_messages(laptop):
    laptop.use_readers()
    result = laptop.run(ENROLL, check=False)
    assert result.status == 4 and "No fingerprint reader was found" in result.err
    remove_service(laptop, "net.reactivated.Fprint", "fprintd")
    result = laptop.run(ENROLL, check=False)
    assert result.status == 4 and "fprintd is not installed" in result.err


def test_a_missing_permission_is_named(laptop):
    remote = laptop.ssh().run("fingerkey enroll")
    assert remote.status == 5 and "local, active session" in remote.output
    alice = laptop.login()
    alice.start("fingerkey enroll")
    answer_polkit(alice, "wrong")
    outcome = alice.finish()
    assert outcome.status == 5 and "polkit did not allow it" in outcome.output
    assert laptop.reader.scans == 0


def test_an_unknown_user_gets_no_print(laptop):
    result = laptop.run("fingerkey enroll --user alcie", check=False)
    assert result.status == 2 and 'no user "alcie"' in result.err
    assert laptop.reader.scans == 0


def test_enroll_says_what_it_will_revoke_and_enable_marks_the_new_finger(laptop, alice):
    store_token(laptop, b"secret")
    alice.start("fingerkey enroll left-thumb")
    warning = alice.expect("Go on? [y/N] ")
    assert "fingerprint sign-in" in warning and f"the token of {APP}" in warning
    alice.type("n")
    assert alice.finish().status == 130
    assert objects(alice.run("fingerkey --json").output)[0]["sign_in"] == "on"

    alice.start("fingerkey enroll left-thumb --yes")
    answer_polkit(alice)
    laptop.reader.finish_enrollment("thumb")
    assert "fingerkey enable" in alice.finish().output.splitlines()[-1]
    alice.start("fingerkey enable")
    marked = [line.split()[0] for line in alice.expect("Password for alice: ").splitlines() if "NEW" in line]
    assert marked == ["left-thumb"]


def test_a_finger_that_is_added_after_enable_has_shown_the_list_is_not_trusted(laptop):
    laptop.enroll()
    alice = laptop.login()
    alice.start("fingerkey enable")
    alice.expect("Password for alice: ")
    laptop.enroll(name="left-thumb", finger="index")
    alice.type(PASSWORDS["alice"])
    assert alice.finish().status == 3
    assert objects(alice.run("fingerkey --json").output)[0]["sign_in"] == "off"
