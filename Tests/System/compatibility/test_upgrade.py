"""The released packages are upgraded in place, while they are in use. `make test-upgrade` runs these tests."""

import pytest
from harness import desktop_package
from pam_support import start_sudo
from released_state import add_other_pam_users, check_state, make_state, pam_files
from steps import (GET, finish_sudo_by_password, get_token, refused_without_a_scan, store_token, sudo_by_password,
                   sudo_by_touch)
from tpm_support import USE_TPM, start_tpm

SERVICE_PID = "systemctl show --value -p MainPID fingerkeyd"
PACKAGES = "fingerkey-desktop fingerkey"
OUR_PAM_SERVICE = "etc/pam.d/fingerkey"


@pytest.fixture(scope="module")
def released(pytestconfig, product):
    path = pytestconfig.getoption("released")
    if path is None or product.is_dir():
        pytest.skip("needs the released .deb and the current one, which `make test-upgrade` builds")
    return path.resolve()


@pytest.fixture
def laptop(released, bare_laptop):
    """In this file, the laptop starts without fingerkey and with pam_fprintd turned on."""
    add_other_pam_users(bare_laptop)
    return bare_laptop


def install_packages(laptop, package):
    laptop.copy_in(package, "/tmp/main.deb")
    laptop.copy_in(desktop_package(package), "/tmp/desktop.deb")
    laptop.run("dpkg --install /tmp/main.deb /tmp/desktop.deb")


def set_up_release(laptop, released):
    """Returns alice's shell."""
    alice = laptop.login()
    laptop.enroll()
    install_packages(laptop, released)
    laptop.run("fingerkey setup --yes")
    return alice


def upgrade_while_running(laptop, product):
    old_pid = laptop.run(SERVICE_PID).out
    assert old_pid != "0\n"
    old_program = laptop.read("/usr/libexec/fingerkeyd")

    install_packages(laptop, product)

    new_pid = laptop.run(SERVICE_PID).out
    assert new_pid not in [old_pid, "0\n"]
    assert laptop.read(f"/proc/{new_pid.strip()}/exe") != old_program


def system_pam_files(laptop):
    """PAM's files without the one that belongs to our package, which an upgrade may change."""
    files = pam_files(laptop)
    files.pop(OUR_PAM_SERVICE, None)
    return files


@pytest.mark.parametrize("protection", ["host-key", "tpm"])
def test_everything_works_after_an_upgrade_and_undo_restores_pam(laptop, released, product, protection):
    original = system_pam_files(laptop)
    if protection == "tpm":
        start_tpm(laptop)
        laptop.configure(USE_TPM)
    alice = set_up_release(laptop, released)
    public_key = make_state(laptop)
    set_up = system_pam_files(laptop)

    upgrade_while_running(laptop, product)

    assert system_pam_files(laptop) == set_up
    check_state(laptop, alice, public_key, protection)
    sudo_by_password(alice)
    store_token(laptop, b"new")
    laptop.run("systemctl restart fingerkeyd")
    assert get_token(laptop) == b"new"

    laptop.run("fingerkey setup --undo --yes")
    assert system_pam_files(laptop) == original


def test_a_prompt_that_is_open_during_an_upgrade_takes_the_password(laptop, released, product):
    alice = set_up_release(laptop, released)
    make_state(laptop)
    start_sudo(laptop, alice)

    upgrade_while_running(laptop, product)

    laptop.reader.wait_until_idle()
    finish_sudo_by_password(alice)
    sudo_by_touch(laptop, alice)


def test_a_lock_stays_after_an_upgrade(laptop, released, product):
    alice = set_up_release(laptop, released)
    make_state(laptop)
    laptop.run("fingerkey lock", "alice")

    upgrade_while_running(laptop, product)

    assert refused_without_a_scan(laptop, GET) == (3, "locked-out")
    sudo_by_password(alice)
    sudo_by_touch(laptop, alice)


def test_removal_after_an_upgrade_restores_pam(laptop, released, product):
    original = system_pam_files(laptop)
    alice = set_up_release(laptop, released)
    make_state(laptop)
    upgrade_while_running(laptop, product)

    laptop.run(f"dpkg --remove {PACKAGES}")
    assert system_pam_files(laptop) == original

    laptop.run(f"dpkg --purge {PACKAGES}")
    assert pam_files(laptop) == original
    assert laptop.run("find /etc /usr/share /var/lib -name '*fingerkey*'").out == ""
    # Without a reader, pam_fprintd does not delay the password prompt.
    laptop.use_readers()
    sudo_by_password(alice)
