"""The Debian package of the passkey device: its unit, its sandbox and its name on the bus."""

import pytest
from harness import passkeys_package
from passkey_support import SITE, listed, wait_for_device, wait_for_no_device
from passkeys_unit import BUS_NAME, UNIT, add_silent_uhid, running_pid, unit_property

PACKAGE = "/tmp/passkeys.deb"
REFRESH = f"busctl call {BUS_NAME} /org/fingerkey/Passkeys1 {BUS_NAME} Refresh"
BUS = "org.freedesktop.DBus /org/freedesktop/DBus org.freedesktop.DBus"


@pytest.fixture
def deb(product):
    if product.is_dir():
        pytest.skip("needs the .deb, which `make test` builds")
    return passkeys_package(product)


@pytest.fixture
def package(deb, laptop):
    """The path of the package on the laptop."""
    laptop.copy_in(deb, PACKAGE)
    return PACKAGE


@pytest.fixture
def pid(laptop):
    """The unit is running, as this process."""
    add_silent_uhid(laptop)
    laptop.run(f"systemctl start {UNIT}")
    return running_pid(laptop)


def test_only_the_passkeys_package_needs_libcbor(deb, laptop):
    depends = "dpkg-query --show --showformat='${Depends}' "
    assert "libcbor" in laptop.run(depends + "fingerkey-passkeys").out
    assert "cbor" not in laptop.run(depends + "fingerkey fingerkey-desktop").out


def test_the_unit_starts_at_boot_only_where_there_is_uhid(laptop):
    laptop.run(f"systemctl start {UNIT}")
    assert unit_property(laptop, "ActiveState") == "inactive"
    laptop.run("test ! -e /dev/uhid")

    add_silent_uhid(laptop)
    laptop.reboot()
    laptop.run("systemctl start multi-user.target")
    running_pid(laptop)


def test_a_first_install_makes_the_user_and_starts_the_unit_at_the_first_try(package, laptop):
    laptop.run(f"dpkg --purge fingerkey-passkeys && userdel {UNIT}")
    add_silent_uhid(laptop)
    # The bus reads the policy before the user exists, as it does by itself when it sees the new file in time.
    laptop.run(f"dpkg --unpack --no-triggers {package} && busctl call {BUS} ReloadConfig")
    laptop.run("dpkg --configure --no-triggers fingerkey-passkeys")
    running_pid(laptop)
    assert unit_property(laptop, "NRestarts") == "0"
    assert laptop.run(f"getent passwd {UNIT}").out.endswith("/nologin\n")


def test_an_upgrade_restarts_the_unit_unless_the_administrator_turned_it_off(package, laptop, pid):
    laptop.run(f"dpkg --install {package}")
    assert running_pid(laptop) != pid

    laptop.run(f"systemctl mask --now {UNIT} && dpkg --install {package}")
    assert unit_property(laptop, "MainPID") == "0"


def test_removing_ends_the_device_and_a_passkey_survives_even_a_purge(deb, passkeys):
    laptop = passkeys.laptop
    passkey = passkeys.client.with_touch("create", SITE)
    laptop.run("dpkg --remove fingerkey-passkeys")
    assert unit_property(laptop, "MainPID") == "0"
    wait_for_no_device(laptop)
    laptop.run("dpkg --purge fingerkey-passkeys")
    assert laptop.run("find /etc /usr/lib /usr/libexec /var/lib -name 'fingerkey-passkeys*'").out == ""
    assert listed(laptop) == [(SITE, "ann")]

    laptop.copy_in(deb, PACKAGE)
    laptop.run(f"dpkg --install {PACKAGE}")
    wait_for_device(laptop)
    assert passkeys.client.signs_in(passkey)


def test_the_unit_comes_back_after_it_is_killed(laptop, pid):
    laptop.run(f"kill -KILL {pid}")
    laptop.run(f"until [ $(systemctl show --value -p NRestarts {UNIT}) = 1 ] && systemctl is-active {UNIT}; do :; done")
    assert running_pid(laptop) != pid


def test_only_root_may_call_the_unit_and_its_call_starts_it(laptop):
    add_silent_uhid(laptop)
    assert unit_property(laptop, "MainPID") == "0"
    laptop.run(REFRESH)
    assert unit_property(laptop, "MainPID") != "0"
    assert "Access denied" in laptop.run(REFRESH, "alice", check=False).err


def test_only_the_units_user_may_own_its_name(laptop):
    request = f"busctl call {BUS} RequestName su {BUS_NAME} 0"
    assert laptop.run(f"setpriv --reuid={UNIT} {request}").out == "u 1\n"
    for user in ["alice", "root"]:
        assert "Access denied" in laptop.run(request, user, check=False).err


def test_the_unit_is_sandboxed_and_reaches_uhid_only_through_its_descriptor(laptop, pid):
    status = laptop.read(f"/proc/{pid}/status").decode().splitlines()
    assert {"NoNewPrivs:\t1", "Seccomp:\t2", "CapBnd:\t0000000000000000"} <= set(status)
    assert laptop.run(f"ps -o user:32= {pid}").out.split() == [UNIT]
    assert laptop.run(f"systemd-analyze security --threshold=10 {UNIT}", check=False).status == 0

    assert laptop.run(f"readlink /proc/{pid}/fd/0").out.startswith("socket:")
    laptop.run(f"test -e /proc/{pid}/root/dev/null && test ! -e /proc/{pid}/root/dev/uhid")
