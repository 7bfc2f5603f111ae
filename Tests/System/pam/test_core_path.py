"""The README's steps, from the package to a touch. `make test` also runs this on Debian 13 with dbus-broker."""

import pytest
from cli_steps import answer_polkit
from harness import desktop_package, passkeys_package
from pam_support import HINT, PASSWORD, PKEXEC
from steps import (APP, SUDO_PROMPT, check_signature, create_key, finish_sudo_by_password, get_token, sign,
                   store_token, sudo_by_password, sudo_by_touch)


def test_a_newcomer_gets_from_the_package_to_sudo_and_a_token(bare_laptop, product):
    if product.is_dir():
        pytest.skip("needs the .deb, which `make test` builds")
    laptop = bare_laptop
    for package in (product, desktop_package(product), passkeys_package(product)):
        laptop.copy_in(package, f"/srv/dist/{package.name}")
    # The passkey package needs the libcbor of the release on which it was built.
    passkeys = f"/srv/dist/{passkeys_package(product).name}"
    laptop.run(f"dpkg --status $(dpkg-deb --field {passkeys} Depends | grep -o 'libcbor[0-9.]*') || rm {passkeys}")
    alice = laptop.login()

    for command in ["sudo apt install --yes /srv/dist/fingerkey*.deb", "sudo fingerkey setup --yes"]:
        alice.start(command)
        alice.expect(SUDO_PROMPT)
        alice.type(PASSWORD)
        outcome = alice.finish()
        assert outcome.status == 0, outcome.output

    alice.start("fingerkey enroll")
    answer_polkit(alice)
    assert laptop.reader.finish_enrollment("index") == "enroll-completed"
    alice.expect("[Y/n] ")
    alice.type("y")
    alice.expect("Password for alice: ")
    alice.type(PASSWORD)
    laptop.touch()
    assert alice.finish().status == 0

    sudo_by_touch(laptop, alice)
    sudo_by_password(alice)
    store_token(laptop, b"secret")
    assert get_token(laptop) == b"secret"
    assert alice.run("fingerkey doctor").status == 0


def test_a_miss_leaves_sudo_to_the_password(laptop, alice):
    alice.start("sudo id -un")
    assert laptop.touch("thumb") == "verify-no-match"
    alice.expect("2 tries left")
    finish_sudo_by_password(alice)


def test_a_touch_opens_login_and_polkit(laptop, alice):
    console = laptop.start_login()
    laptop.touch()
    console.finish()
    console.run("loginctl activate")
    console.start(PKEXEC)
    console.expect(HINT)
    laptop.touch()
    assert console.finish().output.endswith("root\n")


def test_a_key_signs_after_a_touch(laptop, alice):
    create_key(laptop)
    public_key = laptop.run(f"fingerkey key public {APP}", "alice").out
    _, claims = check_signature(laptop, sign(laptop, "nonce"), public_key)
    assert claims["nonce"] == "nonce"
