"""The module trusts only the real service, and the password works after any fault."""

import re
import subprocess

import pytest
from pam_support import FINGER_FIRST, PASSWORD, PROMPT, install, opens_by_touch, start_sudo
from steps import sudo_by_password

BUS = "$(pgrep -x 'dbus-daemon|dbus-broker' -u messagebus)"
FAULTS = {
    "stopped": "systemctl mask --now fingerkeyd",
    "frozen": "systemctl start fingerkeyd; systemctl kill --signal=STOP fingerkeyd",
    "missing": "rm /usr/share/dbus-1/system-services/org.fingerkey.*; systemctl reload dbus; systemctl stop fingerkeyd",
    "no-bus": "mv /run/dbus/system_bus_socket /run/dbus/away",
    "frozen-bus": f"kill -STOP {BUS}",
}
MEND_BUS = f"mv /run/dbus/away /run/dbus/system_bus_socket; kill -CONT {BUS}"


@pytest.mark.parametrize("fault", FAULTS)
def test_the_password_works_without_the_service(laptop, alice, fault):
    assert opens_by_touch(laptop, alice)
    install(laptop, "pam-host")
    laptop.configure(FINGER_FIRST)
    root = laptop.terminal("HOME=/root exec bash")
    root.finish()
    assert root.run(FAULTS[fault]).status == 0
    try:
        alice.start("sudo id -un")
        alice.expect(PROMPT)
        alice.type(PASSWORD)
        assert alice.finish().output == f"{PROMPT}\nroot\n"
        # Where the module has to give up by itself: in the first line, and then in the second.
        alice.start("pam-host polkit-1 alice")
        assert alice.expect("Password: ") == "question: Password: "
        alice.type(PASSWORD)
        assert alice.finish().status == 0
        assert alice.run(f"echo {PASSWORD} | sudo -S -p '' id -un").output == "root\n"
    finally:
        root.run(MEND_BUS)


@pytest.mark.parametrize("signal", ["KILL", "STOP"])
def test_a_service_lost_during_a_scan_is_named_and_loses_no_typing(laptop, alice, signal):
    laptop.configure("timeout = 5s")
    start_sudo(laptop, alice)
    alice.send(PASSWORD[:5])
    laptop.run(f"systemctl kill --signal={signal} fingerkeyd")
    alice.expect("does not answer")
    alice.type(PASSWORD[5:])
    assert alice.finish().output.endswith("root\n")


def test_a_service_that_must_first_be_started_is_trusted(laptop, alice):
    laptop.run("systemctl stop fingerkeyd")
    assert opens_by_touch(laptop, alice)


def test_a_slow_service_joins_the_prompt_when_it_is_ready_and_the_password_does_not_wait(laptop, alice):
    laptop.write("/etc/systemd/system/fingerkeyd.service.d/slow.conf",
                 "[Service]\nExecStartPre=+/bin/sh -c 'until [ -e /run/ready ]; do sleep 0.1; done'\n")
    laptop.run("systemctl daemon-reload; systemctl stop fingerkeyd")
    sudo_by_password(alice)

    console = laptop.start_login()
    console.expect("Password: ")
    # This is past the time that the module gives a service which is already running.
    laptop.run("sleep 2; touch /run/ready")
    laptop.touch()
    assert console.finish().status == 0


@pytest.mark.parametrize("command", ["sudo id -un", "fingerkey verify"])
def test_messages_from_anyone_but_the_service_open_and_show_nothing(laptop, alice, command):
    # The bus would drop the forged replies itself. Here they get through, so that the client's own check is tested.
    laptop.write("/etc/dbus-1/system.d/lax.conf", """<busconfig><policy user="bob">
        <allow send_requested_reply="false" send_type="method_return"/>
        <allow send_destination="*" send_interface="org.freedesktop.DBus.Peer"/>
        </policy><policy context="default"><allow receive_requested_reply="false" receive_type="method_return"/>
        </policy></busconfig>""")
    laptop.run("systemctl reload dbus")
    install(laptop, "forge")
    alice.start(command)
    laptop.reader.wait_until_armed()
    forged = laptop.run(f"forge $(pgrep -x {command.split()[0]})", user="bob", check=False)
    if command.startswith("sudo"):
        assert forged.out == "1\n" and laptop.touch() == "verify-match"
        assert alice.finish().output.endswith("root\n")
    else:
        assert alice.finish().status == 4
    assert b"forged" not in alice.shown


def test_while_the_service_is_flooded_the_prompt_does_not_wait_for_the_hint(laptop, alice):
    assert opens_by_touch(laptop, alice)
    laptop.write("/run/fingerkey/flooded", "")
    alice.start("sudo id -un")
    assert alice.expect(PROMPT) == PROMPT
    laptop.touch()
    assert alice.finish().output.endswith("root\n")


def test_the_service_takes_no_descriptors(laptop, alice):
    call = """import dbus
dbus.SystemBus().call_blocking("org.fingerkey.Service1", "/", "org.freedesktop.DBus.Peer", "Ping", "h", [0])"""
    refusal = laptop.run("python3", "bob", call.encode(), check=False).err
    assert re.search("Error.NotSupported|does not support file descriptor", refusal)


def test_the_bus_is_never_taken_from_the_environment(laptop, alice):
    install(laptop, "pam-host")
    laptop.configure(FINGER_FIRST)
    assert opens_by_touch(laptop, alice, "DBUS_SYSTEM_BUS_ADDRESS=unix:path=/tmp/none pam-host polkit-1 alice")


def test_the_module_starts_no_thread_and_leaves_no_descriptor(laptop, alice):
    start_sudo(laptop, alice)
    assert len(laptop.run("ls /proc/$(pgrep -x sudo)/task").out.split()) == 1
    laptop.touch()
    alice.finish()
    install(laptop, "pam-host")
    laptop.write("/etc/pam.d/sudo-i", "auth required pam_fingerkey.so\n")  # Other modules leave syslog's open.
    alice.start("pam-host sudo-i alice")
    laptop.touch()
    assert alice.finish().output.endswith("descriptors left: 0\nresult: success\n")


def test_the_module_exports_only_its_entry_points_and_needs_no_runtime(laptop, tmp_path):
    module = tmp_path / "module.so"
    module.write_bytes(laptop.run("cat /usr/lib/*/security/pam_fingerkey.so").stdout)

    def output(*command):
        return subprocess.run([*command, module], check=True, capture_output=True, text=True).stdout

    exported = output("nm", "--dynamic", "--defined-only", "--just-symbols").split()
    assert exported == ["pam_sm_authenticate", "pam_sm_chauthtok", "pam_sm_setcred"]
    imported = output("nm", "--dynamic", "--undefined-only", "--just-symbols")
    assert "pam_get_item" in imported and not re.search("pthread_create|clone|fork|sigaction", imported)
    assert set(re.findall(r"NEEDED +lib(\w+)", output("objdump", "-p"))) == {"pam", "systemd", "c"}
