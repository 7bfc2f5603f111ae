"""`fingerkey setup` as a user runs it without root: every step from the reader to a test."""

import re

from cli_steps import answer_polkit, enrolled, remove_service
from harness import PASSWORDS
from pam_support import PASSWORD, PROMPT
from steps import APP, status, store_token

CHANGES = "Make these changes? [y/N] "
TEST = "The last step is a test with "
PASSED = "the test has passed"
ANY_PASSWORD_PROMPT = re.compile(r"(?im)^(?:\[sudo\] )?password( for \w+)?: ")
CTRL_C = "\x03"
# Stacks for a lock screen, by the code under which the doctor reports them.
WRONG_JUMPS = {
    "touch-ignored": """
        auth [success=1 default=ignore] pam_fingerkey.so
        auth [success=1 default=ignore] pam_unix.so
        auth requisite pam_deny.so
        auth required pam_permit.so
        """,
    "password-unreachable": """
        auth [success=4 default=ignore] pam_fingerkey.so
        auth [success=2 default=ignore] pam_unix.so
        auth [success=2 default=ignore] pam_sss.so
        auth optional pam_fingerkey.so after-password
        auth requisite pam_deny.so
        auth required pam_permit.so
        """,
}


def pam_files(laptop):
    return laptop.run("find /etc/pam.d /var/lib/pam -type f -exec sha256sum {} + | sort").out


def answer_sudo(terminal):
    terminal.expect(PROMPT)
    terminal.type(PASSWORD)


def agree_to_changes(terminal):
    assert "+ password optional pam_fingerkey.so" in terminal.expect(CHANGES)
    terminal.type("y")


def turn_on(laptop, terminal, user="alice"):
    terminal.expect(f"Password for {user}: ")
    terminal.type(PASSWORDS[user])
    assert laptop.touch() == "verify-match"


def pass_the_test(laptop, terminal, host):
    """Returns all that the command showed before its test."""
    terminal.expect(TEST)
    assert laptop.touch() == "verify-match"
    outcome = terminal.finish()
    before, _, after = outcome.output.partition(TEST)
    assert outcome.status == 0 and PASSED in after and f"/{host} " in after
    return before


def passwords_asked(output):
    return len(ANY_PASSWORD_PROMPT.findall(output))


def stop(terminal):
    terminal.send(CTRL_C)
    assert terminal.finish().status == 130


def test_the_whole_path_takes_two_passwords_and_a_second_run_only_tests(laptop):
    alice = laptop.login()
    alice.start("fingerkey setup")
    answer_sudo(alice)
    agree_to_changes(alice)
    assert laptop.reader.finish_enrollment("index") == "enroll-completed"
    turn_on(laptop, alice)
    assert passwords_asked(pass_the_test(laptop, alice, "sudo")) == 2
    assert (enrolled(laptop), enrolled(laptop, "root")) == (["right-index-finger"], [])

    alice.start("fingerkey setup")
    assert passwords_asked(pass_the_test(laptop, alice, "sudo")) == 0

    # A password gets past sudo, but is no proof that the finger works.
    alice.start("fingerkey setup")
    alice.expect(TEST)
    answer_sudo(alice)
    outcome = alice.finish()
    assert outcome.status == 1 and "did not pass by a touch" in outcome.output

    laptop.write("/etc/sudoers.d/zz-alice", "alice ALL=(ALL) NOPASSWD: ALL\n", 0o440)
    alice.run("fingerkey lock")
    alice.start("fingerkey setup")
    alice.expect("Password for alice: ")
    alice.type(PASSWORD)
    alice.expect(TEST + "`/bin/su ")
    assert laptop.touch() == "verify-match"
    outcome = alice.finish()
    assert outcome.status == 0 and "has passed with su, but sudo did not" in outcome.output
    assert passwords_asked(outcome.output.partition(TEST)[0]) == 1


def test_it_mends_a_stack_that_was_installed_after_setup(laptop, alice):
    stack = "/etc/pam.d/gdm-fingerprint"
    laptop.write(stack, "auth required pam_fprintd.so\naccount required pam_unix.so\n")
    alice.start("fingerkey setup")
    assert laptop.touch() == "verify-match"
    assert stack in alice.expect(CHANGES)
    alice.type("y")
    pass_the_test(laptop, alice, "sudo")
    assert "pam_fprintd.so" not in laptop.run(f"grep -v '^#' {stack}").out


def test_it_names_the_doctor_if_such_a_stack_stays(laptop, alice):
    laptop.write("/etc/pam.d/gdm-fingerprint", "auth required pam_fprintd.so\n")
    laptop.run("gpasswd --delete alice sudo")
    terminal = laptop.login()
    terminal.start("fingerkey setup")
    terminal.expect("Can you give that password? [Y/n] ")
    terminal.type("n")
    assert laptop.touch() == "verify-match"
    output = terminal.finish().output
    assert "need attention" in output and "Setup is complete" not in output


def test_it_names_the_doctor_if_a_stack_shuts_out_a_touch_or_a_password(laptop, alice):
    def verdict(last_host):
        alice.start("fingerkey setup")
        alice.expect(f"{TEST}`{last_host} ")
        assert laptop.touch() == "verify-match"
        return alice.finish().output

    for code, stack in WRONG_JUMPS.items():
        laptop.write("/etc/pam.d/swaylock", stack)
        findings = laptop.run("fingerkey doctor --json", "alice", check=False).out
        assert [known for known in WRONG_JUMPS if known in findings] == [code]
        output = verdict("/usr/bin/sudo")
        assert "The test has passed. Some of" in output and "Setup is complete" not in output

    laptop.run("rm /etc/pam.d/swaylock")
    assert "Setup is complete" in verdict("/usr/bin/sudo")
    # This stack is turned off, so the lock screen takes no finger.
    laptop.write("/etc/pam.d/gdm-fingerprint", "auth required pam_deny.so\n")
    assert "need attention" in verdict("/usr/bin/sudo")

    laptop.write("/etc/sudoers.d/zz-alice", "alice ALL=(ALL) NOPASSWD: ALL\n", 0o440)
    output = verdict("/bin/su")
    assert "has passed with su, but sudo did not" in output and "need attention" in output


def test_it_runs_as_root_only_a_program_that_no_user_can_replace(laptop):
    unprotected = ["/opt/owner/bin", "/opt/group/bin", "/opt/others/bin", "/var/tmp/\N{COMBINING ACUTE ACCENT}bin"]
    for folder in ["/opt/bin", *unprotected]:
        laptop.run(f"install -D -t {folder} /usr/bin/fingerkey")
    laptop.run("chown alice /opt/owner; chmod 775 /opt/group; chmod 757 /opt/others")
    alice = laptop.login()
    for folder in ["/opt/bin", *unprotected]:
        # The shell runs in the C locale, in which the accent cannot be typed.
        laptop.run(f"ln -sf {folder}/fingerkey /tmp/copy")
        alice.start("$(readlink /tmp/copy) setup")
        alice.expect(PROMPT)
        expected = "/usr/bin" if folder in unprotected else folder
        assert f"sudo {expected}/fingerkey setup-as-root" in laptop.run("ps -o args= -C sudo").out
        stop(alice)

    laptop.run("rm /usr/bin/fingerkey")
    outcome = alice.run("/opt/group/bin/fingerkey setup")
    assert outcome.status == 5 and "does not run /opt/group/bin/fingerkey as root" in outcome.output
    assert passwords_asked(outcome.output) == 0


def test_it_can_be_stopped_at_each_step_and_goes_on_from_there(laptop):
    alice = laptop.login()
    untouched = pam_files(laptop)
    alice.start("fingerkey setup")
    alice.expect(PROMPT)
    stop(alice)

    for refusal in (CTRL_C, "n\r"):
        alice.start("fingerkey setup")
        answer_sudo(alice)
        alice.expect(CHANGES)
        alice.send(refusal)
        assert alice.finish().status == 130
        assert (pam_files(laptop), laptop.reader.scans) == (untouched, 0)

    alice.start("fingerkey setup")
    answer_sudo(alice)
    agree_to_changes(alice)
    laptop.touch()
    stop(alice)
    laptop.reader.wait_until_idle()
    assert pam_files(laptop) != untouched and enrolled(laptop) == []

    alice.start("fingerkey setup")
    alice.expect("PAM is already set up.")
    answer_polkit(alice)
    laptop.reader.finish_enrollment("index")
    assert passwords_asked(alice.expect("Password for alice: ")) == 1
    stop(alice)
    assert status(laptop)["sign_in"] == "off"

    alice.start("fingerkey setup")
    alice.expect("A finger is already enrolled.")
    turn_on(laptop, alice)
    alice.expect(TEST)
    alice.expect(PROMPT)
    laptop.reader.wait_until_armed()
    stop(alice)
    laptop.reader.wait_until_idle()

    alice.start("fingerkey setup")
    assert passwords_asked(pass_the_test(laptop, alice, "sudo")) == 0


def test_it_says_why_there_is_no_reader_and_changes_nothing(laptop):
    alice = laptop.login()
    untouched = pam_files(laptop)

    def complaint():
        outcome = alice.run("fingerkey setup --yes")
        assert (outcome.status, pam_files(laptop)) == (4, untouched)
        return outcome.output

    laptop.use_readers()
    laptop.run("mount -t tmpfs none /sys/bus")
    assert "no USB device looks like one" in complaint()
    laptop.write("/sys/bus/usb/devices/1-1/idVendor", "27c6\n")
    laptop.write("/sys/bus/usb/devices/1-1/idProduct", "55a4\n")
    assert "27c6:55a4 looks like a fingerprint reader, but fprintd has no driver" in complaint()
    remove_service(laptop, "net.reactivated.Fprint", "fprintd")
    assert "fprintd is not installed" in complaint()

    # Scripts and the options for PAM alone still need root, and so does the part that sudo runs.
    for command in ("setup --json", "setup --dry-run", "setup --undo", "setup </dev/null", "setup-as-root --enroll"):
        assert alice.run(f"fingerkey {command}").status == 5
    for argument in ("LANGUAGE=../../../tmp", "LOCPATH=tmp", "--user=bob"):
        assert laptop.run(f"SUDO_USER=alice fingerkey setup-as-root --yes {argument}", check=False).status == 2
    assert pam_files(laptop) == untouched


def test_without_sudo_it_goes_through_polkit_and_asks_before_it_revokes(laptop):
    laptop.run("rm /usr/bin/sudo")
    alice = laptop.login()
    laptop.enroll()
    store_token(laptop, b"secret")
    # The token's finger stays on a reader that is not plugged in.
    laptop.use_readers("chip")

    def start_and_change_pam():
        alice.start("fingerkey setup")
        alice.expect("Can you give that password? [Y/n] ")
        alice.type("")
        answer_polkit(alice)
        agree_to_changes(alice)
        assert APP in alice.expect("[y/N] ")

    start_and_change_pam()
    alice.type("n")
    assert alice.finish().status == 130 and enrolled(laptop) == []

    laptop.run("fingerkey setup --undo --yes")
    start_and_change_pam()
    alice.type("y")
    laptop.reader.finish_enrollment("index")
    turn_on(laptop, alice)
    assert passwords_asked(pass_the_test(laptop, alice, "su")) == 2


def test_a_user_who_is_no_administrator_does_the_rest_and_learns_what_to_ask_for(laptop):
    bob = laptop.login("bob")
    untouched = pam_files(laptop)
    bob.start("fingerkey setup")
    bob.expect("Can you give that password? [Y/n] ")
    bob.type("n")
    answer_polkit(bob, PASSWORDS["bob"])
    laptop.reader.finish_enrollment("index")
    turn_on(laptop, bob, "bob")
    outcome = bob.finish()
    assert (outcome.status, passwords_asked(outcome.output), pam_files(laptop)) == (5, 2, untouched)
    assert "Ask an administrator to run `sudo fingerkey setup`" in outcome.output.splitlines()[-1]

    laptop.run("fingerkey setup --yes")
    bob.start("fingerkey setup")
    assert passwords_asked(pass_the_test(laptop, bob, "su")) == 0


def test_run0_serves_where_there_is_neither_sudo_nor_pkexec(laptop):
    laptop.run("rm /usr/bin/sudo /usr/bin/pkexec")
    alice = laptop.login()
    alice.start("fingerkey setup --yes")
    has_run0 = laptop.run("test -e /usr/bin/run0", check=False).status == 0
    # Without run0, this question is for the enrollment.
    answer_polkit(alice)
    laptop.reader.finish_enrollment("index")
    turn_on(laptop, alice)
    if has_run0:
        assert passwords_asked(pass_the_test(laptop, alice, "su")) == 2
    else:
        assert "Ask an administrator" in alice.finish().output
