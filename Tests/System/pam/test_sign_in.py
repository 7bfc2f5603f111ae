"""A touch or the password opens the real sudo and login."""

from harness import PASSWORDS
from steps import (SUDO_PROMPT, finish_sudo_by_password, forget_keyring, refused_without_a_scan, sudo_by_password,
                   sudo_by_touch)

# Sends fprintd's "match" from another account: to everyone, and to each connection by name.
ANNOUNCE_MATCH = """
import dbus, dbus.lowlevel
bus = dbus.SystemBus()
for destination in [None, *bus.list_names()]:
    if destination != "org.freedesktop.DBus":
        signal = dbus.lowlevel.SignalMessage(
            "/net/reactivated/Fprint/Device/0", "net.reactivated.Fprint.Device", "VerifyStatus")
        if destination:
            signal.set_destination(destination)
        signal.append("verify-match", True, signature="sb")
        bus.send_message(signal)
bus.list_names()  # The bus has passed every signal on by the time it answers.
"""


def test_a_touch_opens_sudo(laptop, alice):
    sudo_by_touch(laptop, alice)


def test_a_touch_opens_login(laptop, alice):
    console = laptop.start_login()
    assert laptop.touch() == "verify-match"
    console.finish()
    assert console.run("id -un").output == "alice\n"


def test_a_touch_opens_the_first_login_after_a_reboot(laptop, alice):
    forget_keyring(laptop)
    laptop.reboot()
    console = laptop.start_login()
    assert laptop.touch() == "verify-match"
    console.finish()
    assert console.run("id -un").output == "alice\n"


def test_two_misses_and_a_match_open_sudo(laptop, alice):
    alice.start("sudo id -un")
    assert [laptop.touch(finger) for finger in ["thumb", "thumb", "index"]] == [
        "verify-no-match", "verify-no-match", "verify-match"]
    assert alice.finish().output.endswith("root\n")


def test_three_misses_end_the_scan_and_the_password_works(laptop, alice):
    scans = laptop.reader.scans
    alice.start("sudo id -un")
    for _ in range(3):
        assert laptop.touch("thumb") == "verify-no-match"
    alice.expect("Too many misses")
    alice.expect(SUDO_PROMPT)
    assert laptop.reader.scans == scans + 3
    assert refused_without_a_scan(laptop, "fingerkey verify") == (3, "too-many-attempts")
    finish_sudo_by_password(alice)
    sudo_by_touch(laptop, alice)


def test_a_typed_password_works_while_the_reader_waits(laptop, alice):
    # A prompt that waited for the finger to time out first would exceed the harness's time-out.
    laptop.configure("timeout = 120s")
    alice.start("sudo id -un")
    laptop.reader.wait_until_armed()
    alice.expect(SUDO_PROMPT)
    finish_sudo_by_password(alice)
    laptop.reader.wait_until_idle()


def test_a_cancelled_prompt_does_not_count_as_a_miss(laptop, alice):
    for _ in range(3):
        alice.start("sudo id -un")
        laptop.reader.wait_until_armed()
        alice.send("\x03")
        assert alice.finish().status != 0
        laptop.reader.wait_until_idle()
    sudo_by_touch(laptop, alice)


def test_a_wrong_password_opens_nothing(laptop, alice):
    alice.start("sudo id -un")
    alice.expect(SUDO_PROMPT)
    alice.type(PASSWORDS["bob"])
    alice.expect("Sorry, try again.")
    alice.expect(SUDO_PROMPT)
    alice.send("\x03")
    outcome = alice.finish()
    assert outcome.status != 0 and "root" not in outcome.output


def test_a_match_signal_from_anyone_but_fprintd_is_ignored(laptop, alice):
    assert "/Device/0" in laptop.run("fprintd-list alice").out
    for sender in ["bob", "root"]:
        alice.start("sudo id -un")
        laptop.reader.wait_until_armed()
        laptop.run("python3", sender, ANNOUNCE_MATCH.encode())
        # The scan is still open for a real finger, twice over.
        assert laptop.touch("thumb") == "verify-no-match"
        assert laptop.touch("index") == "verify-match"
        assert alice.finish().output.endswith("root\n")


def test_the_finger_opens_nothing_once_sign_in_is_disabled(laptop, alice):
    sudo_by_touch(laptop, alice)
    alice.start("fingerkey disable --yes")
    alice.expect("Password for alice: ")
    alice.type(PASSWORDS["alice"])
    assert alice.finish().status == 0
    scans = laptop.reader.scans
    sudo_by_password(alice)
    assert laptop.reader.scans == scans
