"""The real SDDM and Plasma: the greeter, the lock screen, polkit's dialog and notifications."""

import pytest
from interruptions import INTERRUPTIONS, QUICK_SETTINGS
from pam_support import PASSWORD
from plasma_desktop import Plasma
from real_desktop import password_failures, wait_until
from steps import status

PKEXEC = "pkexec --disable-internal-agent true"


@pytest.fixture
def plasma(desktop_laptops):
    return Plasma(desktop_laptops)


def lock_and_listen(plasma):
    plasma.lock()
    plasma.open_unlock_prompt()
    plasma.laptop.reader.wait_until_armed()


def test_the_lock_screen(plasma):
    plasma.log_in_by_password()
    plasma.laptop.configure(*QUICK_SETTINGS)
    for interrupt in INTERRUPTIONS:
        a_touch_unlocks_after(interrupt, plasma)
    a_password_unlocks_during_the_scan_and_frees_the_reader(plasma)
    a_lock_out_is_explained_and_the_password_lifts_it(plasma)
    assert password_failures(plasma.laptop) == 0


def a_touch_unlocks_after(interrupt, plasma):
    lock_and_listen(plasma)
    interrupt(plasma.laptop)
    assert plasma.laptop.touch() == "verify-match"
    plasma.wait_until_unlocked()


def a_password_unlocks_during_the_scan_and_frees_the_reader(plasma):
    lock_and_listen(plasma)
    plasma.locker.type(PASSWORD[:5])
    plasma.laptop.touch("thumb")
    plasma.laptop.reader.wait_until_armed()
    plasma.locker.give_password(PASSWORD[5:])
    plasma.wait_until_unlocked()
    plasma.laptop.reader.wait_until_idle()


def a_lock_out_is_explained_and_the_password_lifts_it(plasma):
    plasma.laptop.run("fingerkey lock", "alice")
    plasma.lock()
    plasma.open_unlock_prompt()
    plasma.locker.wait_for_text("The finger is locked.")
    plasma.locker.give_password()
    plasma.wait_until_unlocked()
    assert not status(plasma.laptop)["needs_password"]


def test_the_greeter(plasma):
    a_miss_does_not_drop_the_password(plasma)
    plasma.log_out()
    enter_alone_is_no_wrong_password_where_a_wallet_needs_the_real_one(plasma)
    plasma.log_out()
    plasma.laptop.configure("first-login = finger")
    plasma.greeter.press("Return")
    plasma.laptop.touch()
    plasma.wait_for_desktop()
    assert password_failures(plasma.laptop) == 0
    plasma.laptop.run("systemctl stop sddm")
    kwallet_asks_nothing_after_a_touch_at_the_console(plasma.laptop)


def a_miss_does_not_drop_the_password(plasma):
    plasma.greeter.press("Return")
    plasma.laptop.touch("thumb")
    plasma.greeter.wait_for_text("Login Failed")
    plasma.log_in_by_password()


def enter_alone_is_no_wrong_password_where_a_wallet_needs_the_real_one(plasma):
    plasma.laptop.run("mkdir -p ~/.local/share/kwalletd; touch ~/.local/share/kwalletd/kdewallet.kwl", "alice")
    scans = plasma.laptop.reader.scans
    plasma.greeter.press("Return")
    plasma.greeter.wait_for_text("Login Failed")
    assert plasma.laptop.reader.scans == scans
    plasma.log_in_by_password()


def kwallet_asks_nothing_after_a_touch_at_the_console(laptop):
    laptop.run("echo 'auth optional pam_kwallet5.so' >>/etc/pam.d/login")
    console = laptop.start_login()
    laptop.touch()
    console.finish()
    assert console.run("printenv PAM_KWALLET5_LOGIN").status == 1


def test_polkits_dialog_and_the_notification(plasma):
    plasma.log_in_by_password()
    plasma.laptop.configure("timeout = 2min")
    a_touch_closes_the_dialog(plasma)
    a_miss_keeps_what_was_typed(plasma)
    cancelling_the_dialog_frees_the_reader(plasma)
    assert password_failures(plasma.laptop) == 0
    a_finger_from_another_program_is_announced(plasma)


def open_dialog(plasma):
    job = plasma.run_app(PKEXEC)
    plasma.dialog.wait_for_password_field()
    plasma.laptop.reader.wait_until_armed()
    return job


def a_touch_closes_the_dialog(plasma):
    job = open_dialog(plasma)
    plasma.dialog.wait_for_text("Touch the fingerprint reader")
    # A dialog of ours would have taken the keyboard.
    assert plasma.dialog.asks_for_password
    plasma.laptop.touch()
    assert job.wait().status == 0
    wait_until(lambda: not plasma.dialog.asks_for_password, "the dialog had closed")


def a_miss_keeps_what_was_typed(plasma):
    job = open_dialog(plasma)
    plasma.dialog.type(PASSWORD[:5])
    plasma.laptop.touch("thumb")
    plasma.dialog.wait_for_text("2 tries left")
    plasma.dialog.give_password(PASSWORD[5:])
    assert job.wait().status == 0
    plasma.laptop.reader.wait_until_idle()


def cancelling_the_dialog_frees_the_reader(plasma):
    job = open_dialog(plasma)
    plasma.dialog.press("Escape")
    assert job.wait().status != 0
    plasma.laptop.reader.wait_until_idle()


def a_finger_from_another_program_is_announced(plasma):
    plasma.laptop.enroll(name="left-thumb", finger="thumb")
    plasma.shell.wait_for_text("Fingerprint sign-in was turned off")
    plasma.shell.wait_for_text("Turn On Again")
