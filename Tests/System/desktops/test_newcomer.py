"""A newcomer on GNOME in German, from the installed package to unlocking the screen by touch."""

from gnome_desktop import Shell
from graphical_login import GREETER_DISPLAY, SESSION_DISPLAY, GraphicalLaptop
from harness import System
from languages import translated
from pam_support import PASSWORD
from real_desktop import IMAGES, wait_until

TRANSCRIPT = "/home/alice/transcript"


class FreshGnome(GraphicalLaptop):
    """fingerkey is installed and nothing is set up. alice has logged in with her password."""

    def __init__(self, laptops):
        system = System("13", "dbus-daemon")
        self.laptop = laptops.boot("gnome", system, graphical_seat=True, additions=[IMAGES / "german"])
        greeter = Shell(self.laptop, "Debian-gdm", GREETER_DISPLAY)
        self.desktop = Shell(self.laptop, "alice", SESSION_DISPLAY)
        laptops.add_camera("greeter", greeter.png)
        laptops.add_camera("desktop", self.desktop.png)
        self.laptop.run("systemctl start gdm")
        greeter.wait_until_started()
        greeter.wait_for_text("alice")
        greeter.press("Return")
        greeter.give_password()
        self.desktop.wait_until_started()
        self.desktop.press("Escape")
        wait_until(lambda: not self.desktop.evaluate("Main.overview.visible"), "the overview had closed")

    def run_in_terminal(self, command):
        self.run_app(f"gnome-terminal -- script --quiet --flush --return --command '{command}' {TRANSCRIPT}")
        wait_until(lambda: self.desktop.evaluate("global.display.focus_window !== null"), "a terminal had the focus")

    @property
    def transcript(self):
        return self.laptop.peek(f"cat {TRANSCRIPT} 2>/dev/null")

    def answer(self, question, answer):
        wait_until(lambda: question in self.transcript, f"the terminal showed {question!r}")
        self.desktop.type(answer)
        self.desktop.press("Return")


def test_one_command_leads_to_unlocking_the_screen_by_touch_in_german(desktop_laptops):
    gnome = FreshGnome(desktop_laptops)
    laptop = gnome.laptop
    # The process with root has to speak German even if sudo gives it another language.
    laptop.write("/etc/sudoers.d/language", 'Defaults env_check -= "LANG LANGUAGE LC_*"\n', 0o440)
    laptop.write("/etc/default/locale", "LANG=C.UTF-8\n")

    gnome.run_in_terminal("fingerkey setup")
    gnome.answer("[sudo]", PASSWORD)
    gnome.answer(translated("de", "setup.confirm-changes"), "j")
    assert laptop.reader.finish_enrollment("index") == "enroll-completed"
    gnome.answer(translated("de", "command.password-prompt", user="alice"), PASSWORD)
    assert laptop.touch() == "verify-match"
    wait_until(lambda: gnome.transcript.count("[sudo]") == 2, "the test's sudo asked")
    assert laptop.touch() == "verify-match"
    wait_until(lambda: "COMMAND_EXIT_CODE" in gnome.transcript, "the command had ended")
    assert 'COMMAND_EXIT_CODE="0"' in gnome.transcript, gnome.transcript

    laptop.write("/etc/default/locale", "LANG=de_DE.UTF-8\n")
    gnome.lock()
    gnome.desktop.press("space")
    gnome.desktop.wait_for_password_field()
    assert laptop.touch("thumb") == "verify-no-match"
    gnome.desktop.wait_for_message(translated("de", "module.not-recognized"))
    assert laptop.touch() == "verify-match"
    gnome.wait_until_unlocked()
