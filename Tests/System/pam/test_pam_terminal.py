"""Touch or type at one prompt, in the real sudo and login."""

import pytest
from pam_support import HINT, PASSWORD, PROMPT, miss_three_times, opens_by_touch, start_sudo
from steps import forget_keyring

# bash puts the modes back itself after a job that a signal ended. Inside sh, only the module can have done it.
KEEPS_MODES = """sh -c 'trap : INT QUIT; before=$(stty -g); sudo id -un; echo "status $?"; """ \
    """[ "$before" = "$(stty -g)" ] && echo "modes kept"'"""


def test_a_typed_password_is_not_echoed_and_frees_the_reader(laptop, alice):
    start_sudo(laptop, alice, KEEPS_MODES)
    assert not alice.echoes
    alice.type(PASSWORD)
    assert alice.finish().output.endswith(f"{PROMPT}\nroot\nstatus 0\nmodes kept\n")
    laptop.reader.wait_until_idle()
    assert '"password-chosen"' in alice.run("fingerkey log --json").output


def test_a_touch_leaves_the_terminal_as_it_was(laptop, alice):
    start_sudo(laptop, alice, KEEPS_MODES)
    laptop.touch()
    assert alice.finish().output.endswith(f"{PROMPT}\nroot\nstatus 0\nmodes kept\n")


def test_the_usual_editing_keys_work(laptop, alice):
    start_sudo(laptop, alice)
    alice.type(f"wrong\x15{PASSWORD}x\x7f")
    assert alice.finish().output.endswith("root\n")


def test_an_empty_line_keeps_the_finger_and_a_miss_keeps_what_was_typed(laptop, alice):
    start_sudo(laptop, alice)
    alice.send("\r" + PASSWORD[:5])
    laptop.touch("thumb")
    alice.expect(PROMPT)
    alice.type(PASSWORD[5:])
    outcome = alice.finish()
    assert outcome.output.endswith("root\n") and "Sorry" not in outcome.output


def test_after_a_time_out_enter_alone_scans_again_and_costs_no_try(laptop, alice):
    laptop.configure("timeout = 1s")
    alice.start("sudo id -un")
    for _ in range(3):
        alice.expect("press Enter to scan again")
        alice.type("")
    alice.expect("press Enter to scan again")
    laptop.configure()
    alice.type("")
    alice.expect(HINT)
    laptop.touch()
    output = alice.finish().output
    assert output.endswith("root\n") and "Sorry" not in output


def test_what_follows_the_password_is_left_for_the_command(laptop, alice):
    start_sudo(laptop, alice, "sudo sh -c 'read word; echo got $word'")
    alice.send(f"{PASSWORD}\rnext\r")
    assert alice.finish().output.endswith("got next\n")


def test_the_rest_of_a_password_does_not_reach_the_shell_after_a_match(laptop, alice):
    start_sudo(laptop, alice)
    alice.send("secret-")
    laptop.touch()
    alice.expect("press Enter")
    alice.type("tail")
    assert alice.finish().output.endswith("root\n")
    assert alice.run("echo next").output == "next\n"
    assert b"secret-" not in alice.shown and b"tail" not in alice.shown


def test_a_match_is_discarded_if_no_enter_comes(laptop, alice):
    start_sudo(laptop, alice)
    alice.send("half")
    laptop.touch()
    alice.expect("no longer counts")
    alice.type("")
    alice.expect("Sorry, try again.")


@pytest.mark.parametrize("keys", ["half\x03", "half\x1c", "\x04"], ids=["ctrl-c", "ctrl-backslash", "ctrl-d"])
def test_an_interrupt_ends_sudo_with_no_wrong_password(laptop, alice, keys):
    start_sudo(laptop, alice, KEEPS_MODES)
    alice.send(keys)
    output = alice.finish().output
    assert "modes kept" in output and "status 0" not in output and output.count(PROMPT) == 1
    laptop.reader.wait_until_idle()
    assert "authentication failure" not in laptop.run("journalctl --sync; journalctl _COMM=sudo").out
    assert opens_by_touch(laptop, alice)


def test_a_terminated_sudo_leaves_no_half_password_for_the_shell(laptop, alice):
    start_sudo(laptop, alice, KEEPS_MODES)
    alice.send("secret-")
    laptop.touch("thumb")
    alice.expect(PROMPT)
    laptop.run(f"kill -TERM $(pgrep -x sudo -t {alice.name.removeprefix('/dev/')})")
    assert "modes kept" in alice.finish().output
    assert alice.run("echo next").output == "next\n"
    assert b"secret-" not in alice.shown


def test_a_closed_terminal_frees_the_reader(laptop, alice):
    start_sudo(laptop, alice)
    forget_keyring(laptop)
    alice.close()
    laptop.reader.wait_until_idle()
    terminal = laptop.start_login()
    laptop.touch()
    assert terminal.finish().status == 0


def test_ctrl_z_ends_the_scan_and_fg_starts_another(laptop, alice):
    start_sudo(laptop, alice)
    alice.send("secret-\x1a")
    assert "Stopped" in alice.finish().output
    laptop.reader.wait_until_idle()
    start_sudo(laptop, alice, "fg")
    assert not alice.echoes
    laptop.touch()
    assert alice.finish().output.endswith("root\n")
    assert b"secret-" not in alice.shown


def test_a_prompt_resumed_in_the_background_does_not_scan(laptop, alice):
    start_sudo(laptop, alice)
    alice.send("\x1a")
    alice.finish()
    scans = laptop.reader.scans
    output = alice.run("bg; wait %1").output
    assert "Stopped" in output and not HINT.search(output)
    assert laptop.reader.scans == scans


@pytest.mark.parametrize("wrong", ["wrong", "x" * 4000], ids=["short", "overlong"])
def test_after_a_wrong_password_both_the_password_and_the_finger_work(laptop, alice, wrong):
    for second_try in [lambda: alice.type(PASSWORD), laptop.touch]:
        start_sudo(laptop, alice)
        alice.type(wrong)
        alice.expect("Sorry, try again.")
        alice.expect(HINT)
        second_try()
        assert alice.finish().output.endswith("root\n")


def test_a_refusal_is_shown_once_and_the_password_lifts_it(laptop, alice):
    alice.run("fingerkey lock")
    alice.start("sudo id -un")
    alice.expect(PROMPT)
    alice.type("wrong")
    alice.expect("Sorry, try again.")
    alice.expect(PROMPT)
    alice.type(PASSWORD)
    output = alice.finish().output
    assert output.count("The finger is locked") == 1 and output.endswith("root\n")
    assert opens_by_touch(laptop, alice)


def test_after_the_last_miss_the_same_prompt_takes_the_password(laptop, alice):
    start_sudo(laptop, alice)
    alice.send(PASSWORD[:5])
    miss_three_times(laptop)
    alice.expect("Too many misses")
    alice.type(PASSWORD[5:])
    assert alice.finish().output.endswith("root\n")


def test_login_takes_a_touch_or_the_password_and_ctrl_c_ends_it(laptop, alice):
    for answer in [lambda terminal: laptop.touch(), lambda terminal: terminal.type(PASSWORD)]:
        terminal = laptop.start_login()
        terminal.expect(HINT)
        terminal.expect("Password: ")
        answer(terminal)
        assert PASSWORD not in terminal.finish().output
        assert terminal.run("id -un").output == "alice\n"
    terminal = laptop.start_login()
    terminal.expect(HINT)
    login = laptop.run(f"pgrep -x login -t {terminal.name.removeprefix('/dev/')}").out.strip()
    terminal.send("\x03")
    laptop.run(f"while kill -0 {login}; do sleep 0.1; done")
    assert terminal.echoes


def test_after_a_touch_pam_kwallet5_is_told_not_to_ask_and_the_session_is_not(laptop, alice):
    """pam_exec stands where pam_kwallet5 would. desktops/test_plasma.py has the real module."""
    laptop.run("echo 'auth optional pam_exec.so log=/tmp/seen /usr/bin/printenv' >>/etc/pam.d/common-auth")
    laptop.login()
    assert b"PAM_KWALLET5_LOGIN" not in laptop.read("/tmp/seen")

    terminal = laptop.start_login()
    laptop.touch()
    terminal.finish()
    assert b"PAM_KWALLET5_LOGIN" in laptop.read("/tmp/seen")
    assert terminal.run("printenv PAM_KWALLET5_LOGIN").status == 1


def test_a_user_without_the_finger_gets_sudos_own_prompt(laptop, alice):
    laptop.write("/etc/sudoers.d/prompt", 'Defaults passprompt="Your word: "\nbob ALL=(ALL) ALL\n', 0o440)
    assert opens_by_touch(laptop, alice)
    bob = laptop.login("bob")
    bob.start("sudo id -un")
    assert bob.expect("Your word: ") == "Your word: "
    bob.type("bob-password")
    assert bob.finish().output == "Your word: \nroot\n"
