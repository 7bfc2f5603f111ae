"""`fingerkey doctor`, run by alice without root, on a laptop with one thing wrong."""

import json

import pytest

OPEN_FPRINTD = """
import dbus, dbus.service, dbus.mainloop.glib
from gi.repository import GLib

class Manager(dbus.service.Object):
    @dbus.service.method("net.reactivated.Fprint.Manager", out_signature="ao")
    def GetDevices(self): return []
    @dbus.service.method("net.reactivated.Fprint.Manager", in_signature="o")
    def RegisterDevice(self, path): pass

bus = dbus.SystemBus(mainloop=dbus.mainloop.glib.DBusGMainLoop())
manager = Manager(bus, "/net/reactivated/Fprint/Manager")
bus.request_name("net.reactivated.Fprint")
print("ready")
GLib.MainLoop().run()
"""


def report(terminal):
    outcome = terminal.run("fingerkey doctor --json")
    found = json.loads(outcome.output)
    assert outcome.status == min(found["problems"], 1)
    return found


def problems(terminal):
    return {item["code"]: item for item in report(terminal)["findings"] if item["level"] == "problem"}


def test_a_newcomer_is_sent_to_the_one_command(laptop):
    outcome = laptop.login().run("fingerkey doctor")
    assert outcome.status == 1
    assert [line.split("`")[1] for line in outcome.output.splitlines() if "Fix:" in line] == ["fingerkey setup"] * 3


def test_a_working_laptop_has_no_problem_and_is_not_changed(laptop, alice):
    files = "find /etc /var/lib/fprint /var/lib/pam -type f -exec sha256sum {} + | sort; fingerkey log --user alice"
    before = laptop.run(files).out
    scans = laptop.reader.scans
    outcome = alice.run("fingerkey doctor")
    assert (outcome.status, outcome.output.splitlines()[-1]) == (0, "No problems found.")
    assert {item["level"] for item in report(alice)["findings"]} == {"ok"}
    assert (laptop.run(files).out, laptop.reader.scans) == (before, scans)


@pytest.mark.parametrize("damage, code, detail", [
    ("systemctl mask --now fprintd", "fprintd-down", "fprintd"),
    ("systemctl stop fprintd; rm /usr/share/dbus-1/system-services/net.reactivated.Fprint.service;"
     " systemctl reload dbus", "no-fprintd", "not installed"),
    ("systemctl mask --now fingerkeyd", "service-down", "does not answer"),
    ("echo 'attempts = many' >/etc/fingerkey.conf", "bad-settings", "attempts"),
    ("echo 'enabled = no' >/etc/fingerkey.conf", "disabled-by-admin", "turned off"),
    ("fingerkey lock --user alice", "locked-out", "locked"),
    ("fingerkey setup --undo --yes", "pam-not-set-up", "not set up"),
    ("rm /usr/lib/*/security/pam_fingerkey.so", "not-installed", "pam_fingerkey.so"),
    ("sed -i '1a auth sufficient pam_fprintd.so' /usr/lib/pam.d/polkit-1", "pam-fprintd",
     "/usr/lib/pam.d/polkit-1, line 2"),
    ("sed -i 's/success=2/success=3/; /conv_err/a auth requisite pam_oath.so' /etc/pam.d/common-auth", "skips-check",
     "pam_oath.so"),
], ids=lambda value: value[:20])
def test_one_fault_is_named_once_with_its_fix(laptop, alice, damage, code, detail):
    assert problems(alice) == {}
    laptop.run(damage)
    found = problems(alice)
    assert list(found) == [code]
    assert detail in found[code]["message"] and found[code]["fix"]


def test_a_reader_with_no_driver_is_distinguished_from_no_reader(laptop, alice):
    laptop.use_readers()
    laptop.run("mount -t tmpfs none /sys/bus")

    def plug(port, vendor, product):
        laptop.write(f"/sys/bus/usb/devices/{port}/idVendor", vendor + "\n")
        laptop.write(f"/sys/bus/usb/devices/{port}/idProduct", product + "\n")

    plug("1-1", "04f3", "2234")
    assert list(problems(alice)) == ["no-reader"]
    plug("1-2", "27c6", "55a4")
    assert "27c6:55a4" in problems(alice)["no-driver"]["message"]
    assert report(alice)["usb_readers"] == ["27c6:55a4"]


def test_open_fprintd_is_distinguished_from_fprintd(laptop, alice):
    assert problems(alice) == {}
    laptop.run("systemctl mask --now fprintd")
    laptop.write("/tmp/open-fprintd.py", OPEN_FPRINTD)
    laptop.terminal("python3 /tmp/open-fprintd.py").expect("ready")
    assert list(problems(alice))[0] == "open-fprintd"


def test_a_busy_reader_is_named_and_its_scan_goes_on(laptop, alice):
    scan = laptop.start("fprintd-verify alice")
    laptop.reader.wait_until_armed()
    assert list(problems(alice)) == ["reader-busy"]
    assert laptop.touch() == "verify-match"
    scan.wait()
    assert problems(alice) == {}


def test_a_reader_that_is_stuck_after_sleep_is_named_and_the_fix_works(laptop, alice):
    scan = laptop.start("fprintd-verify alice")
    laptop.reader.wait_until_armed()
    with laptop.asleep():
        scan.wait()
    found = problems(alice)
    assert list(found) == ["reader-wedged"]
    laptop.run(found["reader-wedged"]["fix"].split("`")[1])
    assert problems(alice) == {}


@pytest.mark.parametrize("file, afterwards", [("state.db", "not-enabled"), ("host.key", "key-lost")])
def test_damaged_state_is_named_and_the_fix_works(laptop, alice, file, afterwards):
    laptop.run(f"systemctl stop fingerkeyd; cd /var/lib/fingerkey; rm -f {file}-*; seq 200 >{file}")
    laptop.run(problems(alice)["damaged-state"]["fix"].split("`")[1])
    assert list(problems(alice)) == [afterwards]


def test_only_root_may_ask_about_another_user(laptop, alice):
    laptop.run(laptop.from_desktop("fingerkey doctor --user alice"))
    assert laptop.run("fingerkey doctor --user alice", user="bob", check=False).status == 5


def test_over_ssh_the_missing_permission_is_named(laptop, alice):
    assert problems(alice) == {}
    assert list(problems(laptop.ssh())) == ["no-permission", "not-local"]
