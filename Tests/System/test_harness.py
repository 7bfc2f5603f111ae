"""The laptop behaves as the other tests assume."""

import os
import signal
from contextlib import closing
from threading import Timer

from harness import PASSWORDS, Laptop, disk

SESSION = "loginctl show-session $XDG_SESSION_ID -p Remote -p Seat -p Active"


def test_a_login_is_local_and_ssh_is_remote(bare_laptop):
    alice = bare_laptop.login()
    assert sorted(alice.run(SESSION).output.split()) == ["Active=yes", "Remote=no", "Seat=seat0"]
    assert "Remote=yes" in bare_laptop.ssh().run(SESSION).output
    bare_laptop.login("bob")
    assert "Active=no" in alice.run(SESSION).output


def test_the_reader_distinguishes_fingers_after_a_reboot(bare_laptop):
    bare_laptop.enroll()
    bare_laptop.reboot()
    for finger, status in [("thumb", "verify-no-match"), ("index", "verify-match")]:
        verify = bare_laptop.start("fprintd-verify alice")
        assert bare_laptop.touch(finger) == status
        assert status in verify.wait().out


def test_a_chip_reader_knows_each_enrolled_finger(bare_laptop):
    bare_laptop.use_readers("chip")
    bare_laptop.enroll()
    bare_laptop.enroll(name="left-thumb", finger="thumb")
    for finger in ["index", "thumb"]:
        verify = bare_laptop.start("fprintd-verify -f any alice")
        assert bare_laptop.reader.answer("RETRY 1") == "verify-swipe-too-short"
        assert bare_laptop.touch(finger) == "verify-match"
        assert verify.wait().status == 0


def test_a_scan_is_counted_even_if_the_monitor_reports_it_late(bare_laptop):
    bare_laptop.enroll()
    bare_laptop.run("pkill --signal STOP --exact busctl")
    try:
        bare_laptop.run("stdbuf -oL fprintd-verify alice | { grep -q Verifying; pkill fprintd-verify; }")
    finally:
        # nsenter has stopped with its child, so the whole group has to go on.
        Timer(0.5, os.killpg, [bare_laptop.reader._monitor.pid, signal.SIGCONT]).start()
    assert bare_laptop.reader.scans == 2


def test_sudo_takes_only_the_password_as_debian_ships_it(bare_laptop):
    bare_laptop.enroll()
    alice = bare_laptop.login()
    alice.start("sudo id -un")
    alice.expect("password for alice: ")
    assert not alice.echoes
    alice.type(PASSWORDS["alice"])
    assert alice.finish().output.endswith("root\n")
    assert bare_laptop.reader.scans == 1  # The enrollment.


def test_a_line_that_is_typed_after_ctrl_c_reaches_the_shell(bare_laptop):
    # The child outlives its parent and reads the terminal, as git's transport can.
    slow_to_end = "(trap '' INT; echo reading; read -t 1 </dev/tty) & wait"
    bare_laptop.write("/tmp/job", slow_to_end)
    alice = bare_laptop.login()
    alice.start("bash /tmp/job")
    alice.expect("reading")
    alice.send("\x03")
    assert alice.finish().status == 130
    assert alice.run("pgrep --count --full /tmp/job").output == "0\n"


def test_the_slice_of_a_user_without_a_session_stays_for_the_next_command(bare_laptop):
    bare_laptop.run("true", "alice")
    assert bare_laptop.run("systemctl is-active user-1000.slice").out == "active\n"


def test_logind_sees_the_lid_and_sleep(bare_laptop):
    assert not bare_laptop.ask_logind("LidClosed")
    bare_laptop.set_lid(closed=True)
    assert bare_laptop.ask_logind("LidClosed")
    with bare_laptop.asleep():
        assert bare_laptop.ask_logind("PreparingForSleep")
    assert not bare_laptop.ask_logind("PreparingForSleep")


def test_a_laptop_starts_clean_and_leaves_no_cgroup():
    for _ in range(2):
        with closing(Laptop(disk(None))) as laptop:
            assert laptop.run("ls /srv").out == ""
            laptop.write("/srv/note", b"\0$HOME %h")
            assert laptop.read("/srv/note") == b"\0$HOME %h"
            assert laptop.run("x=%h; echo ${x} $x").out == "%h %h\n"
            assert cgroups() != []
        assert cgroups() == []


def cgroups():
    ours = f"fingerkey-laptop.{os.getpid()}."
    return [name for _, names, _ in os.walk("/sys/fs/cgroup") for name in names if name.startswith(ours)]


def test_the_laptop_runs_the_release_and_the_bus_that_were_chosen(bare_laptop, system):
    assert system.code_name in bare_laptop.read("/etc/debian_version").decode() + bare_laptop.read(
        "/etc/os-release").decode()
    assert system.bus in bare_laptop.run("ps -o comm= -u messagebus").out.split()
