"""What our dialog shows for a passkey, and the account password in it."""

from desktop_support import GIVE_PASSWORD, press
from pam_support import miss_three_times
from passkey_support import SITE, Status, listed
from stress_support import misses

HOSTILE_ACCOUNT = "<b>ann</b> &amp; _x\x1b[2J\nwants nothing\u202e"
ASKS_FOR_PASSWORD = "see:Account password"


def shown_text(prompt, *steps):
    return " | ".join(node["name"] for node in prompt.read(*steps))


def test_the_dialog_names_the_program_the_site_and_the_account_as_text(passkeys):
    laptop, client, prompt = passkeys.laptop, passkeys.client, passkeys.prompt
    client.start_scan("create", SITE, HOSTILE_ACCOUNT, verification="option", site_name="bank.example")
    shown = shown_text(prompt, "see:wants to create a passkey for", "see:<b>ann</b> &amp; _x")
    assert "python3" in shown and f"at {SITE}." in shown and "only on this laptop" in shown
    assert "bank.example" not in shown
    assert not any(text in shown for text in ["\x1b", "\nwants nothing", "\u202e"])
    laptop.touch()
    passkey = client.result()
    prompt.do(f"gone:{SITE}")

    for command in ["fingerkey passkey list", "fingerkey log"]:
        printed = laptop.run(command, "alice").out
        assert SITE in printed
        assert not any(text in printed for text in ["\x1b", "\nwants nothing", "\u202e"])

    client.start_scan("sign_in", SITE, [passkey])
    prompt.do(f"see:wants to sign in to {SITE} as", "see:<b>ann</b>")
    laptop.touch()
    assertion, = client.result()
    assert assertion["account"] == "<b>ann</b> &amp; _x\ufffd[2J\ufffdwants nothing\ufffd"

    assert client.status_without_scan("create", "bank.example\n.evil.example") != Status.OK

    client.start_scan("create", "example.net")
    prompt.do("see:wants to create a passkey for example.net", *press("Cancel"), "gone:example.net")
    assert client.status() == Status.OPERATION_DENIED
    laptop.reader.wait_until_idle()
    assert len(listed(laptop)) == 1

    # The service exits when it is idle, and the prompt has to find it again in time.
    laptop.run("systemctl stop fingerkeyd")
    assert client.signs_in(passkey)


def test_the_password_takes_the_place_of_the_touch_and_misses_count(passkeys):
    laptop, client, prompt = passkeys.laptop, passkeys.client, passkeys.prompt
    client.start_scan("create", SITE)
    prompt.do("see:tries left", *press("Use Password Instead"), ASKS_FOR_PASSWORD)
    laptop.reader.wait_until_idle()
    prompt.do(*GIVE_PASSWORD, f"gone:{SITE}")
    passkey = client.result()

    client.start_scan("sign_in", SITE, [passkey])
    laptop.touch("thumb")
    prompt.do("see:2 tries left", *press("Cancel"))
    assert client.status() == Status.OPERATION_DENIED
    assert misses(laptop) == 1
    assert client.signs_in(passkey)
    assert misses(laptop) == 0

    client.start_scan("sign_in", SITE, [passkey])
    miss_three_times(laptop)
    prompt.do(ASKS_FOR_PASSWORD, f"see:{SITE}", "tab:Account password", "type:wrong", "key:Return")
    prompt.do("see:is not the account", *GIVE_PASSWORD, f"gone:{SITE}")
    assertion, = client.result()
    assert assertion["id"] == passkey["id"]

    laptop.run("fingerkey lock", "alice")
    scans = laptop.reader.scans
    client.start("sign_in", SITE, [passkey])
    prompt.do(ASKS_FOR_PASSWORD, "tab:Account password", "type:wrong", "key:Return", "see:is not the account")
    prompt.do("key:Escape", f"gone:{SITE}")
    assert client.status() == Status.OPERATION_DENIED
    assert laptop.reader.scans == scans
