"""What the tests of the packages need to see the passkey device's unit start and stop."""

from harness import Laptop

UNIT = "fingerkey-passkeys"
BUS_NAME = "org.fingerkey.Passkeys1"

SOCKET = """\
[Socket]
ListenStream=/dev/uhid
SocketMode=0600
Accept=yes
[Install]
WantedBy=sockets.target
"""
SERVICE = """\
[Service]
ExecStart=cat
StandardInput=socket
StandardOutput=null
"""


def add_silent_uhid(laptop: Laptop) -> None:
    """Makes /dev/uhid a socket that discards what it gets, from now on and at each boot. It makes no device."""
    laptop.write("/etc/systemd/system/silent-uhid.socket", SOCKET)
    laptop.write("/etc/systemd/system/silent-uhid@.service", SERVICE)
    laptop.run("systemctl enable --now silent-uhid.socket")


def unit_property(laptop: Laptop, name: str) -> str:
    return laptop.run(f"systemctl show --value --property={name} {UNIT}").out.strip()


def running_pid(laptop: Laptop) -> str:
    """The unit's process, which must be ready and have its name on the bus."""
    assert unit_property(laptop, "SubState") == "running", laptop.run(f"journalctl --unit={UNIT}").out
    pid = unit_property(laptop, "MainPID")
    assert f"PID={pid}" in laptop.run(f"busctl status {BUS_NAME}").out.splitlines()
    return pid
