"""A screen that stays locked for longer than libfprint lets a reader scan. The virtual reader has that limit too."""

import time

from harness import System
from pam_support import install
from steps import enable, finish_sudo_by_password, set_locked

# An uninterrupted scan is cut off after 180 s.
LOCKED_SECONDS = 400


def test_the_reader_never_overheats_and_the_log_does_not_grow(desktop_laptops):
    laptop = desktop_laptops.boot("terminal-hosts", System("13", "dbus-daemon"))
    laptop.enroll()
    alice = laptop.login()
    laptop.run("fingerkey setup --yes")
    enable(laptop)
    install(laptop, "pam-host")
    laptop.write("/etc/pam.d/kde-fingerprint", "auth required pam_fingerkey.so\n")

    def log():
        units = "_SYSTEMD_UNIT=fingerkeyd.service + _SYSTEMD_UNIT=fprintd.service"
        return laptop.run(f"journalctl --sync; journalctl --output=cat {units}").out

    set_locked(laptop, True)
    screen = laptop.terminal("pam-host kde-fingerprint alice; sleep infinity", "alice")
    laptop.reader.wait_until_armed()
    log_at_first = log()
    statuses_at_first = len(laptop.reader.statuses)
    time.sleep(LOCKED_SECONDS)
    assert log() == log_at_first
    assert "verify-disconnected" not in laptop.reader.statuses[statuses_at_first:]

    # Nothing reports activity here, so the reader scans in short turns. This waits for the start of one.
    laptop.reader.wait_until_idle()
    assert laptop.touch() == "verify-match"
    screen.expect("result: success")
    set_locked(laptop, False)

    # The next prompt can scan for the whole of its time.
    alice.start("sudo id -un")
    alice.expect("No finger came in time")
    finish_sudo_by_password(alice)
