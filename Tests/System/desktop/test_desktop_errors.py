"""Every way in which a step of the two GTK programs can fail. Some faults show only in a release build."""

import pytest
from cli_steps import answer_polkit
from desktop_support import GIVE_PASSWORD, Desktop, Program, press, start_polkit_agent
from pam_support import miss_three_times
from steps import APP, GET, create_key, store_token

NO_SERVICE = "see:service does not answer"
SWITCH = "Fingerprint Sign-In"


def stop_service(laptop):
    laptop.run("systemctl mask --now fingerkeyd")


def test_a_failed_enrollment_shows_its_reason_and_offers_another_try(laptop):
    laptop.use_readers("chip")
    laptop.enroll("bob", finger="bobs")
    settings = Desktop(laptop, laptop.login()).open_settings()
    agent = start_polkit_agent(settings)
    settings.do(*press("Add Finger…"), "see:Choose the finger", *press("Start"))
    answer_polkit(agent, "wrong")
    again = [*press("Try Again"), "see:Choose the finger", *press("Start")]
    settings.do("see:No Finger Was Added", "see:polkit did not allow it", *again)
    answer_polkit(agent)
    laptop.touch("bobs")
    settings.do("see:already enrolled, under another name", *again)
    laptop.reader.answer("ERROR 5")
    settings.do("see:disconnected or is too hot", *again)
    assert laptop.reader.finish_enrollment("index") == "enroll-completed"
    settings.do("gone:No finger is enrolled", "see:Right index finger")


def test_a_finger_that_cannot_be_removed_says_why(laptop, alice):
    settings = Desktop(laptop, alice).open_settings()
    settings.do(*press("Remove the right index finger"), "see:Remove This Finger?")
    laptop.start("fprintd-verify alice")
    laptop.reader.wait_until_armed()
    settings.do(*press("Remove"), "see:Removing Failed", "see:Another program is using")
    settings.do(*press("Try Again"), "see:Remove This Finger?")


def test_turning_sign_in_on_survives_misses_and_a_reader_fault(laptop):
    laptop.enroll()
    settings = Desktop(laptop, laptop.login()).open_settings()
    settings.do(*press(SWITCH), *GIVE_PASSWORD)
    miss_three_times(laptop)
    settings.do("see:Sign-In Is Still Off", "see:too many misses", *press("Close"), "gone:Still Off")
    settings.do(*press(SWITCH), *GIVE_PASSWORD)
    laptop.reader.answer("ERROR 0")
    settings.do("see:Sign-In Is Still Off", "see:The fingerprint reader failed", *press("Close"), "gone:Still Off")
    laptop.configure("enabled = no")
    settings.do(*press(SWITCH), "see:Sign-In Is Still Off", "see:An administrator")


@pytest.mark.parametrize("button", [SWITCH, "Unlock…"])
def test_a_password_step_survives_a_wrong_password_and_the_loss_of_the_service(laptop, alice, button):
    laptop.run("fingerkey lock", "alice")
    settings = Desktop(laptop, alice).open_settings()
    settings.do(*press(button), "tab:Account password", "type:wrong", "key:Return", "see:is not the account password")
    stop_service(laptop)
    settings.do(*GIVE_PASSWORD, "gone:is not the account password", "gone:Checking", NO_SERVICE)


@pytest.mark.parametrize("kind", ["token", "key"])
def test_a_credential_that_cannot_be_removed_says_why(laptop, alice, kind):
    laptop.configure("list-keys = yes")
    store_token(laptop, b"secret")
    create_key(laptop)
    settings = Desktop(laptop, alice).open_settings()
    settings.do(*press(f"Remove the {kind} of {APP}"), "see:will be erased")
    stop_service(laptop)
    settings.do(*press("Remove"), "see:Nothing Was Removed", NO_SERVICE)


def test_the_window_names_a_frozen_or_missing_fprintd_and_a_missing_service(laptop, alice):
    settings = Desktop(laptop, alice).open_settings()
    laptop.run("systemctl kill --signal=STOP fprintd")
    settings.do(*press("Add Finger…"), "see:fprintd is running but", *press("Close"), "gone:Cannot Be Read")
    laptop.run("systemctl mask fprintd; systemctl kill --signal=KILL fprintd; fingerkey lock --user alice")
    settings.do("see:Not available on this device")
    stop_service(laptop)
    settings.kill()
    Program(settings.desktop, "fingerkey-settings").do("see:The Status Cannot Be Read", NO_SERVICE)


def test_the_prompts_password_field_survives_the_loss_of_the_service(laptop, alice):
    store_token(laptop, b"secret")
    prompt = Desktop(laptop, alice).start_prompt()
    laptop.run(f"fingerkey lock; ! {GET}", "alice")
    prompt.do("see:Fingerprint Is Locked")
    stop_service(laptop)
    prompt.do(*GIVE_PASSWORD, NO_SERVICE)
    laptop.run("systemctl unmask fingerkeyd")
    prompt.do(*GIVE_PASSWORD, "gone:Locked")


def test_without_the_system_bus_both_programs_say_so(laptop):
    desktop = Desktop(laptop, laptop.login())
    desktop.shell.run("export DBUS_SYSTEM_BUS_ADDRESS=unix:path=/none")
    Program(desktop, "fingerkey-settings").do("see:The Status Cannot Be Read", NO_SERVICE)
    outcome = desktop.shell.run("fingerkey-prompt")
    assert outcome.status == 1 and "The system bus cannot be reached" in outcome.output
