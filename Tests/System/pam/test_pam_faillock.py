"""pam_faillock counts wrong passwords only, and a touch does not bypass it."""

import pytest
from pam_support import HINT, PASSWORD, PROMPT, install, miss_three_times, opens_by_touch, start_sudo

PROFILES = {
    "faillock-before": "Priority: 1024\nAuth-Type: Primary\nAuth:\n\t{control} pam_faillock.so preauth\n",
    "faillock-after": "Priority: 0\nAuth-Type: Primary\nAuth:\n\t[default=die] pam_faillock.so authfail\n",
}


def add_faillock(laptop, control="requisite"):
    for name, profile in PROFILES.items():
        laptop.write(f"/usr/share/pam-configs/{name}", f"Name: {name}\nDefault: no\n{profile.format(control=control)}")
    laptop.run(f"DEBIAN_FRONTEND=noninteractive pam-auth-update --enable {' '.join(PROFILES)}")


def failure_count(laptop):
    return sum(line.endswith("V") for line in laptop.run("faillock --user alice").out.splitlines())


def test_misses_and_ctrl_c_add_no_failure_but_a_wrong_password_does(laptop, alice):
    add_faillock(laptop)
    start_sudo(laptop, alice)
    miss_three_times(laptop)
    alice.expect("Too many misses")
    alice.send("\x03")
    alice.finish()
    assert failure_count(laptop) == 0
    alice.run("echo wrong | sudo -S true")
    assert failure_count(laptop) >= 1


def test_misses_after_an_empty_answer_add_no_failure(laptop, alice):
    add_faillock(laptop)
    install(laptop, "pam-host")

    def answer(text):
        host = laptop.terminal(laptop.from_desktop("pam-host i3lock alice; sleep infinity"))
        host.expect("question: Password: ")
        host.type(text)
        return host

    host = answer("")
    miss_three_times(laptop)
    host.expect("result: refused")
    answer("").expect("result: refused")
    assert failure_count(laptop) == 0
    answer("wrong").expect("result: refused")
    assert failure_count(laptop) == 1


@pytest.mark.parametrize("control", ["requisite", "required"])
def test_an_account_that_faillock_has_locked_stays_locked(laptop, alice, control):
    add_faillock(laptop, control)
    laptop.write("/etc/security/faillock.conf", "deny = 1\nnodelay\n")
    laptop.write("/etc/sudoers.d/tries", "Defaults passwd_tries=1\n", 0o440)
    assert opens_by_touch(laptop, alice)
    alice.run("echo wrong | sudo -S true")
    alice.start("sudo id -un")
    if control == "required":  # The stack goes on below a failed `required` line.
        alice.expect(HINT)
        alice.expect(PROMPT)
        assert laptop.touch() == "verify-match"
    outcome = alice.finish()
    assert outcome.status == 1 and "root" not in outcome.output
    assert alice.run(f"echo {PASSWORD} | sudo -S true").status == 1
