"""A finger that is added or swapped with fprintd's own tools opens nothing."""

from harness import PASSWORDS
from steps import APP, get_token, refused_without_a_scan, store_token, sudo_by_password, sudo_by_touch

REVOKED = (3, "enrollment-changed")


def trust_the_index_finger(laptop, alice):
    store_token(laptop, b"secret")
    assert get_token(laptop) == b"secret"
    sudo_by_touch(laptop, alice)


def assert_everything_is_revoked(laptop, alice):
    scans = laptop.reader.scans
    assert "enrolled fingers changed" in sudo_by_password(alice)
    assert laptop.reader.scans == scans
    assert_the_password_undid_nothing(laptop)


def assert_the_password_undid_nothing(laptop):
    assert refused_without_a_scan(laptop, "fingerkey verify") == REVOKED
    assert refused_without_a_scan(laptop, f"fingerkey token get {APP}") == REVOKED


def test_an_added_finger_revokes_permanently(laptop, alice):
    trust_the_index_finger(laptop, alice)
    laptop.enroll(name="left-thumb", finger="stranger")
    assert_everything_is_revoked(laptop, alice)

    laptop.run("fprintd-delete alice -f left-thumb")
    laptop.run("systemctl restart fingerkeyd")
    assert_the_password_undid_nothing(laptop)


def test_a_print_swapped_under_the_same_name_revokes_permanently(laptop, alice):
    trust_the_index_finger(laptop, alice)
    listed = laptop.run("fprintd-list alice").out
    laptop.enroll(finger="stranger")
    assert laptop.run("fprintd-list alice").out == listed
    assert_everything_is_revoked(laptop, alice)

    laptop.enroll(finger="index")
    laptop.run("systemctl restart fingerkeyd")
    assert_the_password_undid_nothing(laptop)


def test_enabling_again_brings_back_sign_in_but_not_the_token(laptop, alice):
    trust_the_index_finger(laptop, alice)
    laptop.enroll(finger="new")
    alice.start("fingerkey enable --yes")
    alice.expect("Password for alice: ")
    alice.type(PASSWORDS["alice"])
    laptop.touch("new")
    assert alice.finish().status == 0
    sudo_by_touch(laptop, alice, "new")
    assert refused_without_a_scan(laptop, f"fingerkey token get {APP}") == REVOKED


def test_another_users_enrollment_revokes_nothing(laptop, alice):
    trust_the_index_finger(laptop, alice)
    laptop.enroll("bob", finger="bobs")
    sudo_by_touch(laptop, alice)
    assert get_token(laptop) == b"secret"
