"""Passkeys in the settings window and the commands, and the prompt's password field beside other requests."""

import json

from cli_steps import objects
from desktop_support import GIVE_PASSWORD, Desktop, press
from pam_support import PASSWORD, miss_three_times
from passkey_support import SITE, Status, listed, wait_for_device, wait_for_no_device
from steps import refusal, run_with_touch, status

SWITCH = "Passkeys for Websites"
ASKS_FOR_PASSWORD = "see:Account password"
SEARCH = "tab:Search by site or account"


def remove(account):
    return [*press(f"Remove the passkey of {account} at {SITE}"), "see:There is no other copy", *press("Remove")]


def doctor_codes(laptop):
    report = json.loads(laptop.start("fingerkey doctor --json", "alice").wait().out)
    return [finding["code"] for finding in report["findings"] if finding["code"].startswith("passkeys")]


def test_the_window_switches_finds_and_erases_passkeys(passkeys):
    laptop, prompt = passkeys.laptop, passkeys.prompt
    accounts = ["<b>ann", "ben", "cem", "dee"] + [f"user{number}" for number in range(7)]
    for account in accounts:
        passkeys.client.with_touch("create", SITE, account)
    settings = passkeys.desktop.open_settings()
    settings.do(f"see:Passkey created for {SITE}", "see:keep another way", "see:1 more; search")

    settings.do(*press(SWITCH))
    wait_for_no_device(laptop)
    settings.do(SEARCH, "type:ANN", "gone:user1", *remove("<b>ann"))
    prompt.do("see:Delete Passkeys", "see:tries left")
    laptop.touch()
    settings.do("see:No passkey matches", SEARCH, "key:ctrl+a", "key:BackSpace", *remove("ben"))
    prompt.do("see:tries left", *press("Use Password Instead"), ASKS_FOR_PASSWORD, *GIVE_PASSWORD)
    settings.do("gone:passkey of ben")
    settings.do(*remove("dee"))
    prompt.do("see:tries left")
    miss_three_times(laptop)
    settings.do("see:too many misses", "see:Erase This Passkey?", *GIVE_PASSWORD, "gone:passkey of dee")

    # Without the system prompt there is no touch, so the window asks for the password itself.
    prompt.kill()
    scans = laptop.reader.scans
    settings.do(*remove("cem"), "see:prompt on the screen", "see:Erase This Passkey?", ASKS_FOR_PASSWORD)
    settings.do("type:wrong", "key:Return", "see:is not the account", *GIVE_PASSWORD, "gone:passkey of cem")
    assert laptop.reader.scans == scans
    assert listed(laptop) == [(SITE, account) for account in accounts[4:]]

    settings.do(*press(SWITCH))
    wait_for_device(laptop)


def test_the_window_says_that_the_package_is_missing(laptop, alice):
    # A staged build has every package's files.
    laptop.run("rm -f /usr/share/dbus-1/system-services/org.fingerkey.Passkeys1.service && systemctl reload dbus")
    settings = Desktop(laptop, alice).open_settings()
    settings.do(*press(SWITCH), "see:Passkeys Are Still Off", "see:need the package fingerkey-passkeys")
    assert not status(laptop)["passkeys_enabled"]


def test_the_commands_explain_passkeys_and_erase_none_by_mistake(passkeys):
    laptop = passkeys.laptop
    for account in ["ann", "ben"]:
        passkeys.client.with_touch("create", SITE, account)
    created = objects(laptop.run("fingerkey log --json", "alice").out)[-1]
    assert created["site"] == SITE and "wants to create a passkey" in created["request"]

    for arguments, expected, text in [
        ("exmaple.org --yes", (4, "not-enabled"), f"did you mean {SITE}?"),
        (f"{SITE} bem --yes", (4, "not-enabled"), 'did you mean \\"ben\\"?'),
        (SITE, (2, "invalid"), "--yes"),
        ("--all --yes --password", (5, "wrong-password"), "password"),
    ]:
        result = laptop.start(f"fingerkey passkey delete {arguments} --json", "alice", b"wrong").wait()
        assert refusal(result) == expected and text in result.out
    passkeys.shell.start(f"fingerkey passkey delete {SITE}")
    for text in ["erases 2 passkeys", "ben", "ann", "[y/N]"]:
        passkeys.shell.expect(text)
    passkeys.shell.type("n")
    assert passkeys.shell.finish().status == 130
    assert len(listed(laptop)) == 2

    laptop.enroll(name="left-thumb", finger="thumb")
    assert status(laptop)["suspended"] == 2
    assert "fingerkey trust" in laptop.run("fingerkey passkey list", "alice").err
    result = laptop.start("fingerkey passkey delete --all --yes", "alice").wait()
    assert result.status == 3 and "--password" in result.err
    assert "2 passkeys" in run_with_touch(laptop, "fingerkey trust", PASSWORD.encode()).err
    assert status(laptop)["suspended"] == 0

    assert doctor_codes(laptop) == ["passkeys"]
    passkeys.prompt.kill()
    laptop.run("systemctl stop fingerkey-passkeys")
    assert doctor_codes(laptop) == ["passkeys-down", "passkeys-no-prompt"]
    laptop.run("fingerkey passkey disable", "alice")
    assert doctor_codes(laptop) == []
    assert "Passkeys are off" in laptop.run("fingerkey passkey list", "alice").err
    laptop.run("fingerkey passkey delete --all --yes --password", "alice", PASSWORD.encode())
    assert listed(laptop) == []


def test_the_password_field_gives_way_to_a_scan_and_keeps_a_half_typed_password(passkeys):
    laptop, client, prompt = passkeys.laptop, passkeys.client, passkeys.prompt
    choose_password = ["see:tries left", *press("Use Password Instead"), ASKS_FOR_PASSWORD]
    client.start_scan("create", SITE)
    prompt.do(*choose_password)
    verification = laptop.start("fingerkey verify", "alice")
    prompt.do("see:Fingerprint Required", f"gone:{SITE}")
    assert client.status() == Status.NOT_ALLOWED
    laptop.touch()
    assert verification.wait().status == 0

    client.start_scan("create", SITE)
    prompt.do(*choose_password, "type:half")
    laptop.run("systemctl kill --signal=KILL fingerkeyd")
    prompt.do("see:The request has ended", "type: and the rest", ASKS_FOR_PASSWORD, "key:Return", f"gone:{SITE}")
    assert client.status() == Status.NOT_ALLOWED
    assert listed(laptop) == []
