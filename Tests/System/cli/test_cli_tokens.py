"""The input, options and JSON of `fingerkey token`, and `token refresh`."""

import base64

import pytest
from cli_steps import objects
from steps import APP, get_token, store_token


@pytest.fixture
def shell(laptop):
    """alice has a finger and has not enabled sign-in, which tokens do not need."""
    laptop.enroll()
    return laptop.login()


def with_a_touch(laptop, command, stdin=b""):
    job = laptop.start(command, "alice", stdin)
    laptop.touch()
    assert job.wait().status == 0, job.wait().err
    return job.wait()


def test_json_gives_the_secret_in_base64_with_its_account_context_and_expiry(laptop, shell):
    options = """--account 'a"b' --expires 2h --context "$(printf '{\\n "role": ["admin", 1.5]}')" """
    with_a_touch(laptop, f"fingerkey token store {APP} {options}", b"\x00\xff\n")
    [token] = objects(with_a_touch(laptop, f"fingerkey token get {APP} --json").out)
    assert base64.b64decode(token["secret_base64"], validate=True) == b"\x00\xff\n"
    assert (token["app"], token["account"], token["context"]) == (APP, 'a"b', {"role": ["admin", 1.5]})
    assert token["expires"] - token["created"] == 7200
    other = shell.run(f"fingerkey token get {APP} --account someone --json")
    assert (other.status, objects(other.output)[0]["reason"]) == (5, "account-mismatch")


def test_list_shows_tokens_without_secrets_and_delete_can_be_repeated(laptop, shell):
    with_a_touch(laptop, "fingerkey token store wallet --expires never --account ann", b"hidden")
    row = shell.run("fingerkey token list").output.splitlines()[1].split()
    assert row[:2] == ["wallet", "ann"] and row[-1] == "never"
    [token] = objects(shell.run("fingerkey token list --json").output)
    assert set(token) == {"app", "account", "created", "last_used", "protection"}
    for existed in [True, False]:
        outcome = shell.run("fingerkey token delete wallet --json")
        assert (outcome.status, objects(outcome.output)) == (0, [{"app": "wallet", "existed": existed}])
    assert shell.run("fingerkey token list --json").output == ""


def test_an_empty_or_endless_secret_is_refused_before_any_touch(laptop, shell):
    store_token(laptop, bytes(65536))
    scans = laptop.reader.scans
    for source, reason in [("true |", "invalid"), ("echo |", "invalid"), ("</dev/null", "invalid"), ("<&-", "invalid"),
                           ("head -c 65537 /dev/zero |", "too-large"), ("yes |", "too-large"),
                           ("</dev/zero", "too-large")]:
        outcome = shell.run(f"{source} fingerkey token store {APP} --json")
        assert (outcome.status, objects(outcome.output)[0]["reason"]) == (2, reason), source
    assert laptop.reader.scans == scans
    assert get_token(laptop) == bytes(65536)


def test_a_typed_secret_is_not_echoed_even_after_ctrl_z(laptop, shell):
    shell.start(f"fingerkey token store {APP}")
    shell.expect("Secret (not shown): ")
    shell.send("\x1a")
    assert "Stopped" in shell.finish().output
    shell.start("fg")
    shell.expect("Secret (not shown): ")
    shell.type("typed-secret")
    laptop.touch()
    assert shell.finish().status == 0
    assert b"typed-secret" not in shell.shown
    assert get_token(laptop) == b"typed-secret"


@pytest.mark.parametrize("keys", ["first-line\rsecond-line", "x" * 5000 + "\r"], ids=["two lines", "long line"])
def test_a_pasted_secret_that_the_terminal_would_cut_is_refused(laptop, shell, keys):
    shell.start(f"fingerkey token store {APP}")
    shell.expect("Secret (not shown): ")
    shell.send(keys)
    outcome = shell.finish()
    assert outcome.status == 2 and "pipe this one" in outcome.output
    assert shell.run("echo clean").output.strip() == "clean"
    assert b"second-line" not in shell.shown


def test_a_token_that_cannot_be_delivered_is_a_failure(laptop, shell):
    store_token(laptop, b"secret")
    for sink in [">/dev/full", ">&-"]:
        shell.start(f"fingerkey token get {APP} {sink}")
        laptop.touch()
        outcome = shell.finish()
        assert outcome.status == 1 and "could not be written" in outcome.output


def test_refresh_takes_one_touch_and_stores_what_the_command_prints(laptop, shell):
    with_a_touch(laptop, f"fingerkey token store {APP} --account ann", bytes(65536))
    scans = laptop.reader.scans
    shell.start(rf"fingerkey token refresh {APP} --json -- tr '\0' x")
    laptop.touch()
    outcome = shell.finish()
    assert outcome.status == 0 and objects(outcome.output.splitlines()[-1])[0]["account"] == "ann"
    assert laptop.reader.scans == scans + 1
    assert get_token(laptop) == b"x" * 65536


def test_the_refresh_command_starts_with_no_signal_blocked_and_no_descriptor_of_ours(laptop, shell):
    store_token(laptop, b"old")
    for command, expected in [("grep SigBlk /proc/self/status", [b"SigBlk:", b"0" * 16]),
                              ("ls /proc/self/fd", [b"0", b"1", b"2", b"3"])]:
        shell.start(f"fingerkey token refresh {APP} -- {command}")
        laptop.touch()
        assert shell.finish().status == 0
        assert get_token(laptop).split() == expected


def test_the_old_token_stays_when_the_refresh_command_goes_wrong(laptop, shell):
    store_token(laptop, b"old")
    scans = laptop.reader.scans
    assert shell.run(f"fingerkey token refresh {APP} -- no-such-program").status == 2
    assert laptop.reader.scans == scans
    for command, status, words in [("sh -c 'echo new; exit 7'", 1, "exit code 7"), ("true", 1, "printed nothing"),
                                   ("echo", 1, "printed nothing"), ("sh -c 'echo new; kill $$'", 1, "signal 15"),
                                   ("yes", 2, "more than 64 KiB")]:
        shell.start(f"fingerkey token refresh {APP} -- {command}")
        laptop.touch()
        outcome = shell.finish()
        assert outcome.status == status and words in outcome.output and "old token stays" in outcome.output
    # The shell itself waits. A child that it had not started yet would miss the Ctrl-C, and stay.
    ends_well = 'trap "exit 0" INT; echo new; echo running >&2; read line </dev/tty'
    shell.start(f"fingerkey token refresh {APP} -- sh -c '{ends_well}'")
    laptop.touch()
    shell.expect("running\r\n")
    shell.send("\x03")
    assert shell.finish().status == 130
    assert get_token(laptop) == b"old"


def test_a_refresh_command_that_is_stopped_at_its_own_prompt_leaves_echo_on(laptop, shell):
    store_token(laptop, b"old")
    laptop.write("/usr/local/bin/asks", "#!/bin/sh\nstty -echo </dev/tty; echo Word: >&2; exec sleep 99\n", 0o755)
    shell.start(f"sh -c 'trap : INT; fingerkey token refresh {APP} -- asks; stty -a'")
    laptop.touch()
    shell.expect("Word:")
    shell.send("\x03")
    assert " echo " in shell.finish().output
