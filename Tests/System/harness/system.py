"""Which system the laptop runs: a Debian release and a system bus."""

import platform
import sys
from dataclasses import dataclass

RELEASES = {"12": "bookworm", "13": "trixie", "sid": "sid"}
"""Each release's code name, oldest first."""
BUSES = ["dbus-daemon", "dbus-broker"]


@dataclass(frozen=True)
class System:
    release: str
    bus: str

    @property
    def code_name(self) -> str:
        return RELEASES[self.release]

    def is_older_than(self, release: str) -> bool:
        order = list(RELEASES)
        return order.index(self.release) < order.index(release)


def own_release() -> str:
    """This machine's release. Debian's testing and unstable have no number."""
    number = platform.freedesktop_os_release().get("VERSION_ID", "sid")
    return number if number in RELEASES else "sid"


def parse_system(text: str) -> System:
    """Parses RELEASE or RELEASE/BUS. The defaults are this machine's release and dbus-daemon."""
    release, _, bus = text.partition("/")
    system = System(release or own_release(), bus or BUSES[0])
    if system.release not in RELEASES or system.bus not in BUSES:
        sys.exit(f"There is no system `{text}`. Name a release ({', '.join(RELEASES)}), and after a slash perhaps a"
                 f" bus ({', '.join(BUSES)}).")
    if system.is_older_than(own_release()):
        sys.exit(f"What is built on Debian {own_release()} does not run on Debian {system.release}. Build there.")
    return system
