"""A touch answers only a caller who is at the machine."""

import json

import pytest
from harness import PASSWORDS
from pam_support import install
from steps import (APP, SUDO_PROMPT, finish_sudo_by_password, refusal, refused_without_a_scan, store_token,
                   sudo_by_password, sudo_by_touch)

NOT_LOCAL = "only in your own active session"
DESKTOP_TERMINAL = "systemd-run --user --quiet --wait --pty"
AGENT = """#!/usr/bin/python3
import socket
helper = socket.socket(socket.AF_UNIX)
helper.connect("/run/helper")
helper.shutdown(socket.SHUT_WR)
print(helper.makefile().read())
"""


def reason_in(outcome):
    return outcome.status, json.loads(outcome.output.splitlines()[-1])["reason"]


def test_ssh_gets_no_scan_even_while_its_user_sits_at_the_machine(laptop, alice):
    store_token(laptop, b"secret")
    remote, scans = laptop.ssh(), laptop.reader.scans
    assert NOT_LOCAL in sudo_by_password(remote)
    assert reason_in(remote.run(f"fingerkey token get {APP} --json")) == (4, "not-local")
    assert reason_in(remote.run(f"echo {PASSWORDS['alice']} | fingerkey unlock --json")) == (4, "not-local")
    assert laptop.reader.scans == scans


def test_ssh_through_the_user_manager_gets_no_scan_with_nobody_at_the_machine(laptop, alice):
    remote = laptop.ssh()
    alice.type("exit")
    laptop.run("while loginctl list-sessions | grep -q seat0; do sleep 0.1; done")
    scans = laptop.reader.scans
    remote.start(f"{DESKTOP_TERMINAL} sudo id -un")
    remote.expect(NOT_LOCAL)
    remote.expect(SUDO_PROMPT)
    finish_sudo_by_password(remote)
    assert laptop.reader.scans == scans


def test_another_users_polkit_helper_cannot_ask_for_the_touch_of_whoever_is_at_the_machine(laptop, alice):
    helper = "/usr/lib/polkit-1/polkit-agent-helper-1 alice"
    job = laptop.start(helper, "alice", b"cookie\n")
    laptop.touch()
    job.wait()
    scans = laptop.reader.scans
    assert NOT_LOCAL in laptop.run(helper, "bob", b"cookie\n", check=False).out
    assert laptop.reader.scans == scans


def test_a_polkit_helper_that_a_socket_starts_is_judged_by_the_sockets_other_end(laptop, alice):
    install(laptop, "pam-host")
    laptop.write("/etc/systemd/system/helper.socket", "[Socket]\nListenStream=/run/helper\nAccept=yes\n")
    laptop.write("/etc/systemd/system/helper@.service",
                 "[Service]\nExecStart=/usr/local/bin/pam-host polkit-1 alice\nStandardInput=socket\n")
    laptop.write("/usr/local/bin/agent", AGENT, 0o755)
    laptop.run("systemctl start helper.socket")
    laptop.run("install -m 4755 /usr/bin/env /usr/local/bin/as-pkexec")
    remote = laptop.ssh()
    for agent in ["agent", "as-pkexec agent"]:
        alice.start(agent)
        laptop.touch()
        assert "result: success" in alice.finish().output
        scans = laptop.reader.scans
        assert NOT_LOCAL in laptop.run(agent, "bob").out
        assert NOT_LOCAL in remote.run(agent).output
        assert laptop.reader.scans == scans


def test_a_login_that_is_no_login_service_gets_no_scan_even_while_its_user_sits_at_the_machine(laptop, alice):
    laptop.configure("login-services = gdm-password")
    scans = laptop.reader.scans
    laptop.start_login().expect(NOT_LOCAL)
    assert laptop.reader.scans == scans


def test_a_login_on_a_console_that_is_not_showing_gets_no_scan(laptop, alice):
    scans = laptop.reader.scans
    refused = laptop.run("busctl call org.fingerkey.Service1 /org/fingerkey/Service1 org.fingerkey.Service1"
                         " SignIn 'sa{sv}' login 2 user s alice terminal s /dev/tty63", check=False)
    assert NOT_LOCAL in refused.err and laptop.reader.scans == scans


def test_a_session_in_the_background_gets_no_scan_until_it_is_in_front_again(laptop, alice):
    laptop.login("bob")
    scans = laptop.reader.scans
    assert NOT_LOCAL in sudo_by_password(alice)
    assert refused_without_a_scan(laptop, "fingerkey verify") == (4, "not-local")
    assert laptop.reader.scans == scans
    laptop.run(f"loginctl activate {alice.run('echo $XDG_SESSION_ID').output.strip()}")
    sudo_by_touch(laptop, alice)


def test_becoming_someone_else_does_not_bring_their_finger(laptop, alice):
    bob, scans = laptop.login("bob"), laptop.reader.scans
    bob.start("su - alice")
    bob.expect("Password: ")
    bob.type(PASSWORDS["alice"])
    bob.finish()
    assert NOT_LOCAL in sudo_by_password(bob)
    assert laptop.reader.scans == scans


def test_root_never_signs_in_by_finger(laptop, alice):
    laptop.enroll("root", finger="roots")
    laptop.run("echo root:root-password | chpasswd")
    assert refused_without_a_scan(laptop, "fingerkey enable --yes", "root", b"root-password\n") == (5, "not-allowed")
    scans = laptop.reader.scans
    login = laptop.start_login("root")
    login.expect("Password: ")
    login.type("root-password")
    assert login.finish().status == 0
    assert laptop.reader.scans == scans


def test_a_login_from_a_remote_host_gets_no_scan(laptop, alice):
    scans = laptop.reader.scans
    login = laptop.terminal("exec login -h elsewhere.example alice")
    login.expect(NOT_LOCAL)
    login.expect("Password: ")
    assert laptop.reader.scans == scans


@pytest.mark.parametrize("caller", ["sudo", "app"])
def test_switching_user_during_a_scan_ends_it(laptop, alice, caller):
    if caller == "sudo":
        alice.start("sudo id -un")
    else:
        job = laptop.start("fingerkey verify --json", "alice")
    laptop.reader.wait_until_armed()
    laptop.login("bob")
    laptop.reader.wait_until_idle()
    if caller == "sudo":
        alice.expect(NOT_LOCAL)
        alice.expect(SUDO_PROMPT)
        finish_sudo_by_password(alice)
    else:
        assert refusal(job.wait()) == (4, "not-local")
