"""fingerkey-prompt in real windows, operated by keyboard."""

import pytest
from cli_steps import type_at_polkits_prompt
from desktop_support import GIVE_PASSWORD, Desktop, press
from pam_support import FINGER_FIRST, PASSWORD, PKEXEC, miss_three_times
from steps import APP, get_token, refusal, store_token

MARKUP = "Open <b>your</b> notes & _more"
BUTTONS = ["Cancel", "Use Password Instead"]
SERVICE_RUNS = "systemctl is-active --quiet fingerkeyd"


@pytest.fixture
def desktop(laptop, alice):
    store_token(laptop, b"secret")
    return Desktop(laptop, alice)


def ask(laptop, options=""):
    return laptop.start(f"timeout 40 fingerkey token get {APP} --reason '{MARKUP}' {options}", "alice")


def test_an_apps_prompt_names_the_program_shows_hints_and_closes_on_a_match(laptop, desktop):
    laptop.run("systemctl stop fingerkeyd")
    prompt = desktop.start_prompt()
    prompt.do("gone:Fingerprint")
    assert laptop.run(SERVICE_RUNS, check=False).status != 0

    job = ask(laptop)
    nodes = prompt.read("see:3 tries left")
    labels = [node["name"] for node in nodes if node["role"] == "label"]
    start = labels.index("Asked by")
    assert labels[start + 1:start + 7] == [
        "fingerkey, run by timeout", "/usr/bin/fingerkey", "/usr/bin/timeout",
        "In its own words", f"“{MARKUP}”", f"Token of {APP}"]
    assert [node["name"] for node in nodes if "button" in node["role"]] == BUTTONS

    laptop.reader.answer("RETRY 1")
    prompt.do("see:too short", "see:3 tries left")
    laptop.touch("thumb")
    focused, = [node for node in prompt.read("see:did not match; 2 tries left", f"tab:{BUTTONS[1]}") if node["focused"]]
    assert "2 tries left" in focused["description"]
    laptop.touch()
    assert job.wait().stdout == b"secret"
    prompt.do("gone:Asked by")


def test_each_way_to_close_it_ends_the_request_and_counts_no_miss(laptop, desktop):
    prompt = desktop.start_prompt()
    for steps, outcome in [
        (press("Use Password Instead"), (4, "password-chosen")), (press("Cancel"), (130, "cancelled")),
        (["tab:Cancel", "key:Escape"], (130, "cancelled")),
    ]:
        job = ask(laptop, "--json")
        prompt.do("see:3 tries left", *steps, "gone:Asked by")
        assert refusal(job.wait()) == outcome

    job = ask(laptop, "--json")
    prompt.do("see:3 tries left")
    laptop.run("systemctl kill --signal=KILL fingerkeyd")
    assert refusal(job.wait()) == (4, "service-unavailable")
    prompt.do("gone:Asked by")
    ask(laptop)
    prompt.do("see:3 tries left")


def test_the_account_password_lifts_a_pause_and_a_lock_out(laptop, desktop):
    prompt = desktop.start_prompt()
    job = ask(laptop, "--json")
    miss_three_times(laptop)
    assert refusal(job.wait()) == (3, "too-many-attempts")
    prompt.do("see:Fingerprint Is Paused", "tab:Account password", "type:wrong", "key:Return", "see:is not the account")
    prompt.do(*GIVE_PASSWORD, "gone:Paused")
    assert get_token(laptop) == b"secret"

    laptop.run("fingerkey lock", "alice")
    laptop.run("systemctl stop fingerkeyd")  # The next request is then refused before the prompt has subscribed.
    assert refusal(ask(laptop, "--json").wait()) == (3, "locked-out")
    prompt.do("see:Fingerprint Is Locked")
    laptop.run("fingerkey unlock", "alice", PASSWORD.encode())
    prompt.do("gone:Locked")


def test_a_half_typed_password_survives_another_request_and_is_not_announced_when_sent(laptop, desktop):
    prompt = desktop.start_prompt()
    laptop.run("fingerkey lock", "alice")
    ask(laptop).wait()
    prompt.do("see:Fingerprint Is Locked", "tab:Account password", f"type:{PASSWORD[:5]}")
    ask(laptop).wait()
    address = desktop.run("busctl --user call org.a11y.Bus /org/a11y/bus org.a11y.Bus GetAddress").split('"')[1]
    listener = laptop.terminal(f"exec dbus-monitor --address {address} member=TextChanged member=Done", "alice")
    listener.expect("NameLost")
    prompt.do(f"type:{PASSWORD[5:]}", "key:Return", "gone:Locked")
    desktop.run(f"busctl --address={address} emit / org.example.Test Done")
    announced = listener.expect("member=Done")
    assert PASSWORD not in announced
    assert get_token(laptop) == b"secret"


def test_polkit_gets_our_dialog_only_where_the_finger_comes_first(laptop, alice, desktop):
    prompt = desktop.start_prompt()
    alice.start(PKEXEC)
    alice.expect("Password: ")
    laptop.reader.wait_until_armed()
    assert prompt.read() == []
    laptop.touch()
    assert alice.finish().output.endswith("root\n")

    laptop.configure(FINGER_FIRST)
    alice.start(PKEXEC)
    prompt.do("see:Authentication Required", "see:polkit-agent-helper", "see:tries left", *press(BUTTONS[1]))
    assert "in time" not in alice.expect("Password: ")
    type_at_polkits_prompt(alice)
    assert alice.finish().output.endswith("root\n")


def test_a_terminal_prompt_gets_a_notification_that_is_withdrawn(laptop, alice, desktop):
    def wait_for_notifications(count):
        desktop.run(f"until [ $(dunstctl count displayed) = {count} ]; do :; done")

    prompt = desktop.start_prompt()
    for has_daemon in [False, True]:
        if has_daemon:
            alice.run("dunst 2>/dev/null &")
            desktop.run("until busctl --user status org.freedesktop.Notifications; do :; done")
        alice.start("sudo id -un")
        laptop.reader.wait_until_armed()
        if has_daemon:
            wait_for_notifications(1)
        assert prompt.read() == []
        laptop.touch()
        assert alice.finish().output.endswith("root\n")
    wait_for_notifications(0)
    assert "/usr/bin/sudo asks for your finger" in desktop.run("dunstctl history")


def test_a_request_goes_on_when_the_prompt_comes_late_or_is_killed(laptop, desktop):
    job = ask(laptop)
    laptop.reader.wait_until_armed()
    prompt = desktop.start_prompt()
    prompt.do("see:3 tries left")
    prompt.kill()
    laptop.touch("thumb")
    laptop.touch()
    result = job.wait()
    assert result.stdout == b"secret" and "2 tries left" in result.err


def test_only_the_service_can_put_a_request_on_the_prompt(laptop, desktop):
    prompt = desktop.start_prompt()
    ask(laptop)
    prompt.do("see:3 tries left")
    names = laptop.run(f"busctl list --unique | awk '$2 == {prompt.pid} {{ print $1 }}'").out.split()
    assert names
    for name in names:
        laptop.run(f"busctl emit --destination={name} /org/fingerkey/Service1 org.fingerkey.Service1 Prompt"
                   " 'tsa{sv}' 1 opened 2 style s dialog program s /usr/bin/other", "bob")
    laptop.touch("thumb")
    assert "/usr/bin/fingerkey" in [node["name"] for node in prompt.read("see:2 tries left")]
