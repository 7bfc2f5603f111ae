"""The module's lines below the password modules."""

from pam_support import PASSWORD, PROMPT, opens_by_touch

ENABLE = "fingerkey enable"


def by_password(alice, command="sudo true"):
    alice.start(command)
    alice.expect(PROMPT)
    alice.type(PASSWORD)
    return alice.finish().output


def is_locked(alice):
    return "locked-out" in alice.run("fingerkey status --json").output


def test_the_offer_is_made_once_and_only_where_it_can_be_read(laptop):
    laptop.enroll()
    alice = laptop.login()
    laptop.run("fingerkey setup --yes")
    assert alice.run(f"echo {PASSWORD} | sudo -S true").output == PROMPT
    assert by_password(alice, "sudo true >/dev/null 2>&1").count(ENABLE) == 1
    assert by_password(alice) == f"{PROMPT}\n"


def test_a_revocation_is_explained_once_in_one_sudo(laptop, alice):
    laptop.enroll(name="left-thumb", finger="thumb")
    assert by_password(alice).count(ENABLE) == 1


def test_a_password_lifts_a_lock_in_a_service_without_the_finger(laptop, alice):
    alice.run("fingerkey lock")
    assert alice.run("echo wrong | su alice -c true").status != 0
    assert is_locked(alice)
    assert alice.run(f"echo {PASSWORD} | su alice -c true").status == 0
    assert opens_by_touch(laptop, alice)


def test_a_password_over_ssh_lifts_nothing(laptop, alice):
    alice.run("fingerkey lock")
    laptop.run("systemctl start ssh")
    remote = laptop.terminal("exec ssh -o PubkeyAuthentication=no alice@localhost")
    remote.expect("password: ")
    remote.type(PASSWORD)
    remote.finish()
    assert is_locked(alice)
    by_password(alice)
    assert not is_locked(alice)


def test_only_a_password_change_that_worked_is_reported(laptop, alice):
    calls = laptop.terminal("busctl monitor --match member=NotePasswordChange --match member=ListCredentials | cat")
    calls.expect("Monitoring")

    def change(repeated):
        alice.start("passwd")
        for question, answer in [("Current", PASSWORD), ("New", "quite-another-1"), ("Retype", repeated)]:
            alice.expect(question)
            alice.expect("password: ")
            alice.type(answer)
        status = alice.finish().status
        alice.run("fingerkey token list")  # Marks the end in the monitor's output.
        return status == 0, "NotePasswordChange" in calls.expect("Member=ListCredentials")

    assert change("mistyped") == (False, False)
    assert opens_by_touch(laptop, alice)
    assert change("quite-another-1") == (True, True)


def test_a_password_can_be_changed_while_the_service_is_frozen(laptop, alice):
    laptop.run("systemctl start fingerkeyd; systemctl kill --signal=STOP fingerkeyd")
    laptop.run("echo alice:quite-another-1 | chpasswd")
    assert alice.run("echo quite-another-1 | sudo -S -p '' id -un").output == "root\n"
