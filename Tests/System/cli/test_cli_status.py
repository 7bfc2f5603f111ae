"""`status`, the commands that take the password, `log` and `stats`."""

from cli_steps import objects, remove_service
from harness import PASSWORDS
from steps import store_token


def next_step(terminal):
    last = terminal.run("fingerkey").output.splitlines()[-1]
    assert last.startswith("Next: ")
    return last


def state(terminal):
    [status] = objects(terminal.run("fingerkey status --json").output)
    return status


def test_status_ends_with_the_next_step_all_the_way_to_a_working_sign_in(laptop):
    alice = laptop.login()
    laptop.use_readers()
    assert "Plug in a reader" in next_step(alice)
    laptop.use_readers("plain")
    assert "`fingerkey setup`" in next_step(alice)
    laptop.run("fingerkey setup --yes")
    assert "`fingerkey enroll`" in next_step(alice)
    laptop.enroll()
    assert "`fingerkey enable`" in next_step(alice)
    laptop.run("fingerkey setup --undo --yes")
    assert "`fingerkey setup`" in next_step(alice)
    alice.start(f"echo {PASSWORDS['alice']} | fingerkey enable")
    laptop.touch()
    assert alice.finish().status == 0
    assert "`fingerkey setup`" in next_step(alice)
    laptop.run("fingerkey setup --yes")
    assert "Nothing is needed" in next_step(alice)
    alice.run("fingerkey lock")
    assert "`fingerkey unlock`" in next_step(alice)
    laptop.enroll(name="left-thumb", finger="thumb")
    assert "`fingerkey enable`" in next_step(alice)
    assert "left-thumb (added), right-index\n" in alice.run("fingerkey").output


def test_status_still_helps_without_the_service_and_without_fprintd(laptop):
    laptop.enroll()
    alice = laptop.login()
    remove_service(laptop, "org.fingerkey.Service1", "fingerkeyd")
    outcome = alice.run("fingerkey")
    assert outcome.status == 4 and "Virtual device" in outcome.output and "right-index" in outcome.output
    assert "systemctl status fingerkeyd" in next_step(alice)
    assert state(alice)["reason"] == "service-unavailable"
    remove_service(laptop, "net.reactivated.Fprint", "fprintd")
    assert "fprintd is not installed" in next_step(alice)


def test_status_and_enable_name_a_missing_fprintd(laptop):
    alice = laptop.login()
    remove_service(laptop, "net.reactivated.Fprint", "fprintd")
    assert "fprintd is not installed" in next_step(alice)
    assert "fprintd is not installed" in alice.run("fingerkey enable").output


def test_status_names_a_bad_line_of_the_settings_as_plain_text(laptop, alice):
    assert "settings_error" not in state(alice)
    laptop.configure("# Stricter", "attem\x1b[2Jts = 2")
    shown = laptop.run("fingerkey --user alice").out
    assert "line 2" in shown.lower() and "Next: Mend" in shown and "\x1b" not in shown
    assert "right-index" in shown
    assert state(alice)["reason"] == "disabled-by-admin"


def test_lock_refuses_the_finger_until_unlock_gets_the_right_password(laptop, alice):
    assert alice.run("fingerkey lock").status == 0
    refused = alice.run("fingerkey verify --json")
    assert (refused.status, objects(refused.output)[0]["reason"]) == (3, "locked-out")
    for source, status in [("</dev/zero tr '\\0' x |", 2), ("true |", 2), ("echo wrong |", 5)]:
        assert alice.run(f"{source} fingerkey unlock").status == status
    assert state(alice)["needs_password"]
    alice.start("fingerkey unlock </dev/null >/dev/null 2>&1")
    alice.expect("Password for alice: ")
    assert not alice.echoes
    alice.type(PASSWORDS["alice"])
    assert alice.finish().status == 0
    assert not state(alice)["needs_password"]


def test_with_no_terminal_the_password_comes_from_standard_input(laptop, alice):
    result = laptop.run("fingerkey disable --json", user="alice", stdin=PASSWORDS["alice"].encode())
    assert objects(result.out) == [{"sign_in": "off"}]
    assert state(alice)["sign_in"] == "off"
    assert "already off" in alice.run("fingerkey disable").output


def test_ctrl_c_at_the_password_prompt_restores_echo_and_changes_nothing(laptop, alice):
    alice.start("sh -c 'trap : INT; fingerkey disable; echo status $?; stty -a'")
    alice.expect("Password for alice: ")
    alice.send("half-typed\x03")
    shown = alice.finish().output
    assert "status 130" in shown and " echo " in shown and "half-typed" not in shown
    assert state(alice)["sign_in"] == "on"


def test_only_root_revokes_and_the_user_is_told_why(laptop, alice):
    store_token(laptop, b"secret")
    assert alice.run("fingerkey revoke --user alice").status == 5
    assert objects(laptop.run("fingerkey revoke --user alice --json").out) == [{"user": "alice", "revoked": 2}]
    assert (state(alice)["sign_in"], state(alice)["reason"]) == ("revoked", "revoked")
    assert "erased: revoked" in alice.run("fingerkey token list").output


def test_log_and_stats_show_the_users_own_attempts(laptop, alice):
    before = objects(alice.run("fingerkey stats --json").output)[0]
    alice.start("sudo true")
    laptop.touch("thumb")
    laptop.touch()
    alice.finish()
    laptop.run("journalctl --sync")
    miss, match = objects(alice.run("fingerkey log --json --limit 2").output)
    assert (miss["event"], miss["reason"], miss["service"]) == ("biometric_login_failed", "no-match", "sudo")
    assert match["event"] == "biometric_login_success" and match["program"].endswith("sudo")
    table = [line.split() for line in alice.run("fingerkey log").output.splitlines()]
    assert table[0][:2] == ["TIME", "EVENT"] and [row[2:4] for row in table[-2:]] == [
        ["miss", "sudo"], ["match", "sudo"]]

    after = objects(alice.run("fingerkey stats --json").output)[0]
    assert (after["matches"] - before["matches"], after["misses"], after["finger_sign_ins"]) == (1, 1, 1)
    assert ["Success", "rate", "100.0%", "99%"] in map(str.split, alice.run("fingerkey stats").output.splitlines())
    assert laptop.run("fingerkey log --json", user="bob").out == ""
    assert objects(laptop.run("fingerkey stats --json", user="bob").out)[0]["success_rate"] is None
    assert laptop.run("fingerkey log --user alice", user="bob", check=False).status == 5
