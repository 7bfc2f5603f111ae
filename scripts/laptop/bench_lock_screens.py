"""The part of `make bench` that times GNOME's and KDE's real lock screens."""

import time
from collections import defaultdict
from contextlib import closing
from pathlib import Path

from bench_desktop import FINGER_MODULES, take_turns
from bench_support import COMMON_AUTH, Samples, compare
from gnome_desktop import Gnome
from pam_support import PASSWORD
from plasma_desktop import Plasma
from real_desktop import DesktopLaptops

# It stands for a laptop without a fingerprint module.
NO_FINGER_MODULE = "pam_debug.so auth=authinfo_unavail"
# The screen is drawn in software, and what is left of that must not count.
SETTLING_SECONDS = 1.0


class LockScreenTimer:
    """Times from a touch, or from the password's Enter, until the desktop tells logind that it is unlocked."""

    def __init__(self, desktop: Gnome | Plasma, finger_service: str) -> None:
        self.times: Samples = defaultdict(list)
        self._desktop = desktop
        self._laptop = desktop.laptop
        self._finger_stack_path = f"/etc/pam.d/{finger_service}"
        self._finger_stack = self._laptop.read(self._finger_stack_path).decode()
        self._common_auth = self._laptop.read(COMMON_AUTH)
        self._laptop.run("fingerkey setup --undo --yes")
        self._plain_common_auth = self._laptop.read(COMMON_AUTH)
        self._laptop.run("fingerkey setup --yes")

        desktop.log_in_by_password()
        self._keyboard = self._laptop.terminal("DISPLAY=:9 exec xdotool -")
        self._hints = self._laptop.terminal("busctl monitor --match member=SetLockedHint | cat")
        self._hints.expect("Monitoring")

    def touch(self, stack: str) -> None:
        self._lock(stack)
        self._laptop.reader.wait_until_armed()
        start = time.perf_counter()
        self._laptop.reader.send("SCAN index", "plain")
        self._wait_for_unlock(f"touch {stack}", start)

    def type_password(self, stack: str) -> None:
        self._lock(stack)
        self._keyboard.type(f"type {PASSWORD}")
        time.sleep(SETTLING_SECONDS)
        start = time.perf_counter()
        self._keyboard.type("key Return")
        self._wait_for_unlock(f"password {stack}", start)

    def _lock(self, stack: str) -> None:
        module = FINGER_MODULES.get(stack, NO_FINGER_MODULE)
        self._laptop.write(self._finger_stack_path, self._finger_stack.replace("pam_fingerkey.so", module))
        self._laptop.write(COMMON_AUTH, self._common_auth if stack == "fingerkey" else self._plain_common_auth)
        self._desktop.lock()
        self._hints.expect("BOOLEAN true")
        self._desktop.open_unlock_prompt()
        time.sleep(SETTLING_SECONDS)

    def _wait_for_unlock(self, name: str, start: float) -> None:
        self._hints.expect("BOOLEAN false")
        self.times[name].append(time.perf_counter() - start)
        self._desktop.wait_until_unlocked()
        self._laptop.reader.wait_until_idle()


def measure_lock_screens(package: Path, rounds: int) -> None:
    print("\nThe real lock screens, until logind is told")
    desktops: list[tuple[str, type[Gnome | Plasma], str]] = [
        ("GNOME", Gnome, "gdm-fingerprint"),
        ("KDE", Plasma, "kde-fingerprint"),
    ]
    for name, start_desktop, finger_service in desktops:
        with closing(DesktopLaptops(package)) as laptops:
            timer = LockScreenTimer(start_desktop(laptops), finger_service)
            take_turns(rounds, "pam_fprintd", timer.touch)
            take_turns(rounds, "pam_unix", timer.type_password)
        compare(timer.times, f"  {name}: touch to unlock", "touch", "pam_fprintd")
        compare(timer.times, f"  {name}: Enter to unlock", "password", "pam_unix")
