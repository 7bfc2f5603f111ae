"""A passkey may be the only way into an account, so nothing but deleting it may lose it."""

import json

import pytest
from desktop_support import GIVE_PASSWORD
from harness import desktop_package, passkeys_package
from pam_support import PASSWORD
from passkey_support import SITE, PasskeyDesktop, Status, listed, wait_for_device
from steps import run_with_touch
from tpm_support import USE_TPM, extend_pcr, start_tpm

SALT = bytes(32)


def create(client):
    return client.with_touch("create", SITE, extensions={"hmac-secret": True})


def hmac_by_touch(client, passkey):
    assertion, = client.with_touch("sign_in", SITE, [passkey], salts=SALT)
    return assertion["hmac"]


def test_a_passkey_in_the_tpm_survives_a_firmware_update_another_tpm_and_a_new_finger(passkeys):
    laptop, client = passkeys.laptop, passkeys.client
    start_tpm(laptop)
    laptop.configure(USE_TPM)
    passkey = create(client)
    assert json.loads(laptop.run("fingerkey passkey list --json", "alice").out)["protection"] == "tpm"
    secret = hmac_by_touch(client, passkey)
    extend_pcr(laptop, 7)
    assert hmac_by_touch(client, passkey) == secret

    start_tpm(laptop, "second")
    # The service loads the key while it arms the reader, so a scan may begin. No touch is needed to end it.
    client.start("sign_in", SITE, [passkey])
    assert client.status() == Status.NOT_ALLOWED
    laptop.reader.wait_until_idle()
    start_tpm(laptop)
    assert hmac_by_touch(client, passkey) == secret

    laptop.enroll(name="left-thumb", finger="thumb")
    scans = laptop.reader.scans
    client.start("sign_in", SITE, [passkey], salts=SALT)
    passkeys.prompt.do("see:Account password", f"see:{SITE}", *GIVE_PASSWORD)
    assert client.result()[0]["hmac"] == secret
    assert laptop.reader.scans == scans

    assert "passkey" in run_with_touch(laptop, "fingerkey trust", PASSWORD.encode()).err
    assert hmac_by_touch(client, passkey) == secret


def test_a_passkey_survives_an_upgrade_a_reinstall_and_a_reboot(product, passkeys):
    if product.is_dir():
        pytest.skip("needs the .deb, which `make test` builds")
    laptop, client = passkeys.laptop, passkeys.client
    passkey = create(client)
    secret = hmac_by_touch(client, passkey)
    for package in [product, desktop_package(product), passkeys_package(product)]:
        laptop.copy_in(package, f"/var/tmp/{package.name}")

    laptop.run("dpkg --install /var/tmp/*.deb")
    wait_for_device(laptop)
    assert hmac_by_touch(client, passkey) == secret

    laptop.run("dpkg --purge fingerkey-passkeys")
    assert listed(laptop) == [(SITE, "ann")]
    laptop.run("dpkg --install /var/tmp/fingerkey-passkeys_*.deb")
    laptop.reboot()
    after_reboot = PasskeyDesktop(laptop, laptop.login())
    assert hmac_by_touch(after_reboot.client, passkey) == secret
