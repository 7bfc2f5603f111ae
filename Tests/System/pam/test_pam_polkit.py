"""polkit's own helper, with its text agent and a stand-in for the dialogs. `make test-desktops` runs the real ones."""

import re
from contextlib import contextmanager

from cli_steps import type_at_polkits_prompt
from pam_support import HINT, PASSWORD, PKEXEC, install

PKEXEC_ALONE = "pkexec --disable-internal-agent id -un"
QUESTION = re.compile(r"PAM_PROMPT_ECHO_OFF [^\n]*\n")
HINT_AND_QUESTION = "PAM_TEXT_INFO Touch the fingerprint reader, or type your password.\n" \
    "PAM_PROMPT_ECHO_OFF Password: \n"
# What each agent gets first, and whether it is told of a miss. A message would empty GNOME's password field.
DIALOGS = {
    "gnome-shell": (HINT_AND_QUESTION, False),
    "polkit-kde-authentication-agent-1": (HINT_AND_QUESTION, True),
    "lxpolkit": ("PAM_PROMPT_ECHO_OFF Password, or touch the reader: \n", False),
    "another-agent": ("PAM_PROMPT_ECHO_OFF Password, or touch and then Enter: \n", False),
}


@contextmanager
def dialog_agent(laptop, alice, name):
    """The terminal of an agent that serves a new shell of alice's."""
    install(laptop, "polkit-agent")
    alice.run("bash")
    shell = alice.run("echo $$").output.strip()
    agent = laptop.terminal(f"stty -echo; exec polkit-agent {name} {shell}", "alice")
    agent.expect(re.compile(r"registered\s+"))
    yield agent
    alice.run("exit")


def start_pkexec(laptop, alice):
    alice.start(PKEXEC)
    alice.expect(HINT)
    alice.expect("Password: ")
    laptop.reader.wait_until_armed()


def test_the_text_agent_takes_a_touch_or_a_hidden_password(laptop, alice):
    laptop.configure("timeout = 2min")  # Longer than a test waits, so a password that waited for the scan would fail.
    start_pkexec(laptop, alice)
    laptop.touch()
    assert alice.finish().output.endswith("root\n")

    start_pkexec(laptop, alice)
    alice.send(PASSWORD[:5])
    laptop.touch("thumb")
    alice.expect("2 tries left")
    alice.type(PASSWORD[5:])
    assert alice.finish().output.endswith("root\n")
    laptop.reader.wait_until_idle()
    assert PASSWORD[5:].encode() not in alice.shown

    start_pkexec(laptop, alice)
    alice.send("secret-\x03")
    assert alice.finish().status != 0
    laptop.reader.wait_until_idle()
    assert alice.run("echo next").output.endswith("next\n")
    assert b"secret-" not in alice.shown


def test_a_dialog_has_its_question_from_the_start_and_a_touch_closes_it(laptop, alice):
    for name, (opening, is_told_of_misses) in DIALOGS.items():
        with dialog_agent(laptop, alice, name) as agent:
            alice.start(PKEXEC_ALONE)
            assert agent.expect(QUESTION) == opening
            laptop.touch("thumb")
            laptop.touch()
            lines = agent.expect(re.compile(r"SUCCESS\s+"))
            assert lines.startswith("PAM_ERROR_MSG" if is_told_of_misses else "SUCCESS")
            assert alice.finish().output == "root\n"


def test_a_dialogs_password_is_checked_during_the_scan_and_cancel_frees_the_reader(laptop, alice):
    laptop.configure("timeout = 2min")
    with dialog_agent(laptop, alice, "gnome-shell") as agent:
        for answer, succeeds in [(PASSWORD, True), ("wrong", False), ("cancel", False)]:
            alice.start(PKEXEC_ALONE)
            agent.expect(QUESTION)
            laptop.reader.wait_until_armed()
            agent.type(answer)
            assert (alice.finish().status == 0) == succeeds
            laptop.reader.wait_until_idle()

        # Enter alone is no password try.
        alice.start(PKEXEC_ALONE)
        agent.expect(QUESTION)
        agent.type("")
        agent.expect(QUESTION)
        laptop.touch()
        assert alice.finish().output == "root\n"


def test_enrolling_through_polkit_finds_the_reader_busy_and_takes_the_password(laptop, alice):
    scans = laptop.reader.scans
    alice.start("fingerkey enroll left-thumb --yes </dev/null")
    assert "The reader is busy" in alice.expect("Password: ")
    assert laptop.reader.scans == scans
    type_at_polkits_prompt(alice)
    assert laptop.reader.finish_enrollment("thumb") == "enroll-completed"
