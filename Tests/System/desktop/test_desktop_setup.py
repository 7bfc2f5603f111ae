"""The settings window's button that leads through the whole setup."""

from cli_steps import answer_polkit, enrolled
from desktop_support import GIVE_PASSWORD, Desktop, press, start_polkit_agent
from pam_support import PASSWORD
from steps import APP, get_token, store_token

PREVIEW = "see:+ password optional pam_fingerkey.so"


def is_set_up(laptop):
    return "pam_fingerkey" in laptop.run("cat /etc/pam.d/common-auth").out


def wait_until_root_has_ended(laptop):
    laptop.run("while pgrep --full 'setup-as-roo[t]'; do sleep 0.05; done")


def test_one_button_leads_from_the_preview_to_a_test_with_two_passwords(laptop):
    laptop.use_readers()
    settings = Desktop(laptop, laptop.login()).open_settings()
    agent = start_polkit_agent(settings)
    settings.do(*press("Set Up…"), "see:fprintd has no reader", *press("Close"), "gone:Not Complete")
    laptop.use_readers("plain")

    settings.do(*press("Set Up…"))
    answer_polkit(agent, "wrong")
    settings.do("see:Ask an administrator", *press("Continue"), "see:Choose the finger", "key:Escape", "gone:Choose")

    settings.do(*press("Set Up…"))
    answer_polkit(agent)
    settings.do(PREVIEW, *press("Cancel"), "gone:pam_fingerkey.so")
    wait_until_root_has_ended(laptop)
    assert not is_set_up(laptop)

    settings.do(*press("Set Up…"))
    answer_polkit(agent)
    settings.do(PREVIEW, *press("Make Changes"))
    laptop.touch()
    settings.do("see:1 of 5", "key:Escape", "gone:1 of 5")
    wait_until_root_has_ended(laptop)
    assert is_set_up(laptop) and enrolled(laptop) == []

    laptop.run("fingerkey setup --undo --yes")
    laptop.run("fingerkey lock", "alice")  # Any change makes the window read the state again.
    laptop.run(f"echo {PASSWORD} | fingerkey unlock", "alice")
    settings.do("see:Is Not Set Up", *press("Set Up…"))
    answer_polkit(agent)
    settings.do(PREVIEW, *press("Make Changes"))
    assert laptop.reader.finish_enrollment("index") == "enroll-completed"
    settings.do("see:Right index finger, added", *GIVE_PASSWORD)
    laptop.touch()
    settings.do("see:Test Your Finger", *press("Test"))
    # Nobody has answered another question of polkit's, so this one is the test's.
    assert "/bin/true" in agent.expect("Password: ")
    laptop.touch()
    settings.do("see:Setup Is Complete", "see:Your finger now signs you in", *press("Close"), "gone:Is Not Set Up")


def test_it_names_an_unprotected_program_and_a_stack_that_needs_attention(laptop):
    laptop.enroll()
    settings = Desktop(laptop, laptop.login()).open_settings()
    agent = start_polkit_agent(settings)
    laptop.run("chmod g+w /usr/bin/fingerkey")
    settings.do(*press("Set Up…"), "see:does not run /usr/bin/fingerkey as root", *press("Close"), "gone:Not Complete")
    laptop.run("chmod g-w /usr/bin/fingerkey")

    settings.do(*press("Set Up…"))
    answer_polkit(agent)
    settings.do(PREVIEW, *press("Make Changes"), "see:Right index finger, added", *GIVE_PASSWORD)
    laptop.touch()
    settings.do("see:Test Your Finger")
    laptop.write("/etc/pam.d/gdm-fingerprint", "auth required pam_fprintd.so\n")
    settings.do(*press("Test"))
    agent.expect("Password: ")
    laptop.touch()
    settings.do("see:Setup Is Not Complete", "see:The test has passed. Some of the sign-in rules")


def test_the_preview_lists_what_a_new_finger_revokes_and_cancel_keeps_it(laptop):
    alice = laptop.login()
    laptop.enroll()
    store_token(laptop, b"secret")
    # The token's finger stays on a reader that is not plugged in.
    laptop.use_readers("chip")
    settings = Desktop(laptop, alice).open_settings()
    agent = start_polkit_agent(settings)
    settings.do(*press("Set Up…"))
    answer_polkit(agent)
    in_front = [node["name"] for node in settings.read(PREVIEW) if node["in_front"]]
    assert "Any change to the fingers revokes and erases" in in_front
    assert f"The token of {APP}" in in_front
    settings.do(*press("Cancel"), "gone:pam_fingerkey.so")
    wait_until_root_has_ended(laptop)
    laptop.use_readers("plain")
    assert get_token(laptop) == b"secret"
