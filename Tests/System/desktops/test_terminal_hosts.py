"""doas, su, sudo-rs and polkit's text agents. Debian 13 has the setuid helper, and on sid a socket starts it."""

import re

import pytest
from harness.system import parse_system
from pam_support import HINT, PASSWORD, PKEXEC, install

CTRL_C = "half\x03"
CTRL_D = "\x04"
SUDO_RS = "sudo-rs id -un"
SUDO_LIKE = ["doas id -un", "su alice -c 'id -un'", SUDO_RS]
POLKIT = ["systemctl start cron && echo root", "run0 --pipe id -un", "pkexec id -un", PKEXEC]
PIPED = [f"echo {PASSWORD} | su alice -c 'id -un'", f"echo {PASSWORD} | sudo-rs -S id -un", "doas -n id -un",
         "sudo-rs -n id -un"]
PROMPT = re.compile(r"[Pp]assword[^\n]*: ")


@pytest.fixture(params=["13/dbus-daemon", "sid/dbus-broker"])
def laptop(desktop_laptops, request):
    booted = desktop_laptops.boot("terminal-hosts", parse_system(request.param))
    # Longer than a test waits, so a password that waited for the scan would fail.
    booted.configure("timeout = 2min", "short-timeout = 2min")
    return booted


def start_scan(laptop, alice, command):
    alice.start(command)
    alice.expect(HINT)
    alice.expect(PROMPT)
    laptop.reader.wait_until_armed()


def test_each_takes_a_touch_alone_or_a_hidden_password(laptop, alice):
    commands = SUDO_LIKE + POLKIT
    if laptop.run("systemctl is-active polkit-agent-helper.socket", check=False).status == 0:
        # With this helper, polkit refuses pkexec's built-in agent even without fingerkey: "No session for cookie".
        commands.remove("pkexec id -un")

    for command in commands:
        start_scan(laptop, alice, command)
        laptop.touch()
        assert alice.finish().status == 0, command

        start_scan(laptop, alice, command)
        alice.type(PASSWORD)
        outcome = alice.finish()
        assert outcome.status == 0, (command, outcome.output)
        assert PASSWORD not in outcome.output
        laptop.reader.wait_until_idle()


def test_an_agent_in_a_container_does_not_get_the_terminal_that_has_its_number_outside(laptop, alice):
    install(laptop, "other-terminals")
    outside = laptop.login()
    number = outside.run("tty").output.split("/")[-1].strip()
    outside.start("cat")
    alice.run("loginctl activate")

    alice.start(f"sudo other-terminals {number} systemctl start cron")
    laptop.touch()
    alice.expect(re.compile(r"(?s)AUTHENTICATING.*Password[^\n]*: "))
    assert outside.echoes
    alice.type(PASSWORD)
    assert alice.finish().status == 0


def interrupt(alice, command, keys):
    """The exit status after one press, and whether the shell is then as it was."""
    alice.start(command)
    alice.expect(PROMPT)
    while alice.echoes:
        pass
    alice.send(keys)
    outcome = alice.finish()
    return outcome.status, alice.run("stty -a | grep -ow -- '-*echo'").output.split()[-1]


def test_ctrl_c_ctrl_d_and_a_piped_password_do_what_they_do_without_fingerkey(laptop, alice):
    cases = [(command, keys) for command in SUDO_LIKE + POLKIT[:2] for keys in [CTRL_C, CTRL_D]]
    if "0.2.5" in laptop.run("sudo-rs --version 2>&1").out:
        # This version takes Ctrl-D at its own prompt for a wrong password. At ours it ends, as later versions do.
        cases.remove((SUDO_RS, CTRL_D))
        assert interrupt(alice, SUDO_RS, CTRL_D) == (1, "echo")

    def results():
        interrupted = {case: interrupt(alice, *case) for case in cases}
        laptop.reader.wait_until_idle()
        scans = laptop.reader.scans
        piped = {command: alice.run(command) for command in PIPED}
        assert laptop.reader.scans == scans
        return interrupted, piped

    with_fingerkey = results()
    assert b"half" not in alice.shown
    laptop.run("fingerkey setup --undo --yes")
    assert results() == with_fingerkey
