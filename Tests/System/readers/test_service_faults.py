"""Whatever happens to the service, the password works."""

import pytest
from steps import APP, get_token, refused_without_a_scan, store_token, sudo_by_password, sudo_by_touch

FAULTS = {
    "stopped": "systemctl mask --now fingerkeyd",
    "frozen": "systemctl start fingerkeyd && systemctl kill --signal=STOP fingerkeyd",
    "program missing": "systemctl stop fingerkeyd && rm /usr/libexec/fingerkeyd",
    "module missing": "rm /usr/lib/*/security/pam_fingerkey.so",
    "fprintd stopped": "systemctl mask --now fprintd",
}


@pytest.mark.parametrize("fault", FAULTS)
def test_the_password_opens_sudo_and_login_despite(laptop, alice, fault):
    sudo_by_touch(laptop, alice)
    laptop.run(FAULTS[fault])
    scans = laptop.reader.scans
    sudo_by_password(alice)
    assert laptop.login().run("id -un").output == "alice\n"
    assert laptop.reader.scans == scans


@pytest.mark.parametrize("edit", ["/^alice:/s/:99999:/:never:/", "/^alice:/d"], ids=["malformed", "missing"])
def test_a_shadow_line_that_pam_unix_cannot_use_releases_nothing(laptop, alice, edit):
    store_token(laptop, b"secret")
    laptop.run(f"chage --maxdays 99999 alice; sed -i.whole '{edit}' /etc/shadow")
    assert refused_without_a_scan(laptop, f"fingerkey token get {APP}")[0] == 4
    laptop.run("mv /etc/shadow.whole /etc/shadow")
    assert get_token(laptop) == b"secret"


def test_a_shadow_file_that_cannot_be_read_hides_no_lock(laptop, alice):
    store_token(laptop, b"secret")
    laptop.run("usermod --lock alice; mv /etc/shadow /etc/shadow.away; mkdir /etc/shadow")
    assert refused_without_a_scan(laptop, f"fingerkey token get {APP}")[0] != 0
    laptop.run("rmdir /etc/shadow; mv /etc/shadow.away /etc/shadow; usermod --unlock alice")
    assert get_token(laptop) == b"secret"
