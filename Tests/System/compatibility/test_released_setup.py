"""PAM files that the release's `fingerkey setup` wrote still work, and can still be put back."""

import pytest
from released_state import RELEASED, add_other_pam_users, pam_files
from saved_files import load, write_to_laptop
from steps import enable, sudo_by_password, sudo_by_touch


@pytest.fixture
def original(laptop, system):
    """Gives the laptop the released set-up, and returns PAM's files as they were before it."""
    if system.release != "12":
        pytest.skip("the released PAM files were made from those of Debian 12")
    add_other_pam_users(laptop)
    write_to_laptop(laptop, load(RELEASED / "pam-before-setup"))
    before = pam_files(laptop)
    write_to_laptop(laptop, load(RELEASED / "pam-after-setup"))
    assert pam_files(laptop) != before
    return before


def test_the_released_pam_lines_take_a_touch_and_the_password(laptop, original):
    laptop.enroll()
    alice = laptop.login()
    enable(laptop)
    sudo_by_touch(laptop, alice)
    sudo_by_password(alice)


def test_undo_restores_the_bytes_from_before_the_released_setup(laptop, original):
    laptop.run("fingerkey setup --undo --yes")
    assert pam_files(laptop) == original


def test_undo_restores_them_after_a_second_setup_too(laptop, original):
    laptop.run("fingerkey setup --yes")
    laptop.run("fingerkey setup --undo --yes")
    assert pam_files(laptop) == original
