"""What only a real kernel shows: uhid, udev's ACLs, virtual consoles, and devices in the units' sandboxes.

An emulated boot is slow, so the tests share one laptop. Each begins with alice at her console and her passkeys on.
"""

import json
from contextlib import closing

import pytest
from harness import KernelLaptop, System, desktop_disk
from kernel_support import (CONSOLES, FINGERS, IMAGE, create_passkey, devices, listed, open_error,
                            sign_in, sign_in_request, sit_down, users_in_acl, wait_for_device, with_one_touch)
from pam_support import install
from passkeys_unit import UNIT, running_pid
from steps import get_token, store_token

DENIED = "Permission denied"
JOURNAL = f"journalctl --boot --lines=60 --output=short-precise --no-hostname --unit=fingerkeyd --unit={UNIT}"


@pytest.fixture(scope="module")
def shared_laptop(product):
    with closing(KernelLaptop(desktop_disk(product, System("13", "dbus-daemon"), IMAGE))) as laptop:
        for user, finger in FINGERS.items():
            laptop.enroll(user, finger=finger)
        sit_down(laptop, "alice")
        yield laptop


@pytest.fixture
def laptop(shared_laptop):
    shared_laptop.switch_to(CONSOLES["alice"])
    yield shared_laptop
    # pytest shows this only for a test that failed.
    print(shared_laptop.peek(JOURNAL))


@pytest.fixture
def device(laptop):
    laptop.run("fingerkey passkey enable", "alice")
    return wait_for_device(laptop, "alice")


def loaded_modules(laptop):
    return [line.split()[0] for line in laptop.peek("cat /proc/modules").splitlines()]


def test_enable_loads_uhid_and_makes_the_device_and_disable_removes_it(laptop):
    laptop.run("fingerkey passkey disable", "alice")
    laptop.run(f"systemctl stop {UNIT} && modprobe --remove uhid")
    assert "uhid" not in loaded_modules(laptop)

    laptop.run("fingerkey passkey enable", "alice")
    assert len(devices(laptop)) == 1
    assert "uhid" in loaded_modules(laptop)
    device = wait_for_device(laptop, "alice")
    assert laptop.run("fido2-token -L", "alice").out.startswith(f"{device.node}: vendor=0x0000, product=0x0000")

    laptop.run("fingerkey passkey disable", "alice")
    assert devices(laptop) == []
    assert laptop.peek("find /dev -name 'hidraw*'") == ""


def test_only_root_can_open_uhid(laptop, device):
    assert laptop.peek("stat --format='%U %G %a' /dev/uhid") == "root root 600\n"
    assert open_error(laptop, "/dev/uhid", "root") is None
    assert open_error(laptop, "/dev/uhid", "alice") == DENIED
    assert open_error(laptop, "/dev/uhid", UNIT) == DENIED


def test_udev_lets_only_the_active_user_open_the_device(laptop, device):
    assert users_in_acl(laptop, device) == ["alice"]
    assert open_error(laptop, device.node, "alice") is None
    assert open_error(laptop, device.node, "bob") == DENIED


def test_the_unit_has_no_privileges_and_its_sandbox_opens_no_other_device(laptop, device):
    pid = running_pid(laptop)
    assert laptop.peek(f"stat --format=%U /proc/{pid}") == f"{UNIT}\n"
    status = dict(line.split(":\t") for line in laptop.peek(f"cat /proc/{pid}/status").splitlines())
    assert (int(status["CapBnd"], 16), status["NoNewPrivs"], status["Seccomp"]) == (0, "1", "2")

    its_nodes = laptop.peek(f"find /proc/{pid}/root/dev/ -type b,c -printf '/dev/%P\\n'").split()
    assert "/dev/null" in its_nodes
    assert "/dev/uhid" not in its_nodes

    # Even root, with the machine's own /dev, is stopped by the device policy of the unit's cgroup.
    join_unit = f"echo $BASHPID >/sys/fs/cgroup/system.slice/{UNIT}.service/cgroup.procs"
    for node in ["/dev/tpmrm0", "/dev/tty0", "/dev/input/event0", device.node]:
        assert node not in its_nodes
        assert open_error(laptop, node, "root") is None
        assert open_error(laptop, node, "root", before=join_unit) == "Operation not permitted"


def test_libfido2s_tools_create_and_use_a_passkey_with_one_touch_each(laptop, device):
    passkey = create_passkey(laptop, "alice", device, "tools.example")
    sign_in(laptop, "alice", device, passkey)
    journal = laptop.peek(JOURNAL)
    assert 'program="/usr/bin/fido2-cred" app="tools.example"' in journal
    assert 'program="/usr/bin/fido2-assert" app="tools.example"' in journal


def test_ssh_keygen_makes_and_uses_a_security_key(laptop, device):
    with_one_touch(laptop, "alice", "ssh-keygen -t ecdsa-sk -N '' -f ~/key")
    signature = with_one_touch(laptop, "alice", "ssh-keygen -Y sign -n file -f ~/key", b"text").out
    checked = laptop.run(f"ssh-keygen -Y check-novalidate -n file -s <(echo '{signature}')", "alice", b"text")
    assert 'Good "file" signature with ECDSA-SK key' in checked.out


def test_an_ssh_session_opens_the_device_but_is_refused_without_a_scan(laptop, device):
    passkey = create_passkey(laptop, "alice", device, "remote.example")
    sign_in(laptop, "alice", device, passkey)
    laptop.run("systemctl start ssh")
    scans = laptop.reader.scans
    remote = laptop.run(f"ssh alice@localhost fido2-assert -G {device.node}", stdin=sign_in_request(passkey),
                        check=False)
    assert (remote.out, remote.err) == ("", "fido2-assert: fido_dev_get_assert: FIDO_ERR_NOT_ALLOWED\n")
    assert laptop.reader.scans == scans
    assert 'app="remote.example" reason="not-local"' in laptop.peek(JOURNAL)


def test_a_user_switch_makes_a_new_device_that_shares_nothing_with_the_old_one(laptop, device):
    alices_passkey = create_passkey(laptop, "alice", device, "alice.example")

    sit_down(laptop, "bob")
    assert devices(laptop) == []
    laptop.run("fingerkey passkey enable", "bob")
    wait_for_device(laptop, "bob")

    # Both have passkeys on now, so only the switch itself can be a reason to remove alice's device.
    laptop.switch_to(CONSOLES["alice"])
    alices_device = wait_for_device(laptop, "alice")
    install(laptop, "keep-device-open")
    holder = laptop.start(f"exec keep-device-open {alices_device.node} /tmp/is-open", "alice")
    laptop.wait_until("test -e /tmp/is-open")

    laptop.switch_to(CONSOLES["bob"])
    laptop.wait_until(f"! test -e /sys/bus/hid/devices/{alices_device.serial}")
    bobs_device = wait_for_device(laptop, "bob")
    assert users_in_acl(laptop, bobs_device) == ["bob"]
    assert open_error(laptop, bobs_device.node, "alice") == DENIED
    sign_in(laptop, "bob", bobs_device, create_passkey(laptop, "bob", bobs_device, "bob.example"))
    laptop.run(f"systemctl kill --signal=USR1 {holder.unit}")
    assert holder.wait().out == "before: answered\nread: EIO\nwrite: ENODEV\n"

    assert list(listed(laptop, "bob")) == ["bob.example"]
    refused = with_one_touch(laptop, "bob", f"fido2-assert -G {bobs_device.node}", sign_in_request(alices_passkey),
                             check=False)
    assert (refused.out, refused.err) == ("", "fido2-assert: fido_dev_get_assert: FIDO_ERR_NO_CREDENTIALS\n")

    laptop.switch_to(CONSOLES["alice"])
    laptop.wait_until(f"! test -e /sys/bus/hid/devices/{bobs_device.serial}")
    sign_in(laptop, "alice", wait_for_device(laptop, "alice"), alices_passkey)


def test_a_token_and_a_passkey_are_held_by_the_tpm_across_a_power_cut(laptop, device):
    store_token(laptop, b"\0secret\xff")
    passkey = create_passkey(laptop, "alice", device, "tpm.example")
    assert json.loads(laptop.run("fingerkey token list --json", "alice").out)["protection"] == "tpm"
    assert listed(laptop, "alice")[passkey.site] == "tpm"

    laptop.cut_power()
    sit_down(laptop, "alice")
    assert get_token(laptop) == b"\0secret\xff"
    sign_in(laptop, "alice", wait_for_device(laptop, "alice"), passkey)
