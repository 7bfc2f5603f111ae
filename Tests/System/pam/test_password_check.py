"""The service's own password check follows the system's password modules and pam_faillock's arguments."""

import pytest
from pam_support import PASSWORD
from steps import refusal

COMMON_AUTH = "/etc/pam.d/common-auth"
OWN_STACK = "/etc/pam.d/fingerkey"
OTHER_PASSWORD = "directory-password"
CORRECT, WRONG = 40, 41  # The exit statuses of `fingerkeyd check-password`.

# Debian has no pam_extrausers. A copy of pam_userdb under that name is a real module with passwords of its own.
ADD_OTHER_MODULE = """cd $(dirname /usr/lib/*/security/pam_unix.so) && cp pam_userdb.so pam_extrausers.so &&
python3 -c 'import dbm.ndbm as dbm; db = dbm.open("/etc/directory", "c"); db["alice"] = "{}"; db.close()'"""
OTHER_MODULE = "pam_extrausers.so db=/etc/directory use_first_pass"


@pytest.fixture(autouse=True)
def session(laptop):
    """alice is signed in, and sudo asks her for the password once."""
    laptop.write("/etc/sudoers.d/tries", "Defaults passwd_tries=1\n", 0o440)
    return laptop.login()


def set_stack(laptop, *rules, path=COMMON_AUTH):
    laptop.write(path, "".join(f"auth {rule}\n" for rule in rules))


def set_faillock(laptop, preauth, authfail):
    set_stack(laptop, f"requisite pam_faillock.so preauth nodelay {preauth}", "sufficient pam_unix.so nodelay",
              f"[default=die] pam_faillock.so authfail nodelay {authfail}")


def check(laptop, password=PASSWORD):
    """The service's answer to a password: "accepted", or the reason for the refusal."""
    result = laptop.run("fingerkey unlock --json", "alice", password.encode(), check=False)
    return "accepted" if result.status == 0 else refusal(result)[1]


def sudo_accepts(laptop, password=PASSWORD):
    return laptop.run("sudo -k -S true", "alice", f"{password}\n".encode(), check=False).status == 0


@pytest.mark.parametrize("arguments, limit", [
    ("deny=2", 2),
    ("deny=5 dir=/var/tallies", 5),
    ("conf=/etc/site.conf", 4),
])
def test_faillock_locks_sudo_and_the_service_at_the_same_count(laptop, arguments, limit):
    laptop.write("/etc/site.conf", "deny = 4\ndir = /var/tallies\n")
    set_faillock(laptop, arguments, arguments)
    for _ in range(limit):
        assert check(laptop) == "accepted"
        assert sudo_accepts(laptop)
        assert not sudo_accepts(laptop, "wrong")
    assert check(laptop) == "account-locked"
    assert not sudo_accepts(laptop)

    laptop.run("rm -f /var/tallies/alice /run/faillock/alice")
    assert check(laptop) == "accepted"
    assert "password-check" not in laptop.run("ls /run/fingerkey").out


def test_failures_lock_nothing_once_the_system_has_no_faillock(laptop):
    set_faillock(laptop, "", "")
    for _ in range(3):
        assert not sudo_accepts(laptop, "wrong")
    assert check(laptop) == "account-locked"
    set_stack(laptop, "required pam_unix.so")
    assert sudo_accepts(laptop)
    assert check(laptop) == "accepted"


def test_a_password_of_another_module_passes_while_the_system_uses_that_module(laptop):
    laptop.run(ADD_OTHER_MODULE.format(OTHER_PASSWORD))
    assert check(laptop, OTHER_PASSWORD) == "wrong-password"

    # pam_winbind is not installed.
    set_stack(laptop, "sufficient pam_winbind.so", "sufficient pam_unix.so", f"required {OTHER_MODULE}")
    assert sudo_accepts(laptop, OTHER_PASSWORD)
    assert check(laptop, OTHER_PASSWORD) == "accepted"
    assert check(laptop) == "accepted"
    assert check(laptop, "wrong") == "wrong-password"

    set_stack(laptop, "sufficient pam_unix.so", f"optional {OTHER_MODULE}", "required pam_deny.so")
    assert not sudo_accepts(laptop, OTHER_PASSWORD)
    assert check(laptop, OTHER_PASSWORD) == "wrong-password"


def test_a_module_that_needs_no_password_lets_no_wrong_one_pass(laptop):
    set_stack(laptop, "sufficient pam_unix.so", "sufficient pam_permit.so")
    assert sudo_accepts(laptop, "wrong")
    assert check(laptop, "wrong") == "wrong-password"
    assert check(laptop) == "accepted"


def test_an_empty_password_is_refused_in_spite_of_nullok(laptop):
    def child_status(password):
        return laptop.run("/usr/libexec/fingerkeyd check-password alice", stdin=password.encode(), check=False).status

    set_stack(laptop, "required pam_unix.so nullok")
    assert check(laptop) == "accepted"
    assert child_status(PASSWORD) == CORRECT
    laptop.run("passwd --delete alice")
    assert sudo_accepts(laptop, "")
    assert check(laptop, "anything") == "not-allowed"
    # The service refuses such an account before the check, so the stack is tested without the service too.
    assert child_status("") == WRONG
    assert child_status("anything") == WRONG


def test_a_changed_rule_in_our_own_file_is_honoured(laptop):
    laptop.run(ADD_OTHER_MODULE.format(OTHER_PASSWORD))
    set_stack(laptop, "sufficient pam_unix.so", f"required {OTHER_MODULE}")
    laptop.run(f"echo '# A comment.' >>{OWN_STACK}")
    assert check(laptop, OTHER_PASSWORD) == "accepted"

    laptop.run(f"sed -i /pam_sss/d {OWN_STACK}")
    assert check(laptop, OTHER_PASSWORD) == "wrong-password"
    assert check(laptop) == "accepted"


def test_only_a_needed_file_that_cannot_be_read_brings_back_the_shipped_rules(laptop):
    laptop.run(ADD_OTHER_MODULE.format(OTHER_PASSWORD))
    set_stack(laptop, "sufficient pam_unix.so", f"required {OTHER_MODULE}")
    laptop.run("truncate --size 1G /etc/pam.d/unrelated")
    assert check(laptop, OTHER_PASSWORD) == "accepted"

    laptop.run("truncate --size 17M /etc/pam.d/login")
    assert check(laptop, OTHER_PASSWORD) == "wrong-password"
    assert check(laptop) == "accepted"
