"""Undo always works: after a kill at any step, after edits by hand, and whatever else lies in the PAM folders."""

from itertools import count

import pytest
from layout_checks import rules_with, set_up_and_undone
from layout_steps import touch_opens_sudo, try_passwords
from layouts.arch import arch
from layouts.debian import debian
from layouts.fedora import with_authselect
from layouts.layout import ETC, VENDOR, Features
from stand_ins import compile_library, password_of

WITH_FPRINTD = Features(fprintd=True)
LAYOUTS = pytest.mark.parametrize(
    "layout", [build(WITH_FPRINTD) for build in (debian, arch, with_authselect)], ids=lambda layout: layout.name)
SETUP = "fingerkey setup --yes"
UNDO = "fingerkey setup --undo --yes"
JUNK = f"""set -e
    for folder in {ETC} {VENDOR}; do
      cd $folder
      mkfifo pipe
      mkdir folder
      ln -s loop loop
      ln -s missing dangling
      ln -s /dev/zero endless
      truncate --size=20M huge
      head -c 4000 /usr/bin/ls >binary
      printf 'auth required pam_unix.so\\r\\n' >from-windows
      printf '@include selfish\\nauth [success=99 pam_unix.so\\n' >selfish
      python3 -c 'import socket; socket.socket(socket.AF_UNIX).bind("socket")'
    done
"""


def is_killed(laptop, command, steps):
    """Runs the command until it has changed so many files. Returns whether it had more to do."""
    laptop.run(f"truncate --size={steps} /run/steps-left; echo /usr/lib/kill_at_step.so >/etc/ld.so.preload")
    result = laptop.run(f"setsid --wait {command}", check=False)
    laptop.run("rm /run/steps-left /etc/ld.so.preload")
    assert result.status in (0, 9, 137), result.err
    return result.status != 0


def assert_only_the_right_password_opens(laptop):
    attempts = [(service, "bob", password) for password in (password_of("bob"), "wrong")
                for service in ("sudo", "login")]
    finger_only = ("gdm-fingerprint", "erin", "wrong")
    assert try_passwords(laptop, [*attempts, finger_only]) == [True, True, False, False, False]


@LAYOUTS
@pytest.mark.parametrize("command", [SETUP, UNDO], ids=["setup", "undo"])
def test_a_kill_at_any_step_keeps_the_password_and_can_be_undone(with_layout, layout, command):
    machine = with_layout(layout)
    laptop = machine.laptop
    laptop.run("cat >/usr/lib/kill_at_step.so", stdin=compile_library("kill_at_step.c"))
    before = machine.snapshot()

    for steps in count():
        if command == UNDO:
            laptop.run(SETUP)
        if not is_killed(laptop, command, steps):
            break
        assert_only_the_right_password_opens(laptop)
        laptop.run(UNDO)
        # authselect's own temporary files are not ours to remove.
        laptop.run("rm -f /etc/authselect/{*-auth,postlogin,dconf-*,*.conf}.??????")
        assert machine.snapshot() == before, f"Killed after {steps} steps."
    assert steps > 3


@LAYOUTS
def test_other_things_in_the_pam_folders_stop_nothing(with_layout, layout):
    machine = with_layout(layout)
    laptop = machine.laptop
    clean = machine.snapshot()
    laptop.run(JUNK)
    before = machine.snapshot()
    laptop.run(SETUP)
    laptop.run(UNDO)
    assert machine.snapshot() == before

    with_layout(layout)
    assert machine.snapshot() == clean
    laptop.run(SETUP)
    laptop.run(JUNK)
    laptop.run(UNDO)
    assert machine.snapshot() == before


@pytest.mark.parametrize("edit", ["1i # My note", "/pam_fingerkey/s/$/ # mine/", "$a session optional pam_umask.so"])
def test_undo_keeps_later_edits_of_files_that_setup_edited_itself(with_layout, edit):
    machine = with_layout(arch(Features(faillock=True, factor=True)))
    laptop = machine.laptop
    laptop.run(SETUP)
    laptop.run(f"sed -i '{edit}' $(grep -l pam_fingerkey {ETC}/*)")
    laptop.run(UNDO)
    assert rules_with(laptop, "pam_fingerkey") == []
    assert_only_the_right_password_opens(laptop)
    if "pam_fingerkey" not in edit:
        assert edit[3:].encode() in laptop.read(f"{ETC}/system-auth")

    with set_up_and_undone(machine):
        assert touch_opens_sudo(machine)
