"""`fingerkey setup`, with the real pam-auth-update and libpam."""

import json

import pytest
from harness import PASSWORDS

COMMON_AUTH = "/etc/pam.d/common-auth"
GDM = "/etc/pam.d/gdm-fingerprint"
FINGER_ONLY = "auth requisite pam_nologin.so\nauth\trequired\tpam_fprintd.so\n@include common-account\n"
FOLDERS = "/etc/pam.d /usr/lib/pam.d /usr/share/pam-configs /var/lib/pam"


def snapshot(laptop):
    """Every name, mode, link and byte that PAM depends on, and whatever setup keeps for itself."""
    return laptop.run(f"find {FOLDERS} /run /var/lib ! -type d \\( -path '*/pam*' -o -path '*setup-record*' "
                      "-o -path '*fingerkey-setup*' \\) -printf '%p %m %l ' -exec sha256sum {} \\; | sort -u").out


def enable_profile(laptop, name, priority, block, *lines):
    rules = "".join(f"\t{line}\n" for line in lines)
    laptop.write(f"/usr/share/pam-configs/{name}",
                 f"Name: {name}\nDefault: no\nPriority: {priority}\nAuth-Type: {block}\nAuth:\n{rules}")
    pam_auth_update(laptop, f"--enable {name}")


def pam_auth_update(laptop, arguments):
    laptop.run(f"DEBIAN_FRONTEND=noninteractive pam-auth-update {arguments}")


def before_pam_auth_update(laptop, command):
    laptop.run("mv /usr/sbin/pam-auth-update /usr/sbin/real-update")
    laptop.write("/usr/sbin/pam-auth-update",
                 f"#!/bin/sh\nif [ $1 = '--root' ]; then {command}; fi\nexec real-update \"$@\"\n", 0o755)


def assert_only_the_password_opens_sudo(laptop):
    assert laptop.run("sudo -S true", user="alice", stdin=b"wrong\n", check=False).status == 1
    assert laptop.run("sudo -S id -un", user="alice", stdin=PASSWORDS["alice"].encode() + b"\n").out == "root\n"


def refusal(laptop, command="fingerkey setup --yes"):
    """Runs a setup that must fail and leave everything as it was. Returns what it said."""
    before = snapshot(laptop)
    result = laptop.run(command, check=False)
    assert (result.status, result.out) == (1, "")
    assert snapshot(laptop) == before
    return result.err


def test_setup_previews_asks_applies_once_and_is_undone_byte_for_byte(laptop):
    before = snapshot(laptop)
    assert "+ auth [success=2 conv_err=die default=ignore] pam_fingerkey.so" in laptop.run(
        "fingerkey setup --dry-run").out
    assert laptop.run("fingerkey setup", check=False).status == 2
    assert laptop.run("fingerkey setup --yes", user="alice", check=False).status == 5
    terminal = laptop.terminal("fingerkey setup; echo status $?; fingerkey setup; echo status $?; read")
    assert "+ password optional pam_fingerkey.so" in terminal.expect("Make these changes?")
    terminal.type("n")
    terminal.expect("status 130")
    terminal.expect("Make these changes?")
    assert snapshot(laptop) == before
    terminal.type("y")
    terminal.expect("status 0")
    done = snapshot(laptop)
    assert b"pam_fingerkey.so after-password" in laptop.read(COMMON_AUTH)
    assert_only_the_password_opens_sudo(laptop)

    assert json.loads(laptop.run("fingerkey setup --json").out) == {"changed": False, "files": [], "notes": []}
    pam_auth_update(laptop, "--package")
    laptop.run("fingerkey setup --undo --dry-run")
    assert snapshot(laptop) == done

    laptop.run("fingerkey setup --undo --yes")
    assert snapshot(laptop) == before
    again = laptop.run("fingerkey setup --undo --yes")
    assert again.out + again.err == ""


def test_pam_fprintd_goes_from_every_stack_and_comes_back(laptop):
    laptop.enroll("bob")
    pam_auth_update(laptop, "--enable fprintd")
    laptop.run("sed -i '1a auth sufficient pam_fprintd.so' /etc/pam.d/sudo /usr/lib/pam.d/polkit-1")
    laptop.write("/usr/lib/pam.d/kde-fingerprint", FINGER_ONLY)
    laptop.write("/usr/share/greeter/fingerprint", FINGER_ONLY)
    laptop.run(f"update-alternatives --install {GDM} gdm-fingerprint /usr/share/greeter/fingerprint 10")
    before = snapshot(laptop)

    said = laptop.run("fingerkey setup --yes").out
    assert "until they have run `fingerkey enable`: bob." in said
    assert "sshd" in said.split("only the password: ")[1].split(".")[0].split(", ")
    assert b"chsh" in laptop.read("/etc/fingerkey.conf")
    assert laptop.run("grep -Rl pam_fprintd /etc/pam.d", check=False).out == ""
    for path in (GDM, "/etc/pam.d/kde-fingerprint"):
        assert laptop.read(path).decode() == FINGER_ONLY.replace("fprintd", "fingerkey")
    for path in ("/usr/lib/pam.d/kde-fingerprint", "/usr/share/greeter/fingerprint"):
        assert laptop.read(path).decode() == FINGER_ONLY
    assert_only_the_password_opens_sudo(laptop)

    laptop.run("fingerkey setup --undo --yes")
    assert snapshot(laptop) == before


def test_undo_keeps_a_profile_that_came_later_and_brings_pam_fprintd_back(laptop):
    pam_auth_update(laptop, "--enable fprintd")
    enable_profile(laptop, "later", 10, "Additional", "optional pam_echo.so")
    expected = snapshot(laptop)
    pam_auth_update(laptop, "--remove later")
    laptop.run("rm /usr/share/pam-configs/later; fingerkey setup --yes")
    enable_profile(laptop, "later", 10, "Additional", "optional pam_echo.so")
    laptop.run("fingerkey setup --undo --yes")
    assert snapshot(laptop) == expected


def test_undo_does_not_name_a_pam_fprintd_that_was_removed_since(laptop):
    before = laptop.read(COMMON_AUTH)
    pam_auth_update(laptop, "--enable fprintd")
    laptop.run("fingerkey setup --yes && DEBIAN_FRONTEND=noninteractive dpkg --remove libpam-fprintd")
    laptop.run("fingerkey setup --undo --yes")
    assert laptop.read(COMMON_AUTH) == before


def test_undo_takes_the_module_out_of_a_stack_that_was_edited_by_hand_since(laptop):
    laptop.run("fingerkey setup --yes")
    laptop.run(f"sed -i '/\"Primary\" block/a auth [success=3 default=ignore] pam_rootok.so' {COMMON_AUTH}")
    laptop.run("fingerkey setup --yes; fingerkey setup --undo --yes")
    assert laptop.run(f"grep -rl pam_fingerkey {FOLDERS}", check=False).out == ""
    assert b"[success=2 default=ignore] pam_rootok.so" in laptop.read(COMMON_AUTH)
    laptop.run(f"sed -i /pam_rootok/d {COMMON_AUTH}")
    assert_only_the_password_opens_sudo(laptop)


def test_undo_works_after_the_state_folder_is_lost(laptop):
    laptop.write(GDM, FINGER_ONLY)
    before = snapshot(laptop)
    laptop.run("fingerkey setup --yes && rm -r /var/lib/fingerkey && fingerkey setup --undo --yes")
    assert snapshot(laptop) == before


@pytest.mark.parametrize("obstacle", [
    f"sed -i '/\"Primary\" block/a auth optional pam_echo.so' {COMMON_AUTH}",
    "rm /usr/sbin/pam-auth-update",
])
def test_where_pam_auth_update_cannot_help_the_files_are_edited(laptop, obstacle):
    laptop.run(obstacle)
    before = snapshot(laptop)
    laptop.run("fingerkey setup --yes")
    assert b"pam_fingerkey.so" in laptop.read(COMMON_AUTH)
    assert_only_the_password_opens_sudo(laptop)
    laptop.run("fingerkey setup --undo --yes")
    assert snapshot(laptop) == before


def test_lines_that_were_added_by_hand_are_accepted_and_kept(laptop):
    finger_line = "auth [success=2 conv_err=die default=ignore] pam_fingerkey.so"
    after_password = "auth optional pam_fingerkey.so after-password"
    laptop.run(f"sed -i -e '/^auth.*pam_unix/i {finger_line}' -e '$a {after_password}' {COMMON_AUTH}")
    laptop.run("echo password optional pam_fingerkey.so >>/etc/pam.d/common-password")
    assert laptop.run("fingerkey setup --yes").out == "PAM is already set up.\n"
    assert_only_the_password_opens_sudo(laptop)
    assert "so it stays" in laptop.run("fingerkey setup --undo --yes").out


@pytest.mark.parametrize("line, complaint", [
    ("requisite pam_exec.so /bin/true", "skip the check by pam_exec.so"),
    ("requisite pam_faillock.so preauth", "let a locked account in"),
])
def test_a_check_that_a_touch_would_jump_over_is_refused(laptop, line, complaint):
    enable_profile(laptop, "check", 1024, "Primary", line)
    laptop.run("fingerkey setup --dry-run")
    enable_profile(laptop, "check", 265, "Primary", line)
    assert complaint in refusal(laptop)


@pytest.mark.parametrize("path", [
    "/usr/lib/*/security/pam_fingerkey.so", "/etc/pam.d/fingerkey", "/usr/share/fingerkey/pam-configs/fingerkey",
])
def test_a_missing_part_is_refused(laptop, path):
    laptop.run(f"fingerkey setup --dry-run && rm {path}")
    assert f"{path.split('*/security/')[-1]} is missing" in refusal(laptop)


def test_a_full_disk_changes_nothing(laptop):
    laptop.run("cp -a /var/lib/pam /tmp/pam && mount -t tmpfs -o size=256k none /var/lib/pam"
               " && cp -a /tmp/pam/. /var/lib/pam && mkdir /var/lib/pam/ballast")
    laptop.run("cat /dev/zero >/var/lib/pam/ballast/zeros", check=False)
    assert "No space left on device" in refusal(laptop)
    laptop.run("rm -r /var/lib/pam/ballast && fingerkey setup --yes")


def test_a_pam_auth_update_that_is_cut_short_changes_nothing(laptop):
    before_pam_auth_update(laptop, 'echo half >"$2/etc/pam.d/common-auth"; echo out of memory; exit 1')
    assert "pam-auth-update failed: out of memory" in refusal(laptop)


@pytest.mark.parametrize("signal", ["INT", "TERM", "HUP"])
def test_a_signal_does_not_stop_setup_half_way(laptop, signal):
    laptop.run("fingerkey setup --yes")
    done = snapshot(laptop)
    laptop.run("fingerkey setup --undo --yes")
    before_pam_auth_update(laptop, f"kill -{signal} $PPID")
    laptop.run("fingerkey setup --yes")
    assert snapshot(laptop) == done


def test_a_file_that_changes_during_the_question_is_not_overwritten(laptop):
    terminal = laptop.terminal("fingerkey setup; read")
    terminal.expect("Make these changes?")
    laptop.run(f"echo '# mine' >>{COMMON_AUTH}")
    edited = snapshot(laptop)
    terminal.type("y")
    terminal.expect("changed meanwhile")
    assert snapshot(laptop) == edited


def test_undo_works_in_a_bare_root_shell(laptop):
    before = snapshot(laptop)
    laptop.run("fingerkey setup --yes")
    laptop.run("unshare --mount sh -c 'for folder in /sys /run; do mount -t tmpfs none $folder; done;"
               " env -i /usr/bin/fingerkey setup --undo --yes'")
    assert snapshot(laptop) == before


def test_the_password_works_with_the_module_moved_away(laptop):
    laptop.run("fingerkey setup --yes && mv /usr/lib/*/security/pam_fingerkey.so /root/")
    assert_only_the_password_opens_sudo(laptop)
    assert laptop.login().run("id -un").output == "alice\n"


def test_a_second_factor_after_the_block_still_runs_after_a_touch(laptop, alice):
    enable_profile(laptop, "second", 100, "Additional", "required pam_exec.so quiet /usr/bin/test ! -e /run/deny")
    alice.start("sudo id -un")
    laptop.touch()
    assert alice.finish().output.endswith("root\n")
    laptop.write("/run/deny", "")
    alice.start("sudo id -un")
    laptop.touch()
    outcome = alice.finish()
    assert outcome.status == 1 and "root" not in outcome.output


def test_no_user_can_block_setup_or_undo(laptop):
    laptop.terminal("exec flock /etc/pam.d sh -c 'echo held; sleep infinity'", "bob").expect("held")
    laptop.run("fingerkey setup --yes && fingerkey setup --undo --yes")
    assert laptop.run("flock /run/fingerkey.lock true", "bob", check=False).status != 0


def test_undo_warns_of_a_jump_that_counted_our_line(laptop):
    laptop.run("fingerkey setup --yes")
    laptop.write("/etc/pam.d/sudo",
                 "auth [success=1 default=ignore] pam_succeed_if.so user = bob\n@include common-auth\n")
    assert "A jump in sudo may now land elsewhere" in laptop.run("fingerkey setup --undo --yes").out
