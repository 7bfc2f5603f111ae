"""A reader that is slow, held or odd is waited for or skipped, and is not reported as a fault."""

import pytest
from cli_steps import objects
from pam_support import FINGER_FIRST, HINT, install
from steps import doctor_problems, enable, sudo_by_touch

HOLD_THE_PLAIN_OR_CHIP_READER = """
import dbus, sys, time
bus = dbus.SystemBus()
name = "net.reactivated.Fprint"
for path in bus.call_blocking(name, "/net/reactivated/Fprint/Manager", name + ".Manager", "GetDevices", "", []):
    if sys.argv[1] in bus.call_blocking(name, path, dbus.PROPERTIES_IFACE, "Get", "ss", [name + ".Device", "name"]):
        bus.call_blocking(name, path, name + ".Device", "Claim", "s", ["alice"])
print("holding", flush=True)
time.sleep(3600)
"""
FPRINTD_WITH_A_PRINT_FROM_WINDOWS = """
import dbus, dbus.service, dbus.mainloop.glib
from gi.repository import GLib

NAME, PATH = "net.reactivated.Fprint", "/net/reactivated/Fprint"
prints = ["WINBIO_FINGER_UNSPECIFIED_POS_01"]

class Manager(dbus.service.Object):
    @dbus.service.method(NAME + ".Manager", out_signature="ao")
    def GetDevices(self): return [PATH + "/Device/0"]

class Device(dbus.service.Object):
    @dbus.service.method(dbus.PROPERTIES_IFACE, in_signature="s", out_signature="a{sv}")
    def GetAll(self, interface): return {"name": "Sensor"}
    @dbus.service.method(NAME + ".Device", in_signature="s", out_signature="as")
    def ListEnrolledFingers(self, user): return prints
    @dbus.service.method(NAME + ".Device", in_signature="s")
    def Claim(self, user): pass
    @dbus.service.method(NAME + ".Device")
    def Release(self): pass
    @dbus.service.method(NAME + ".Device")
    def DeleteEnrolledFingers2(self): prints.clear()

bus = dbus.SystemBus(mainloop=dbus.mainloop.glib.DBusGMainLoop())
objects = Manager(bus, PATH + "/Manager"), Device(bus, PATH + "/Device/0")
bus.request_name(NAME)
print("ready")
GLib.MainLoop().run()
"""


def match_and_rest_the_finger(laptop, milliseconds):
    """The reader reports the match at once, and then stays busy, whoever cancels."""
    laptop.reader.wait_until_armed()
    # The first pause lets the rest be queued, which is how the virtual reader is told to finish late.
    for command in ["SET_CANCELLATION_ENABLED 0", "SLEEP 500", "SCAN index", f"SLEEP {milliseconds}"]:
        laptop.reader.send(command)
    laptop.reader.wait_until_idle()


def test_a_reader_that_is_slow_to_open_is_waited_for(laptop, alice):
    alice.start("sudo id -un")
    laptop.reader.wait_until_armed()
    laptop.reader.send("SET_KEEP_ALIVE 1")
    laptop.touch()
    alice.finish()
    assert doctor_problems(laptop) == {}
    laptop.reader.send("SLEEP 6000")
    assert doctor_problems(laptop) == {}
    laptop.reader.send("SLEEP 6000")
    sudo_by_touch(laptop, alice)

    # Here the password comes after the scan, and must not wait for all of that.
    install(laptop, "pam-host")
    laptop.configure(FINGER_FIRST)
    assert doctor_problems(laptop) == {}
    laptop.reader.send("SLEEP 30000")
    alice.start("pam-host polkit-1 alice")
    assert "slow to get ready" in alice.expect("question: Password: ")


@pytest.mark.parametrize("first", ["fingerkey verify", "fprintd-verify"])
def test_a_finger_that_is_still_down_after_a_match_does_not_make_the_reader_busy(laptop, alice, first):
    laptop.start(first, "alice")
    match_and_rest_the_finger(laptop, 3500)
    assert doctor_problems(laptop) == {}
    laptop.start(first, "alice")
    match_and_rest_the_finger(laptop, 3500)
    sudo_by_touch(laptop, alice)


@pytest.mark.parametrize("held, free", [("device for", "chip"), ("storage", "plain")])
def test_a_busy_reader_is_skipped_for_the_next_one_with_prints(laptop, alice, held, free):
    laptop.use_readers("plain", "chip")
    job = laptop.start("fingerkey enroll right-index --reader storage --user alice --yes")
    laptop.reader.finish_enrollment("index")
    job.wait()
    enable(laptop)
    laptop.write("/tmp/hold.py", HOLD_THE_PLAIN_OR_CHIP_READER)
    laptop.run("fingerkey doctor", "alice")  # It ends only once both readers have been released.
    laptop.terminal(f"exec python3 /tmp/hold.py '{held}'").expect("holding")
    for command in ["sudo true", "fingerkey verify --direct"]:
        alice.start(command)
        alice.expect(HINT)
        assert laptop.reader.touch("index", free) == "verify-match"
        assert alice.finish().status == 0
    assert "warning  Another program is using" in laptop.run("fingerkey doctor", "alice").out


def test_a_print_with_an_unknown_name_is_listed_and_deleted(laptop):
    name = "WINBIO_FINGER_UNSPECIFIED_POS_01"
    laptop.run("systemctl mask --now fprintd")
    laptop.write("/tmp/fprintd.py", FPRINTD_WITH_A_PRINT_FROM_WINDOWS)
    laptop.terminal("exec python3 /tmp/fprintd.py").expect("ready")
    assert objects(laptop.run("fingerkey list --json", "alice").out) == [{"finger": name, "reader": "Sensor"}]
    problems = doctor_problems(laptop)
    assert "delete --all" in problems["unknown-print"] and "not-enrolled" not in problems
    assert name in laptop.run("fingerkey delete --all --yes", "alice").out
    assert laptop.run("fingerkey list --json", "alice").out == ""
