#!/usr/bin/python3
"""Usage: polkit-agent NAME PID

Acts as the polkit dialog of process PID, under the program name NAME. It prints each line of polkit's helper, and
passes on each line that is typed. The line "cancel" hangs up instead.
"""

import getpass
import os
import select
import socket
import subprocess
import sys
from pathlib import Path

import dbus
import dbus.service
from dbus.mainloop.glib import DBusGMainLoop
from gi.repository import GLib

HELPER_SOCKET = "/run/polkit/agent-helper.socket"
SETUID_HELPER = "/usr/lib/polkit-1/polkit-agent-helper-1"


def start_helper() -> socket.socket:
    """Newer polkits start their helper from a socket, and older ones as a setuid program."""
    user = getpass.getuser()
    if os.path.exists(HELPER_SOCKET):
        helper = socket.socket(socket.AF_UNIX)
        helper.connect(HELPER_SOCKET)
        helper.sendall(f"{user}\n".encode())
        return helper
    helper, other_end = socket.socketpair()
    with other_end:
        subprocess.Popen([SETUID_HELPER, user], stdin=other_end.fileno(), stdout=other_end.fileno())
    return helper


def relay(helper: socket.socket) -> None:
    while True:
        ready, _, _ = select.select([helper.fileno(), sys.stdin.fileno()], [], [])
        if helper.fileno() in ready:
            output = helper.recv(4096)
            if not output:
                return
            print(output.decode(), end="", flush=True)
            continue
        line = sys.stdin.readline()
        if line == "cancel\n":
            return
        helper.sendall(line.encode())


class Agent(dbus.service.Object):  # type: ignore[misc]
    @dbus.service.method("org.freedesktop.PolicyKit1.AuthenticationAgent", "sssa{ss}sa(sa{sv})")  # type: ignore[misc]
    def BeginAuthentication(self, _action: str, _text: str, _icon: str, _details: object, cookie: str,
                            _identities: object) -> None:
        with start_helper() as helper:
            helper.sendall(f"{cookie}\n".encode())
            relay(helper)


def main() -> None:
    name, pid = sys.argv[1:]
    Path("/proc/self/comm").write_text(name)
    bus = dbus.SystemBus(mainloop=DBusGMainLoop())
    Agent(bus, "/agent")
    subject = ("unix-process", {"pid": dbus.UInt32(pid), "start-time": dbus.UInt64(0), "uid": dbus.Int32(os.getuid())})
    bus.call_blocking("org.freedesktop.PolicyKit1", "/org/freedesktop/PolicyKit1/Authority",
                      "org.freedesktop.PolicyKit1.Authority", "RegisterAuthenticationAgent", "(sa{sv})ss",
                      [subject, "C", "/agent"])
    print("registered", flush=True)
    GLib.MainLoop().run()


if __name__ == "__main__":
    main()
