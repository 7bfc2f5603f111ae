"""Odd accounts, long or unreadable system files, and backups: each works, or says what is wrong."""

import re

import pytest
from harness import PASSWORDS
from pam_support import HINT, install
from steps import (GET, SUDO_PROMPT, doctor_problems, enable, get_token, refused_without_a_scan, status, store_token,
                   sudo_by_password, sudo_by_touch)

STORES = "var/lib/fingerkey var/lib/fprint"


def test_a_slow_look_up_is_named_and_delays_no_other_user(laptop, alice):
    # This source of accounts blocks for as long as nobody writes to the pipe, like a directory server that is down.
    laptop.run("mkdir -p /var/lib/extrausers; mkfifo /var/lib/extrausers/passwd;"
               " sed -i '/^passwd:/s/$/ extrausers/' /etc/nsswitch.conf; systemctl stop fingerkeyd")
    stuck = laptop.start("busctl call org.fingerkey.Service1 /org/fingerkey/Service1 org.fingerkey.Service1"
                         " SignIn 'sa{sv}' login 1 user s carol")
    commands = [laptop.start(f"fingerkey {command} --user carol") for command in ["status", "doctor"]]
    for job in [stuck, *commands]:
        result = job.wait()
        assert result.status != 0 and "Looking up the account takes too long" in result.out + result.err
    assert len(laptop.run("ls /proc/$(pgrep -x fingerkeyd)/task").out.split()) > 1, "the look-up is still stuck"
    sudo_by_touch(laptop, alice)


def test_an_account_without_a_password_is_told_to_set_one(laptop, alice):
    laptop.run("passwd --delete alice")
    for command in ["enable", "unlock", "status"]:
        assert "has no password" in alice.run(f"fingerkey {command}").output
    assert "`passwd`" in doctor_problems(laptop)["not-allowed"]
    laptop.run(f"echo alice:{PASSWORDS['alice']} | chpasswd")
    enable(laptop)
    sudo_by_touch(laptop, alice)


def test_a_changed_uid_is_named_and_changing_it_back_restores_everything(laptop, alice):
    def renumber(uid):
        laptop.run(f"sed -i 's/^alice:x:[0-9]*:/alice:x:{uid}:/' /etc/passwd; chown -R alice /home/alice")
        return laptop.login()

    store_token(laptop, b"secret")
    alice = renumber(1500)
    assert refused_without_a_scan(laptop, GET) == (4, "not-enabled")
    for command in [GET, "fingerkey status", "fingerkey doctor"]:
        assert "had uid 1000" in alice.run(command).output
    alice = renumber(1000)
    sudo_by_touch(laptop, alice)
    assert get_token(laptop) == b"secret"


@pytest.mark.parametrize("tar_format", ["gnu", "posix"])
def test_both_stores_can_be_restored_from_a_tar_backup(laptop, alice, tar_format):
    store_token(laptop, b"secret")
    laptop.run(f"set -e; systemctl stop fingerkeyd fprintd; cd /; tar --format={tar_format} -cf /tmp/backup {STORES};"
               f" rm -r {STORES}; tar -xpf /tmp/backup")
    sudo_by_touch(laptop, alice)
    assert get_token(laptop) == b"secret"
    laptop.enroll(name="left-thumb", finger="thumb")
    laptop.run("fprintd-delete alice -f left-thumb")
    assert refused_without_a_scan(laptop, GET) == (3, "enrollment-changed")


def test_a_restore_that_loses_the_times_is_named(laptop, alice):
    laptop.run("systemctl stop fprintd; cd /var/lib; mv fprint old; cp -r old fprint")
    assert "restored from a backup" in sudo_by_password(alice)
    assert "restored from a backup" in doctor_problems(laptop)["enrollment-changed"]


def test_a_print_store_that_is_not_roots_is_named(laptop, alice):
    laptop.run("chown alice /var/lib/fprint/alice")
    cause = "/var/lib/fprint/alice does not belong to root"
    assert cause in sudo_by_password(alice) and cause in alice.run("fingerkey enable").output
    assert cause in doctor_problems(laptop)["enrollment-unknown"]


def test_thousands_of_groups_and_long_lines_in_the_account_files_change_nothing(laptop, alice):
    laptop.run('for number in $(seq 100000 102000); do echo "g$number:x:$number:alice"; done >>/etc/group')
    alice = laptop.login()  # util-linux's login itself cannot get past the long lines.
    laptop.run("""set -e; long=$(head -c 100000 /dev/zero | tr '\\0' a)
        sed -i "1i long:x:4000:4000:$long:/:/bin/false" /etc/passwd; sed -i "1i long:$long:1::::::" /etc/shadow""")
    assert int(alice.run("wc -c </proc/self/status").output) > 8192
    sudo_by_touch(laptop, alice)
    laptop.run("sed -i 's/^alice:/alice:!/' /etc/shadow")
    assert status(laptop)["reason"] == "account-locked"


def test_sudo_prompt_is_found_at_the_end_of_a_large_environment(laptop, alice):
    alice.run("large=$(head -c 100000 /dev/zero | tr '\\0' a)")
    alice.start("env A=$large B=$large C=$large sudo true")
    alice.expect(SUDO_PROMPT)
    laptop.touch()
    assert alice.finish().status == 0
    alice.start("env A=$large B=$large C=$large SUDO_PROMPT=Word: sudo true")
    assert not HINT.search(alice.expect(re.compile("Word:(?! sudo)")))


def test_settings_that_a_locker_cannot_read_are_named_by_the_module_and_the_doctor(laptop, alice):
    install(laptop, "pam-host")
    laptop.write("/etc/fingerkey.conf", "finger-only-services = my-locker\n", 0o600)
    laptop.write("/etc/pam.d/my-locker", "auth required pam_fingerkey.so\n")
    assert "result: unavailable" in alice.run("pam-host my-locker alice").output
    laptop.run("until journalctl | grep -q 'pam_fingerkey cannot read /etc/fingerkey.conf'; do sleep 0.1; done")
    laptop.run(doctor_problems(laptop)["file-unreadable"].split("`")[1])
    assert doctor_problems(laptop) == {}
    alice.start("pam-host my-locker alice")
    laptop.touch()
    assert alice.finish().status == 0
