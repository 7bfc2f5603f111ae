"""A touch answers only a caller who is at the machine."""

import json

import pytest
from harness import PASSWORDS
from pam_support import FINGER_FIRST, install
from steps import (APP, NOT_LOCAL, SUDO_PROMPT, finish_sudo_by_password, refusal, refused_without_a_scan, store_token,
                   sudo_by_password, sudo_by_touch)

DESKTOP_TERMINAL = "systemd-run --user --quiet --wait --pty"
AGENT = """#!/usr/bin/python3
import socket
helper = socket.socket(socket.AF_UNIX)
helper.connect("/run/helper")
helper.shutdown(socket.SHUT_WR)
print(helper.makefile().read())
"""
# Talks to polkit's own helper, which newer releases start from a socket and older ones as a setuid program.
POLKIT_HELPER = """#!/usr/bin/python3
import os, socket, sys
if not os.path.exists("/run/polkit/agent-helper.socket"):
    os.execv("/usr/lib/polkit-1/polkit-agent-helper-1", sys.argv)
helper = socket.socket(socket.AF_UNIX)
helper.connect("/run/polkit/agent-helper.socket")
helper.sendall(f"{sys.argv[1]}\\n{sys.stdin.read()}".encode())
helper.shutdown(socket.SHUT_WR)
print(helper.makefile().read())
"""


def reason_in(outcome):
    return outcome.status, json.loads(outcome.output.splitlines()[-1])["reason"]


def test_ssh_gets_no_scan_even_while_its_user_sits_at_the_machine(laptop, alice):
    store_token(laptop, b"secret")
    remote = laptop.ssh()
    scans = laptop.reader.scans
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
    laptop.write("/usr/local/bin/polkit-helper", POLKIT_HELPER, 0o755)
    laptop.configure(FINGER_FIRST)
    helper = "polkit-helper alice"
    job = laptop.start(helper, "alice", b"cookie\n")
    laptop.touch()
    job.wait()
    scans = laptop.reader.scans
    assert NOT_LOCAL in laptop.run(helper, "bob", b"cookie\n", check=False).out
    assert laptop.reader.scans == scans


def test_a_polkit_helper_that_a_socket_starts_is_judged_by_the_sockets_other_end(laptop, alice):
    install(laptop, "pam-host")
    laptop.configure(FINGER_FIRST)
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


def test_a_login_that_is_not_a_login_service_gets_no_scan_even_while_its_user_sits_at_the_machine(laptop, alice):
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
    bob = laptop.login("bob")
    scans = laptop.reader.scans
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
    # util-linux's login has a service of its own for this.
    laptop.configure("terminal-services = login remote", "login-services = login remote")
    login = laptop.terminal("XDG_SEAT=seat0 exec login -h elsewhere.example alice")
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


@pytest.mark.parametrize("server", [
    "mkdir -p /run/sshd; exec /usr/sbin/sshd -D -p 2222 -o UsePAM=no",
    "dropbearkey -t ed25519 -f /run/host-key; exec dropbear -F -p 2222 -r /run/host-key",
], ids=["sshd without PAM", "dropbear"])
def test_a_remote_shell_without_a_session_gets_no_scan(laptop, alice, server):
    store_token(laptop, b"secret")
    laptop.start(server)
    ssh = "ssh -p 2222 -o StrictHostKeyChecking=no -o UserKnownHostsFile=/dev/null alice@localhost"
    laptop.run(f"until {ssh} true; do sleep 0.1; done")
    remote = laptop.terminal(f"exec {ssh}")
    scans = laptop.reader.scans
    remote.finish()
    assert "system.slice" in remote.run("cat /proc/self/cgroup").output
    assert NOT_LOCAL in sudo_by_password(remote)
    assert reason_in(remote.run(f"fingerkey token get {APP} --json")) == (4, "not-local")
    assert laptop.reader.scans == scans


@pytest.mark.parametrize("session_line", ["", "session optional pam_systemd.so"], ids=["no session", "a session"])
def test_cron_gets_no_scan(laptop, alice, session_line):
    store_token(laptop, b"secret")
    scans = laptop.reader.scans
    job = f"fingerkey token get {APP} --json >/tmp/out; mv /tmp/out /tmp/answer"
    laptop.write("/etc/cron.d/ask", f"@reboot alice {job}\n")
    laptop.run(f"echo {session_line} >>/etc/pam.d/cron; systemctl start cron")
    answer = laptop.run("until cat /tmp/answer; do sleep 0.1; done").out
    assert json.loads(answer)["reason"] == "not-local" and laptop.reader.scans == scans


def test_a_web_terminal_gets_no_scan_at_its_login_or_in_its_shell(laptop, alice):
    scans = laptop.reader.scans
    web = laptop.terminal("exec login alice")
    web.expect(NOT_LOCAL)
    web.expect("Password: ")
    web.type(PASSWORDS["alice"])
    web.finish()
    assert NOT_LOCAL in sudo_by_password(web)
    assert laptop.reader.scans == scans


def test_of_a_users_system_services_only_a_locker_gets_a_scan(laptop, alice):
    install(laptop, "pam-host")
    laptop.write("/etc/pam.d/kde-fingerprint", "auth required pam_fingerkey.so\n")
    unit = "systemd-run --quiet --wait --pipe --uid=alice"
    assert refused_without_a_scan(laptop, f"{unit} fingerkey verify", "root") == (4, "not-local")
    locker = laptop.start(f"{unit} pam-host kde-fingerprint alice")
    laptop.touch()
    assert "result: success" in locker.wait().out


def test_tmux_from_an_earlier_login_has_the_finger_while_its_user_is_at_the_machine(laptop, alice):
    def verify_in_tmux():
        return laptop.start("rm -f answer; tmux send-keys 'fingerkey verify --json >/tmp/out; mv /tmp/out /tmp/answer'"
                            " Enter; until cat answer; do sleep 0.1; done", "alice")

    # Without the user's bus, tmux keeps its shells in the session.
    alice.run("env -u DBUS_SESSION_BUS_ADDRESS -u XDG_RUNTIME_DIR tmux new-session -d")
    session = alice.run("echo $XDG_SESSION_ID").output.strip()
    alice.type("exit")
    laptop.run(f"until loginctl show-session {session} | grep -q State=closing; do sleep 0.1; done")
    assert refusal(verify_in_tmux().wait())[1] == "not-local"
    laptop.login()
    job = verify_in_tmux()
    laptop.touch()
    assert json.loads(job.wait().out) == {"match": True}


def test_a_session_that_run0_or_su_opens_is_as_local_as_its_opener(laptop, alice, system):
    if system.is_older_than("13"):
        pytest.skip("systemd has run0, and opens sessions for a desktop's programs, from version 256 on")
    laptop.write("/etc/polkit-1/rules.d/yes.rules", "polkit.addRule(function() { return polkit.Result.YES; });")
    laptop.write("/etc/sudoers.d/yes", "alice ALL=(ALL) NOPASSWD: ALL\n", 0o440)
    laptop.run("systemctl restart polkit")
    verify = "fingerkey verify --user alice --json"
    for command in [f"run0 --pipe {verify}", f"run0 --pipe --user=alice sh -c '{verify}; exit'",
                    f"{DESKTOP_TERMINAL} sudo su - alice -c '{verify}'"]:
        alice.start(command)
        laptop.touch()
        assert '{"match":true}' in alice.finish().output
    scans = laptop.reader.scans
    assert '"not-local"' in laptop.ssh().run(f"run0 --pipe {verify}").output
    assert laptop.reader.scans == scans


def test_switch_user_may_ask_inside_the_hidden_session_while_a_greeter_is_in_front(laptop, alice):
    install(laptop, "pam-host")
    laptop.write("/etc/pam.d/gdm-fingerprint", "auth required pam_fingerkey.so\n")
    alice.start("sudo -s")
    laptop.touch()
    alice.finish()
    laptop.login("bob")
    # With no greeter in front, the host counts as a lock screen. That one waits for its session, without a scan.
    scans = laptop.reader.scans
    alice.start("pam-host gdm-fingerprint alice")
    alice.expect("The finger is unavailable.")
    laptop.run("pkill pam-host")
    assert alice.finish().status != 0
    assert laptop.reader.scans == scans
    greeter = laptop.terminal("unset HOME; XDG_SEAT=seat0 XDG_SESSION_CLASS=greeter exec login -p -f bob")
    greeter.finish()
    greeter.run("loginctl activate")
    assert reason_in(alice.run("fingerkey verify --user alice --json")) == (4, "not-local")
    alice.start("pam-host gdm-fingerprint alice")
    laptop.touch()
    assert alice.finish().status == 0
