"""A first login by finger would leave locked whatever only the password opens."""

import pytest
from harness import PASSWORDS

REASON = "must unlock your keyring or encrypted home"
LOCKED = ("busctl --user get-property org.freedesktop.secrets /org/freedesktop/secrets/collection/login"
          " org.freedesktop.Secret.Collection Locked")


def login_by_password(laptop):
    scans = laptop.reader.scans
    login = laptop.start_login()
    login.expect(REASON)
    login.expect("Password: ")
    login.type(PASSWORDS["alice"])
    assert login.finish().status == 0
    assert laptop.reader.scans == scans
    return login


def login_by_touch(laptop):
    login = laptop.start_login()
    laptop.touch()
    assert login.finish().status == 0
    return login


def test_a_gnome_keyring_is_unlocked_by_the_first_login_and_later_ones_take_the_finger(laptop, alice):
    laptop.run("printf 'auth optional pam_gnome_keyring.so\\nsession optional pam_gnome_keyring.so auto_start\\n'"
               " >>/etc/pam.d/login")
    laptop.reboot()
    laptop.login().run(LOCKED)  # This login makes the keyring.
    laptop.run("test -e /home/alice/.local/share/keyrings/login.keyring")
    laptop.reboot()
    assert "b false" in login_by_password(laptop).run(LOCKED).output
    assert "b false" in login_by_touch(laptop).run(LOCKED).output

    laptop.configure("first-login = finger")
    laptop.reboot()
    assert "b true" in login_by_touch(laptop).run(LOCKED).output


@pytest.mark.parametrize("sign", [
    "/home/alice/.local/share/kwalletd/kdewallet.kwl",
    "/home/.ecryptfs/alice/.ecryptfs/wrapped-passphrase",
    "/var/lib/systemd/home/alice.identity",
])
def test_a_wallet_or_an_encrypted_home_needs_the_password_first(laptop, alice, sign):
    laptop.write(sign, "")
    laptop.reboot()
    login_by_password(laptop)
    login_by_touch(laptop)


def test_an_administrator_can_ask_for_the_password_at_every_first_login(laptop, alice):
    laptop.configure("first-login = password")
    laptop.reboot()
    laptop.ssh()
    login_by_password(laptop)
    login_by_touch(laptop)
