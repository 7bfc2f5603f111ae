"""The example programs, with the real service, as their user runs them."""

import json

import pytest
from examples import ROOT, install_example
from steps import APP, create_key, get_token, sign
from tpm_support import USE_TPM, start_tpm

SOCKET = "/tmp/notes.socket"
SEND = f"""python3 -c '
import socket, sys
server = socket.socket(socket.AF_UNIX)
server.connect("{SOCKET}")
server.sendall(sys.stdin.buffer.read())
print(server.makefile().read(), end="")'"""
OFFER = "Use your finger next time? [y/N] "
MENU = "quit> "
GREETING = "Signed in as alice, editor at Acme."


@pytest.fixture
def shell(laptop):
    """Apps need neither `setup` nor `enable`."""
    laptop.enroll()
    return laptop.login()


@pytest.fixture
def notes(laptop, shell):
    install_example(laptop, "notes")
    start_server(laptop)
    return shell


def start_server(laptop, token_seconds=""):
    laptop.copy_in(ROOT / "Examples/server.py", "/usr/local/bin/notes-server")
    laptop.terminal(f"exec notes-server {SOCKET} {token_seconds}", "alice").expect("Listening")
    assert ask(laptop, "sign-up", "alice", "old secret", "editor", "Acme") == ["ok"]


def ask(laptop, *words):
    return laptop.run(SEND, "alice", ("\t".join(words) + "\n").encode()).out.rstrip("\n").split("\t")


def give_password(app, password="old secret"):
    app.expect("Password: ")
    app.type(password)


def log_in(app, account="alice", password="old secret"):
    shown = app.expect("Account: ")
    app.type(account)
    give_password(app, password)
    return shown


def accept_offer(laptop, app):
    app.expect(OFFER)
    app.type("y")
    laptop.touch()
    app.expect(MENU)


def choose(app, command):
    app.type(command)
    return app.expect(MENU)


def leave(app):
    app.type("quit")
    assert app.finish().status == 0


def open_by_touch(laptop, app, command):
    app.start(command)
    laptop.touch()
    return app.expect(MENU)


def enable(laptop, app, flow):
    """Leaves the app open, in a second run that a touch has signed in."""
    app.start(f"notes {flow} {SOCKET}")
    log_in(app)
    accept_offer(laptop, app)
    leave(app)
    assert GREETING in open_by_touch(laptop, app, f"notes {flow} {SOCKET}")


def test_a_token_session_has_a_grace_period_a_refresh_a_fresh_touch_and_a_logout(laptop, notes):
    enable(laptop, notes, "token")
    scans = laptop.reader.scans
    notes.type("away")
    notes.expect("come back.")
    assert GREETING in choose(notes, "")
    assert laptop.reader.scans == scans

    old = get_token(laptop).decode()
    notes.type("refresh")
    laptop.touch()
    notes.expect(MENU)
    assert ask(laptop, "check", old) == ["no", "ended"]
    notes.type("export")
    laptop.touch("thumb")
    notes.expect("Authentication failed. Please try again.")
    laptop.touch()
    assert "Export approved." in notes.expect(MENU)

    notes.type("logout")
    log_in(notes)
    assert APP not in laptop.run("fingerkey token list", "alice").out
    notes.expect(OFFER)


def test_a_no_is_remembered_until_the_switch_is_turned_on(laptop, notes):
    notes.start(f"notes token {SOCKET}")
    log_in(notes)
    notes.expect(OFFER)
    choose(notes, "n")
    leave(notes)
    notes.start(f"notes token {SOCKET}")
    log_in(notes)
    assert OFFER not in notes.expect(MENU)
    notes.type("on")
    give_password(notes)
    laptop.touch()
    notes.expect(MENU)
    for password, state in ("guess", "enabled"), ("old secret", "ready"):
        notes.type("off")
        give_password(notes, password)
        notes.expect(MENU)
        assert f"Finger: {state}" in choose(notes, "status")


@pytest.mark.parametrize("flow", ["token", "key"])
def test_a_silent_server_erases_nothing_and_a_changed_password_revokes(laptop, notes, flow):
    enable(laptop, notes, flow)
    leave(notes)
    notes.start(f"notes {flow} /tmp/no-server")
    if flow == "token":
        laptop.touch()
    assert "Biometric login failed" in log_in(notes)
    assert "The server does not answer." in notes.finish().output

    assert ask(laptop, "change-password", "alice", "old secret", "new secret") == ["ok"]
    notes.start(f"notes {flow} {SOCKET}")
    laptop.touch()
    assert "Your password has changed" in log_in(notes, password="new secret")
    accept_offer(laptop, notes)


def test_with_no_finger_left_the_app_says_so(laptop, notes):
    enable(laptop, notes, "token")
    leave(notes)
    laptop.run("fprintd-delete alice")
    notes.start(f"notes token {SOCKET}")
    assert "Biometric sign-in disabled. Please log in with password." in log_in(notes)
    assert GREETING in notes.expect(MENU)


def test_with_no_reader_the_password_works_and_nothing_is_offered(laptop, notes):
    laptop.use_readers()
    notes.start(f"notes token {SOCKET}")
    log_in(notes)
    assert GREETING in notes.expect(MENU)
    assert "Not available on this device" in choose(notes, "status")


def test_without_fingerkey_the_password_works(bare_laptop):
    install_example(bare_laptop, "notes")
    start_server(bare_laptop)
    app = bare_laptop.login()
    for flow in "token", "key":
        app.start(f"notes {flow} {SOCKET}")
        assert log_in(app).strip() == "Account:"
        assert GREETING in app.expect(MENU)
        leave(app)


def test_a_key_keeps_another_account_out_until_it_is_disabled(laptop, notes):
    ask(laptop, "sign-up", "bob", "old secret", "reader", "Acme")
    enable(laptop, notes, "key")
    leave(notes)
    notes.start(f"notes key {SOCKET}")
    for _ in range(3):
        laptop.touch("thumb")
    assert "This device belongs to alice." in log_in(notes, "bob")
    assert "belongs to another account" in notes.finish().output

    laptop.run("fingerkey unlock", "alice", b"alice-password\n")
    open_by_touch(laptop, notes, f"notes key {SOCKET}")
    notes.type("off")
    laptop.touch()
    assert "the server has dropped it" in notes.expect(MENU)
    leave(notes)
    notes.start(f"notes key {SOCKET}")
    log_in(notes, "bob")
    assert "Signed in as bob" in notes.expect(MENU)


def test_a_replayed_or_altered_signature_fails(laptop, notes):
    enable(laptop, notes, "key")
    signature = sign(laptop, ask(laptop, "challenge", "alice")[1])
    assert ask(laptop, "sign-in", signature)[:2] == ["ok", "alice"]
    assert ask(laptop, "sign-in", signature) == ["no", "bad-challenge"]
    fresh = sign(laptop, ask(laptop, "challenge", "alice")[1])
    assert ask(laptop, "sign-in", fresh.rpartition(".")[0] + "." + signature.rpartition(".")[2])[0] == "no"
    assert ask(laptop, "revoke", fresh) == ["no", "bad-request"]


def test_a_key_that_the_server_never_accepted_is_erased(laptop, notes):
    create_key(laptop, "--account alice")
    notes.start(f"notes key {SOCKET}")
    laptop.touch()
    assert "The saved sign-in has ended" in log_in(notes)
    accept_offer(laptop, notes)


@pytest.mark.parametrize("seconds, answer", [(3600, ["ok", "alice"]), (0, ["no", "ended"])])
def test_the_servers_tokens_expire(laptop, seconds, answer):
    start_server(laptop, seconds)
    assert ask(laptop, "check", ask(laptop, "login", "alice", "old secret")[2]) == answer


def test_a_wallet_needs_a_tpm_for_the_finger_and_loses_nothing_with_it(laptop, notes):
    notes.start("notes wallet wallet")
    notes.expect("A secret note: ")
    notes.type("twelve words")
    give_password(notes)
    notes.expect(MENU)
    assert "Finger: unavailable" in choose(notes, "status")
    leave(notes)

    start_tpm(laptop)
    laptop.configure(USE_TPM)
    notes.start("notes wallet wallet")
    give_password(notes)
    accept_offer(laptop, notes)
    leave(notes)
    assert "twelve words" in open_by_touch(laptop, notes, "notes wallet wallet")
    leave(notes)
    stored = json.loads(laptop.run("fingerkey token list --json", "alice").out)
    assert (stored["protection"], stored.get("expires")) == ("tpm", None)

    laptop.enroll(name="left-thumb", finger="thumb")
    notes.start("notes wallet wallet")
    notes.expect("The enrolled fingers changed")
    give_password(notes)
    notes.expect(OFFER)
    assert "twelve words" in choose(notes, "n")


def test_the_c_client_stores_and_gets_a_token_and_shows_a_refusal(laptop, shell):
    install_example(laptop, "token")
    secret = bytes(range(256)) * 256
    for command, stdin, stdout in ("store", secret, b""), ("get", b"", secret):
        job = laptop.start(f"token {command} {APP}", "alice", stdin)
        laptop.touch()
        assert (job.wait().status, job.wait().stdout) == (0, stdout)
    result = laptop.run(f"token store {APP}", "alice", secret + b"x", check=False)
    assert result.status == 1
    assert "org.fingerkey.Error.TooLarge: " in result.err
