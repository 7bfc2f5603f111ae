"""The real GDM and GNOME Shell: the greeter, the lock screen, polkit's dialog and notifications."""

import pytest
from gnome_desktop import FINGER_HINT, Gnome
from graphical_login import SESSION_DISPLAY
from interruptions import INTERRUPTIONS, QUICK_SETTINGS
from pam_support import PASSWORD, miss_three_times
from real_desktop import operate, password_failures, wait_until
from steps import status

PKEXEC = "pkexec --disable-internal-agent true"
# Places on the screen
SCAN_NEW_FINGERPRINT = (718, 320)
LEFT_THUMB = (718, 566)
NOTIFICATION = (640, 90)


@pytest.fixture
def gnome(desktop_laptops):
    return Gnome(desktop_laptops)


def lock_and_listen(gnome):
    gnome.lock()
    gnome.open_unlock_prompt()
    gnome.laptop.reader.wait_until_armed()


def test_the_lock_screen(gnome):
    gnome.log_in_by_password()
    gnome.laptop.configure(*QUICK_SETTINGS)
    for interrupt in INTERRUPTIONS:
        a_touch_unlocks_after(interrupt, gnome)
    a_password_unlocks_during_the_scan_and_frees_the_reader(gnome)
    cancelling_frees_the_reader(gnome)
    a_lock_out_is_explained_and_the_password_lifts_it(gnome)
    assert password_failures(gnome.laptop) == 0


def a_touch_unlocks_after(interrupt, gnome):
    lock_and_listen(gnome)
    interrupt(gnome.laptop)
    assert gnome.laptop.touch() == "verify-match"
    gnome.wait_until_unlocked()


def a_password_unlocks_during_the_scan_and_frees_the_reader(gnome):
    lock_and_listen(gnome)
    gnome.desktop.fill_in(PASSWORD[:5])
    gnome.laptop.touch("thumb")
    gnome.desktop.wait_for_message("Not recognized.")
    gnome.desktop.give_password(PASSWORD[5:])
    gnome.wait_until_unlocked()
    gnome.laptop.reader.wait_until_idle()


def cancelling_frees_the_reader(gnome):
    lock_and_listen(gnome)
    gnome.desktop.press("Escape")
    gnome.laptop.reader.wait_until_idle()
    gnome.open_unlock_prompt()
    gnome.laptop.touch()
    gnome.wait_until_unlocked()


def a_lock_out_is_explained_and_the_password_lifts_it(gnome):
    gnome.laptop.run("fingerkey lock", "alice")
    gnome.lock()
    gnome.open_unlock_prompt()
    gnome.desktop.wait_for_message("The finger is locked.")
    gnome.desktop.give_password()
    gnome.wait_until_unlocked()
    assert not status(gnome.laptop)["needs_password"]


def test_the_greeter(gnome):
    a_refusal_costs_no_password_try(gnome)
    gnome.log_out()
    misses_cost_no_password_try(gnome)
    switch_user_takes_the_finger_and_the_password_lifts_a_lock_out(gnome)
    gnome.log_out()
    gnome.choose_alice()
    gnome.laptop.touch()
    gnome.wait_for_desktop()


def type_two_wrong_passwords_and_the_right_one(gnome):
    """GDM goes back to its list of users at the third failure."""
    for _ in range(2):
        failures = password_failures(gnome.laptop)
        gnome.greeter.give_password("wrong")
        wait_until(lambda: password_failures(gnome.laptop) > failures, "the password was refused")
        wait_until(lambda: gnome.greeter.view().typed == "", "the field was emptied")
    gnome.greeter.give_password()
    gnome.wait_for_desktop()


def a_refusal_costs_no_password_try(gnome):
    gnome.laptop.configure("first-login = password")
    gnome.choose_alice()
    gnome.greeter.wait_for_message("Password needed this time.")
    type_two_wrong_passwords_and_the_right_one(gnome)
    gnome.laptop.configure("first-login = finger")


def misses_cost_no_password_try(gnome):
    gnome.choose_alice()
    gnome.greeter.wait_for_message(FINGER_HINT)
    miss_three_times(gnome.laptop)
    type_two_wrong_passwords_and_the_right_one(gnome)


def switch_user_takes_the_finger_and_the_password_lifts_a_lock_out(gnome):
    gnome.switch_user()
    gnome.choose_alice()
    gnome.laptop.touch()
    gnome.wait_until_back_in_session()

    gnome.laptop.run("fingerkey lock", "alice")
    gnome.switch_user()
    gnome.choose_alice()
    gnome.greeter.wait_for_message("The finger is locked.")
    gnome.greeter.give_password()
    gnome.wait_until_back_in_session()
    assert not status(gnome.laptop)["needs_password"]


def test_polkits_dialog_and_the_notification(gnome):
    gnome.log_in_by_password()
    gnome.wait_for_prompt_program()
    gnome.laptop.configure("timeout = 2min")
    a_touch_closes_the_dialog(gnome)
    a_miss_keeps_what_was_typed(gnome)
    cancelling_the_dialog_frees_the_reader(gnome)
    assert password_failures(gnome.laptop) == 0
    a_finger_from_gnomes_settings_is_announced(gnome)


def open_dialog(gnome):
    job = gnome.run_app(PKEXEC)
    gnome.desktop.wait_for_password_field()
    gnome.laptop.reader.wait_until_armed()
    return job


def a_touch_closes_the_dialog(gnome):
    job = open_dialog(gnome)
    gnome.desktop.wait_for_text("Touch the fingerprint reader")
    view = gnome.desktop.view()
    assert (view.dialogs, view.windows) == (1, [])
    gnome.laptop.touch()
    assert job.wait().status == 0
    wait_until(lambda: gnome.desktop.view().dialogs == 0, "the dialog had closed")


def a_miss_keeps_what_was_typed(gnome):
    job = open_dialog(gnome)
    gnome.desktop.fill_in(PASSWORD[:5])
    gnome.laptop.touch("thumb")
    gnome.laptop.reader.wait_until_armed()
    gnome.desktop.give_password(PASSWORD[5:])
    assert job.wait().status == 0
    gnome.laptop.reader.wait_until_idle()


def cancelling_the_dialog_frees_the_reader(gnome):
    job = open_dialog(gnome)
    gnome.desktop.press("Escape")
    assert job.wait().status != 0
    gnome.laptop.reader.wait_until_idle()


def a_finger_from_gnomes_settings_is_announced(gnome):
    def in_settings(*steps):
        operate(gnome.laptop, SESSION_DISPLAY, "gnome-control-center", *steps)

    gnome.run_app("gnome-control-center system users")
    in_settings("tab:Fingerprint Login", "key:space", "see:Scan new fingerprint")
    # The menu of fingers opens only where it fits, and the keyboard does not reach it.
    gnome.desktop.evaluate("global.display.focus_window.move_frame(true, 150, 0)")
    gnome.desktop.click(*SCAN_NEW_FINGERPRINT)
    in_settings("see:Left thumb")
    gnome.desktop.click(*LEFT_THUMB)
    gnome.desktop.give_password()
    assert gnome.laptop.reader.finish_enrollment("thumb") == "enroll-completed"

    gnome.desktop.wait_for_text("Fingerprint sign-in was turned off")
    # GNOME shows a notification's buttons under the pointer.
    gnome.desktop.xdotool("mousemove", *map(str, NOTIFICATION))
    gnome.desktop.wait_for_text("Turn On Again")
