"""The finger works wherever a person runs sudo, and there is no scan where nobody could be told of it."""

from pam_support import HINT, PASSWORD, PROMPT, opens_by_touch, start_sudo, unpack


def test_pipes_and_redirections_hold_only_the_commands_output(laptop, alice):
    assert opens_by_touch(laptop, alice, "echo x | sudo tee /srv/file >out 2>errors")
    assert alice.run("cat /srv/file out errors").output == "x\nx\n"
    start_sudo(laptop, alice, "sudo id -un >out 2>errors </dev/null")
    alice.type(PASSWORD)
    alice.finish()
    assert alice.run("cat out errors").output == "root\n"


def test_two_sudos_in_a_pipeline_take_turns(laptop, alice):
    # Without pseudo-terminals of their own, as a running command would compete with the other's prompt for the keys.
    laptop.write("/etc/sudoers.d/plain", "Defaults !use_pty\n", 0o440)
    for first, second in [(laptop.touch, laptop.touch), (lambda: alice.type(PASSWORD), laptop.touch)]:
        alice.start("sudo -k id -un | sudo -k tr a-z A-Z")
        for answer in [first, second]:
            alice.expect(HINT)
            alice.expect(PROMPT)
            assert not alice.echoes
            answer()
        output = alice.finish().output
        assert output.endswith("ROOT\n") and PASSWORD not in output


def test_one_touch_opens_a_pipeline_as_debian_sets_sudo_up(laptop, alice):
    laptop.run("rm /etc/sudoers.d/laptop")
    assert opens_by_touch(laptop, alice, "sudo id -un | sudo tr a-z A-Z >out")
    assert alice.run("cat out").output == "ROOT\n"


def test_a_lock_on_the_terminal_that_is_not_from_a_prompt_leaves_the_password(laptop, alice):
    alice.start("flock $(tty) sudo id -un")
    alice.expect(PROMPT)
    alice.type(PASSWORD)
    assert alice.finish().output == f"{PROMPT}\nroot\n"


def test_a_desktop_terminal_has_the_finger(laptop, alice):
    assert opens_by_touch(laptop, alice, "systemd-run --user --quiet --pty --wait sudo true")


def test_sudo_that_gets_its_password_elsewhere_does_not_scan(laptop, alice):
    laptop.write("/usr/local/bin/askpass", f"#!/bin/sh\necho {PASSWORD}\n", 0o755)
    # By default `sudo -n` does not even reach PAM.
    laptop.write("/etc/sudoers.d/pam", "Defaults noninteractive_auth\n", 0o440)
    assert opens_by_touch(laptop, alice, "sudo -u root true -S")
    scans = laptop.reader.scans
    for options in ["-S", "-u root -S", "-kS", "--stdin", "A=1 -S"]:
        assert alice.run(f"echo {PASSWORD} | sudo {options} id -un").output == f"{PROMPT}root\n"
    assert alice.run("SUDO_ASKPASS=/usr/local/bin/askpass sudo -A id -un").output == "root\n"
    assert alice.run("sudo -n id -un").output == "sudo: a password is required\n"
    for command in ["sudo -p Word: id -un", "SUDO_PROMPT=Word: sudo id -un"]:
        alice.start(command)
        alice.expect("Word:")
        alice.type(PASSWORD)
        assert alice.finish().output == "Word:\nroot\n"
    assert laptop.reader.scans == scans


def test_a_password_piped_to_su_a_background_job_and_a_job_with_no_terminal_do_not_scan(laptop, alice):
    assert opens_by_touch(laptop, alice)
    scans = laptop.reader.scans
    assert alice.run(f"echo {PASSWORD} | su alice -c 'id -un'").output == "Password: alice\n"
    assert "a terminal is required" in alice.run("setsid --wait sudo id -un").output
    assert "Stopped" in alice.run("sudo id -un & wait $!").output
    assert laptop.reader.scans == scans


def test_the_settings_choose_the_mode(laptop, alice):
    laptop.configure("terminal-services = su")
    assert opens_by_touch(laptop, alice, "su alice -c true")
    alice.start("sudo id -un")
    alice.expect(PROMPT)
    alice.type(PASSWORD)
    assert alice.finish().output == f"{PROMPT}\nroot\n"


def test_doas_and_su_take_a_touch_or_a_hidden_password(laptop, alice):
    unpack(laptop, "opendoas")
    laptop.write("/etc/doas.conf", "permit alice\n", 0o400)
    alice.start("doas id -un >out")
    alice.expect(HINT)
    laptop.touch()
    alice.finish()
    assert alice.run("cat out").output == "root\n"

    assert opens_by_touch(laptop, alice, "su alice -c true")
    laptop.configure("timeout = 2min")  # Longer than a test waits, so a password that waited for the scan would fail.
    for command in ["doas true", "su alice -c true"]:
        alice.start(command)
        laptop.reader.wait_until_armed()
        alice.type(PASSWORD)
        outcome = alice.finish()
        assert outcome.status == 0 and PASSWORD not in outcome.output
        laptop.reader.wait_until_idle()
