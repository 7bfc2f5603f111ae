#!/usr/bin/python3
"""Usage: refusing-service

Takes the place of fingerkeyd, which must not be running. It answers DeleteToken with the bus error that the app id
names, so that a test can give a client every error.
"""

from typing import Any

import dbus
import dbus.lowlevel
from dbus.mainloop.glib import DBusGMainLoop
from gi.repository import GLib


def refuse(bus: Any, message: Any) -> Any:
    if message.get_member() != "DeleteToken":
        return dbus.lowlevel.HANDLER_RESULT_NOT_YET_HANDLED
    error_name = message.get_args_list()[0]
    bus.send_message(dbus.lowlevel.ErrorMessage(message, error_name, "Refused."))
    return dbus.lowlevel.HANDLER_RESULT_HANDLED


def main() -> None:
    bus = dbus.SystemBus(mainloop=DBusGMainLoop())
    bus.add_message_filter(refuse)
    bus.request_name("org.fingerkey.Service1")
    print("ready", flush=True)
    GLib.MainLoop().run()


if __name__ == "__main__":
    main()
