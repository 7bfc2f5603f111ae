"""The real LightDM with its GTK greeter."""

from pam_support import PASSWORD
from real_desktop import XScreen, password_failures, wait_until
from x11_desktop import boot_with_sign_in_on


def has_session(laptop):
    return bool(laptop.peek("pgrep --uid alice --exact openbox"))


def start_greeter(laptop):
    laptop.run("systemctl stop lightdm; loginctl terminate-user alice", check=False)
    wait_until(lambda: "alice" not in laptop.peek("loginctl list-users"), "alice was logged out")
    laptop.run("rm -f /var/log/lightdm/lightdm.log; systemctl start lightdm")
    wait_for_question(laptop, 1)


def wait_for_question(laptop, number):
    def questions():
        return laptop.peek("cat /var/log/lightdm/lightdm.log").count("Prompt greeter with")

    wait_until(lambda: questions() >= number, "the greeter asked for the password")


def test_enter_and_a_touch_log_in_and_a_miss_does_not_drop_the_password(desktop_laptops):
    laptop, console = boot_with_sign_in_on(desktop_laptops, graphical_seat=True)
    console.close()
    laptop.configure("first-login = finger")
    screen = XScreen(laptop, ":0")
    desktop_laptops.add_camera("greeter", screen.png)

    start_greeter(laptop)
    screen.press("Return")
    laptop.touch()
    wait_until(lambda: has_session(laptop), "the session had started")

    start_greeter(laptop)
    screen.press("Return")
    laptop.touch("thumb")
    wait_for_question(laptop, 4)
    screen.type(PASSWORD + "\r")
    wait_until(lambda: has_session(laptop), "the session had started")
    assert password_failures(laptop) == 0
