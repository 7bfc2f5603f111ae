"""fingerkey-settings in real windows, operated by keyboard."""

from cli_steps import answer_polkit
from desktop_support import GIVE_PASSWORD, Desktop, press, start_polkit_agent
from steps import APP, create_key, store_token, sudo_by_touch

SWITCH = "Fingerprint Sign-In"


def switch(settings, *steps):
    """Whether it is on, and whether it can be moved."""
    node, = [node for node in settings.read(*steps) if node["name"] == SWITCH and node["role"] == "switch"]
    return node["checked"], node["enabled"]


def test_the_switch_leads_through_enrolling_to_sign_in_and_turns_it_off_again(laptop):
    alice = laptop.login()
    settings = Desktop(laptop, alice).open_settings()
    agent = start_polkit_agent(settings)
    assert switch(settings, "see:No finger is enrolled") == (False, True)

    settings.do(*press(SWITCH), "see:Choose the finger", *press("Start"))
    answer_polkit(agent)
    laptop.touch()
    settings.do("see:1 of 5")
    laptop.reader.answer("RETRY 2")
    settings.do("see:not centred")
    assert laptop.reader.finish_enrollment("index") == "enroll-completed"

    settings.do("see:Right index finger, added", "tab:Account password", "type:wrong", "key:Return", "see:is not the")
    settings.do(*GIVE_PASSWORD, "see:3 tries left")
    laptop.touch("thumb")
    settings.do("see:2 tries left")
    laptop.touch()
    assert switch(settings, "see:Sign-in turned on", "see:One Step Is Left") == (True, True)
    laptop.run("fingerkey setup --yes")
    alice.send("\x03")
    alice.finish()
    sudo_by_touch(laptop, alice)
    settings.do("see:Finger matched for sudo", "gone:One Step Is Left")

    assert switch(settings, *press(SWITCH), "tab:Account password", "key:Escape", "gone:Turn Off") == (True, True)
    assert switch(settings, *press(SWITCH), *GIVE_PASSWORD, "see:Sign-in turned off") == (False, True)


def test_a_lock_out_and_a_revocation_each_have_a_button_that_fixes_them(laptop, alice):
    desktop = Desktop(laptop, alice)
    prompt = desktop.start_prompt()
    settings = desktop.open_settings()
    laptop.run("fingerkey lock", "alice")
    settings.do("see:Fingerprint Is Locked", *press("Unlock…"), *GIVE_PASSWORD, "gone:Is Locked")
    settings.do("tab:Add Finger…")  # The button that had the focus is gone.

    laptop.enroll(finger="other")
    laptop.run("fingerkey status", "alice", check=False)
    assert switch(settings, "see:The enrolled fingers changed") == (False, True)
    settings.do(*press("Turn On Again…"), "see:(replaced)")
    laptop.enroll(finger="third")
    settings.do(*GIVE_PASSWORD, "see:Sign-In Is Still Off", *press("Close"), "gone:Still Off")

    settings.do(*press("Turn On Again…"), *GIVE_PASSWORD)
    prompt.do("see:/usr/bin/fingerkey-settings", "see:3 tries left")
    settings.do("gone:Account password")
    laptop.touch("third")
    assert switch(settings, "gone:Was Turned Off") == (True, True)


def test_changing_the_fingers_first_says_what_it_revokes(laptop, alice):
    store_token(laptop, b"secret")
    settings = Desktop(laptop, alice).open_settings()
    agent = start_polkit_agent(settings)
    warnings = ["see:Fingerprint sign-in, until", f"see:The token of {APP}"]
    settings.do(*press("Add Finger…"), *warnings, *press("Start"))
    answer_polkit(agent)
    laptop.touch("left")
    settings.do("see:1 of 5", *press("Cancel"), "gone:1 of 5")
    laptop.reader.wait_until_idle()
    assert switch(settings) == (True, True)

    settings.do(*press("Remove the right index finger"), *warnings, *press("Remove"))
    assert switch(settings, "see:No finger is enrolled", "see:Revoked. The enrolled fingers") == (False, True)


def test_apps_are_listed_as_text_and_keys_only_on_request(laptop, alice):
    app = "<i>a&b</i>"
    create_key(laptop)
    settings = Desktop(laptop, alice).open_settings()
    job = laptop.start(f"fingerkey token store '{app}' --account '<u>me'", "alice", b"secret")
    laptop.touch()
    assert job.wait().status == 0
    nodes = settings.read(f"see:Token set up for {app}", "see:<u>me · Last used", "see:Held by the host key")
    assert app in [node["name"] for node in nodes] and APP not in [node["name"] for node in nodes]
    assert all(node["name"] for node in nodes if node["role"] in ["button", "switch"])

    laptop.configure("list-keys = yes")
    settings.do(*press(f"Remove the token of {app}"), *press("Remove"), "see:No app uses your finger")
    settings.do(*press(f"Remove the key of {APP}"), *press("Remove"), "see:No app has a key")
    assert laptop.run("fingerkey token list --json; fingerkey key list --json", "alice").out == ""


def test_the_page_follows_the_reader_and_the_service(laptop):
    laptop.use_readers()
    alice = laptop.login()
    settings = Desktop(laptop, alice).open_settings()
    assert switch(settings, "see:Not available on this device") == (False, False)
    laptop.run("systemctl mask --now fingerkeyd")
    laptop.use_readers("plain")
    assert switch(settings, "see:service does not answer") == (False, False)
    laptop.run("systemctl unmask fingerkeyd")
    assert switch(settings, *press("Try Again"), "see:No finger is enrolled") == (False, True)
