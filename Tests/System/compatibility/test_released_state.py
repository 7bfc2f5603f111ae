"""State that the release wrote still works. Tests/Released has the files."""

from datetime import timedelta

import pytest
from released_state import FIXTURES_MADE, RELEASED, check_state, check_wallet, set_service_date
from saved_files import load, write_to_laptop
from steps import sudo_by_password, sudo_by_touch
from tpm_support import start_tpm


def restore(laptop, protection):
    """Turns the laptop into the machine that wrote the fixture. Returns the public key that the release printed."""
    folder = RELEASED / f"state-{protection}"
    # Until its first reboot, the laptop may have a temporary machine id mounted over the file.
    laptop.run("umount /etc/machine-id", check=False)
    write_to_laptop(laptop, load(folder))
    laptop.run("chpasswd --encrypted", stdin=b"alice:" + (folder / "password-hash").read_bytes())
    laptop.reboot()
    if protection == "tpm":
        start_tpm(laptop)
    return (folder / "public-key.pem").read_text()


@pytest.mark.parametrize("protection", ["host-key", "tpm"])
def test_released_sign_in_tokens_and_keys_work(laptop, protection):
    public_key = restore(laptop, protection)
    set_service_date(laptop, FIXTURES_MADE + timedelta(days=2))
    alice = laptop.login()
    laptop.run("fingerkey setup --yes")
    check_state(laptop, alice, public_key, protection)


def test_years_later_the_password_brings_back_released_sign_in_and_a_token_without_an_end(laptop):
    restore(laptop, "host-key")
    alice = laptop.login()
    laptop.run("fingerkey setup --yes")
    sudo_by_password(alice)
    sudo_by_touch(laptop, alice)
    check_wallet(laptop)
