"""`fingerkey setup` on stacks that people have made by hand, and on modules and services with unknown names."""

from dataclasses import replace

import pytest
from layout_checks import (OPENED_WITHOUT_A_QUESTION, check_lock_holds_until_the_password, check_passwords,
                           check_touches, refused_setup, rules_with, set_up_and_undone)
from layout_steps import (clear_failures, enable, failing_second_factor, password_opens_sudo, touch_opens_sudo,
                          touch_service, try_passwords)
from layouts.debian import PROFILES, UPDATE, block, debian, mint, profile
from layouts.layout import DEFAULT_FAILURE_LIMIT, ETC, STOCK, Features, Layout, Owner, including, inside, lines
from stand_ins import DIRECTORY, password_of
from steps import doctor_problems

OUR_FINGER = "auth [success=done conv_err=die default=ignore] pam_fingerkey.so"
OUR_AFTER_PASSWORD = "auth optional pam_fingerkey.so after-password"
ACCOUNT = "account required pam_unix.so"
OTHER_TYPES = lines(ACCOUNT, "password required pam_unix.so", "password optional pam_fingerkey.so",
                    "session required pam_unix.so")
SUFFICIENT_UNIX = lines(OUR_FINGER, "auth sufficient pam_unix.so", OUR_AFTER_PASSWORD, "auth required pam_deny.so")


def hand_made(auth, services=None):
    """A system-auth into which someone has put our lines, and services that include it."""
    files = {name: including("system-auth") for name in ("sudo", "passwd")}
    files |= {"system-auth": lines(auth, OTHER_TYPES)} | (services or {})
    return Layout("hand-made", STOCK, Owner.NOBODY, inside(ETC, files), finger_only_services=())


def debian_with_sudo(*first_rules):
    sudo = lines(*first_rules, "@include common-auth", "@include common-account", "@include common-session")
    return debian(STOCK).with_files({f"{ETC}/sudo": sudo})


def test_a_jump_that_a_hand_added_line_broke_is_reported(with_layout):
    machine = with_layout(hand_made(lines(
        "auth [default=3 ignore=ignore success=ok] pam_localuser.so",
        "auth requisite pam_faillock.so preauth",
        OUR_FINGER,
        "auth sufficient pam_unix.so",
        "auth [default=die] pam_faillock.so authfail",
        "auth sufficient pam_sss.so",
        OUR_AFTER_PASSWORD,
        "auth required pam_deny.so")))
    laptop = machine.laptop
    assert password_opens_sudo(laptop, "bob")
    assert not password_opens_sudo(laptop, "carol")
    assert "pam_sss.so" in doctor_problems(laptop)["password-unreachable"]

    said = laptop.run("fingerkey setup --dry-run").out
    assert "no password reaches pam_sss.so" in said
    assert "Add one to each jump" in said

    laptop.run("sed -i s/default=3/default=4/ /etc/pam.d/system-auth")
    laptop.run("fingerkey setup --yes")
    enable(laptop)
    assert "password-unreachable" not in doctor_problems(laptop)
    assert password_opens_sudo(laptop, "carol")
    assert touch_opens_sudo(machine)


def test_a_finger_only_service_keeps_the_finger_that_it_gets_from_a_second_file(with_layout):
    layout = hand_made(SUFFICIENT_UNIX, {
        "fingerprint-auth": lines("auth [success=done default=bad] pam_fprintd.so", "auth required pam_deny.so"),
        "gdm-fingerprint": lines("auth substack fingerprint-auth", ACCOUNT),
        "gdm-password": lines("auth substack system-auth", ACCOUNT),
    })
    layout = replace(layout, finger_only_services=("gdm-fingerprint",))
    machine = with_layout(layout)
    check_touches(machine, layout, at_sudo=False)

    with set_up_and_undone(machine):
        check_touches(machine, layout)
        assert try_passwords(machine.laptop, [("gdm-fingerprint", "bob", password_of("bob"))]) == [False]
        check_lock_holds_until_the_password(machine, layout)


def test_unlocks_by_finger_never_fill_the_count_of_pam_faillock(with_layout):
    system_auth = lines(
        "auth required pam_faillock.so preauth",
        "auth [success=2 conv_err=die default=ignore] pam_fingerkey.so",
        "auth [success=1 default=bad] pam_unix.so try_first_pass",
        "auth [default=die] pam_faillock.so authfail",
        "auth optional pam_permit.so",
        "auth required pam_faillock.so authsucc",
        OUR_AFTER_PASSWORD)
    machine = with_layout(hand_made(system_auth, {
        "kde": including("system-auth"),
        "kde-fingerprint": lines("auth requisite pam_faillock.so preauth", "auth required pam_fingerkey.so", ACCOUNT),
    }))
    laptop = machine.laptop
    right = ("kde", "alice", password_of("alice"))
    wrong = [("kde", "alice", "wrong")] * DEFAULT_FAILURE_LIMIT

    with set_up_and_undone(machine):
        assert not any(try_passwords(laptop, [*wrong, right], keep_failures=True))
        clear_failures(laptop)
        # After a match, the locker breaks off the question of its other stack, or gives it an empty answer.
        for answer in [None, ""] * (DEFAULT_FAILURE_LIMIT + 1):
            assert touch_service(laptop, "kde-fingerprint").opened
            try_passwords(laptop, [("kde", "alice", answer)], keep_failures=True)
        assert try_passwords(laptop, [right]) == [True]


@pytest.mark.parametrize("fork", ["pam_fprintd_grosshack.so", "pam_quick.so"])
def test_a_fork_of_pam_fprintd_is_reported_and_taken_out_whatever_its_name(with_layout, fork):
    layout = debian_with_sudo(f"auth sufficient {fork}")
    machine = with_layout(layout)
    laptop = machine.laptop
    laptop.run(f"cd /usr/lib/*/security && cp pam_fprintd.so {fork}")
    assert touch_opens_sudo(machine)
    assert any(fork in problem for problem in doctor_problems(laptop).values())

    with set_up_and_undone(machine) as said:
        assert fork in said
        assert rules_with(laptop, fork) == []
        check_lock_holds_until_the_password(machine, layout)


def test_a_locker_whose_service_is_the_shared_file_keeps_the_finger(with_layout):
    machine = with_layout(debian(Features(fprintd=True)))
    laptop = machine.laptop
    assert touch_service(laptop, "common-auth") == OPENED_WITHOUT_A_QUESTION

    with set_up_and_undone(machine):
        assert b"common-auth" in laptop.read("/etc/fingerkey.conf")
        assert touch_service(laptop, "common-auth") == OPENED_WITHOUT_A_QUESTION
        laptop.run("fingerkey lock", "alice")
        assert not touch_service(laptop, "common-auth").opened
        assert try_passwords(laptop, [("common-auth", "alice", password_of("alice"))]) == [True]
        assert password_opens_sudo(laptop, "bob")
        laptop.run("fingerkey unlock", "alice", password_of("alice").encode())


def test_a_link_to_a_generated_file_is_not_replaced(with_layout):
    generated = "/etc/static/system-auth"
    layout = hand_made(lines("# Generated by a tool. Do not edit.", "auth sufficient pam_fprintd.so", SUFFICIENT_UNIX))
    files = {generated if path == f"{ETC}/system-auth" else path: text for path, text in layout.files.items()}
    machine = with_layout(replace(layout, files=files, links={f"{ETC}/system-auth": generated}))
    assert touch_opens_sudo(machine)

    said = refused_setup(machine)
    assert "system-auth" in said
    assert any(line.strip().startswith("- ") and "pam_fprintd.so" in line for line in said.splitlines())


def test_a_profile_that_names_pam_fprintd_is_disabled_and_pam_auth_update_goes_on_working(with_layout):
    second_factor = profile("Later", 100, block("Auth", "Additional", "required pam_u2f.so"))
    machine = with_layout(mint(Features(fprintd=True)).with_files({f"{PROFILES}/later": second_factor}))
    laptop = machine.laptop
    assert touch_opens_sudo(machine)

    laptop.run("fingerkey setup --yes")
    update = laptop.run(f"{UPDATE} --enable later")
    assert "Local modifications" not in update.out + update.err
    with failing_second_factor(laptop):
        assert try_passwords(laptop, [("sudo", "bob", password_of("bob"))]) == [False]
    laptop.run(f"{UPDATE} --force && rm -f {ETC}/*.pam-old")
    assert rules_with(laptop, "pam_fprintd") == []

    laptop.run("fingerkey setup --undo --yes")
    assert rules_with(laptop, "pam_fingerkey") == []
    assert touch_opens_sudo(machine)


def test_a_stack_that_asks_for_the_password_before_the_finger_keeps_both(with_layout):
    layout = debian_with_sudo("auth sufficient pam_unix.so try_first_pass nullok", "auth sufficient pam_fprintd.so")
    machine = with_layout(layout)
    assert touch_opens_sudo(machine, press_enter_first=True)

    with set_up_and_undone(machine):
        assert touch_opens_sudo(machine)
        check_passwords(machine.laptop, layout)
        check_lock_holds_until_the_password(machine, layout)


def test_the_password_lifts_a_lock_where_pam_unix_is_sufficient(with_layout):
    layout = hand_made(SUFFICIENT_UNIX)
    machine = with_layout(layout)
    assert password_opens_sudo(machine.laptop, "bob")

    with set_up_and_undone(machine):
        assert touch_opens_sudo(machine)
        check_lock_holds_until_the_password(machine, layout)


def test_a_finger_only_service_with_an_unknown_name_keeps_the_finger(with_layout):
    service = "shutter-touch"
    layout = debian(STOCK).with_files({f"{ETC}/{service}": lines("auth required pam_fprintd.so", ACCOUNT)})
    layout = replace(layout, finger_only_services=(service,))
    machine = with_layout(layout)
    laptop = machine.laptop
    check_touches(machine, layout, at_sudo=False)

    with set_up_and_undone(machine):
        assert service.encode() in laptop.read("/etc/fingerkey.conf")
        check_touches(machine, layout)
        assert try_passwords(laptop, [(service, "bob", password_of("bob"))]) == [False]
        check_lock_holds_until_the_password(machine, layout)


def test_a_directory_user_has_the_finger_until_the_password_changes(with_layout):
    machine = with_layout(hand_made(lines("auth sufficient pam_sss.so", "auth required pam_deny.so")).with_files({
        f"{ETC}/login": including("system-auth"),
        f"{ETC}/passwd": lines("password sufficient pam_sss.so", "password required pam_deny.so"),
        f"{DIRECTORY}/sss/alice": password_of("alice"),
        "/etc/fingerkey.conf": lines("network-accounts = yes"),
    }))
    laptop = machine.laptop
    laptop.run("cp -a /etc/shadow /root/shadow && usermod --password '*' alice")

    with set_up_and_undone(machine):
        assert touch_opens_sudo(machine)
        laptop.run("passwd alice")
        assert "password-changed" in doctor_problems(laptop)
        assert not touch_opens_sudo(machine)
        enable(laptop)
    laptop.run(f"cp -a /root/shadow /etc/shadow && rm {DIRECTORY}/sss/alice")
