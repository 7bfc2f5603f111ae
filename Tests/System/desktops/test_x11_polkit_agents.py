"""LXDE's polkit agent, which goes on reading while it asks, and MATE's, which does not."""

import pytest
from desktop_support import Program
from pam_support import PASSWORD
from real_desktop import password_failures, wait_until
from x11_desktop import boot_to_desktop, password_field_has_focus

LXDE = "/usr/bin/lxpolkit"
MATE = "/usr/libexec/polkit-mate-authentication-agent-1"


@pytest.mark.parametrize("agent, needs_enter", [(LXDE, False), (MATE, True)], ids=["lxde", "mate"])
def test_the_password_field_is_there_during_the_scan(desktop_laptops, agent, needs_enter):
    desktop, screen = boot_to_desktop(desktop_laptops)
    laptop = desktop.laptop
    laptop.configure("timeout = 2min")
    name = Program(desktop, agent, warnings_are_fatal=False).name
    wait_until(lambda: "Agent for unix-session" in laptop.run("journalctl -u polkit").out, "the agent had registered")

    def open_dialog():
        desktop.shell.start("pkexec --disable-internal-agent true")
        laptop.reader.wait_until_armed()
        wait_until(lambda: password_field_has_focus(desktop.run(f"screen {name} read")), "the dialog asked")

    open_dialog()
    laptop.touch()
    if needs_enter:
        screen.press("Return")
    assert desktop.shell.finish().status == 0

    open_dialog()
    screen.type(PASSWORD[:5])
    laptop.touch("thumb")
    laptop.reader.wait_until_armed()
    screen.type(PASSWORD[5:] + "\r")
    assert desktop.shell.finish().status == 0
    laptop.reader.wait_until_idle()

    open_dialog()
    screen.press("Escape")
    assert desktop.shell.finish().status != 0
    laptop.reader.wait_until_idle()
    assert password_failures(laptop) == 0
