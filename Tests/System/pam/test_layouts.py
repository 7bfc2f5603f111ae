"""`fingerkey setup` on the PAM layouts of seven distributions and NixOS. With --all-layouts, on every variant."""

import layouts
from layout_checks import (check_faillock_refuses_touches, check_lock_holds_until_the_password, check_passwords,
                           check_second_factor_refuses_touches, check_touches, refused_setup, set_up_and_undone)
from layout_steps import failing_second_factor, touch_opens_sudo
from layouts.debian import UPDATE
from layouts.fedora import with_authselect
from layouts.layout import ETC, Features, Owner


def needs_a_step_by_hand(layout):
    """Whether a generated file has to change."""
    if layout.owner is Owner.PAM_CONFIG:
        return "pam_fprintd" in layout.files[f"{ETC}/common-auth-pc"]
    return layout.owner is Owner.NIX


def pytest_generate_tests(metafunc):
    chosen = layouts.FULL if metafunc.config.getoption("all_layouts") else layouts.SHORT
    for fixture, by_hand in [("layout", False), ("generated_layout", True)]:
        if fixture in metafunc.fixturenames:
            matching = [layout for layout in chosen if needs_a_step_by_hand(layout) == by_hand]
            metafunc.parametrize(fixture, matching, ids=lambda layout: layout.name)


def check_before_setup(machine, layout):
    check_passwords(machine.laptop, layout)
    check_touches(machine, layout, at_sudo=False)
    if layout.features.fprintd:
        # pam-auth-update puts Kerberos, and so the question for the password, above pam_fprintd.
        asks_first = layout.features.krb5 and layout.owner is Owner.PAM_AUTH_UPDATE
        assert touch_opens_sudo(machine, press_enter_first=asks_first)


def links(laptop):
    return set(laptop.peek(f"find {ETC} -type l -printf '%p %l\\n'").splitlines())


def pam_config_files(laptop):
    return laptop.peek(f"sha256sum {ETC}/*-pc")


def authselect_choice(laptop):
    """The profile and its features."""
    laptop.run("authselect check")
    profile, *features = laptop.run("authselect current --raw").out.split()
    return profile, set(features)


def check_pam_auth_update_owns_its_files(machine):
    before = machine.laptop.peek(f"cat {ETC}/common-*")
    update = machine.laptop.run(f"{UPDATE} --package")
    assert "Local modifications" not in update.out + update.err
    assert machine.laptop.peek(f"cat {ETC}/common-*") == before


def test_sudo_opens_by_touch_and_password_and_undo_is_exact(with_layout, layout):
    machine = with_layout(layout)
    laptop = machine.laptop
    check_before_setup(machine, layout)
    links_before = links(laptop)
    generated_before = pam_config_files(laptop)
    choice = authselect_choice(laptop) if layout.owner is Owner.AUTHSELECT else None

    with set_up_and_undone(machine):
        assert links(laptop) >= links_before
        assert pam_config_files(laptop) == generated_before
        if choice is not None:
            assert authselect_choice(laptop) == ("custom/fingerkey", choice[1])
        if layout.owner is Owner.PAM_AUTH_UPDATE and layout.distribution != "debian-edited":
            check_pam_auth_update_owns_its_files(machine)

        check_passwords(laptop, layout)
        check_touches(machine, layout)
        check_lock_holds_until_the_password(machine, layout)
        if layout.failure_limit is not None:
            check_faillock_refuses_touches(machine, layout, layout.failure_limit)
        if layout.features.factor:
            check_second_factor_refuses_touches(machine, layout)

    if choice is not None:
        assert authselect_choice(laptop) == choice


def test_a_generated_file_is_left_alone_and_the_steps_are_printed(with_layout, generated_layout):
    machine = with_layout(generated_layout)
    check_before_setup(machine, generated_layout)
    said = refused_setup(machine)
    if generated_layout.owner is Owner.PAM_CONFIG:
        assert "pam-config --delete --fprintd" in said
        return

    shown = [line.strip() for line in said.splitlines()]
    for service in ["sudo", "login", "polkit-1", *generated_layout.finger_only_services]:
        assert f"{ETC}/{service}" in said
    assert any(line.startswith("+ ") and "pam_fingerkey.so" in line for line in shown)
    removes_fprintd = any(line.startswith("- ") and "pam_fprintd.so" in line for line in shown)
    assert removes_fprintd == generated_layout.features.fprintd


def test_an_authselect_feature_that_is_enabled_after_setup_takes_effect(with_layout):
    machine = with_layout(with_authselect(Features(fprintd=True)))
    laptop = machine.laptop
    with set_up_and_undone(machine):
        laptop.run("authselect enable-feature with-pam-u2f-2fa")
        assert touch_opens_sudo(machine)
        with failing_second_factor(laptop):
            assert not touch_opens_sudo(machine)
        check_passwords(laptop, with_authselect(Features(fprintd=True, factor=True)))
        laptop.run("authselect disable-feature with-pam-u2f-2fa")
