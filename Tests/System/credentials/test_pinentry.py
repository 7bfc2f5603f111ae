"""`pinentry-fingerkey`, with the real gpg, gpg-agent and pinentry-tty."""

from contextlib import closing
from pathlib import Path

import pytest
from command_secrets import finish_with_touches, logged_askers, stored_tokens
from harness import Laptop, chosen_system, desktop_disk
from steps import run_with_touch

IMAGE = Path(__file__).parent / "images/gnupg"
PASSPHRASE = "100% Zoë's"
QUESTION = "Passphrase: "
OFFER = "Store the passphrase of the GnuPG key Ann <ann@example.org>. Press Enter to go on without storing it."
REQUEST = "Unlock the GnuPG key Ann <ann@example.org>. Press Enter to type its passphrase instead."
SIGN = "gpg --clearsign --output - /etc/hostname"
# The agent caches nothing, so that every signature needs the pinentry. The low count makes the tests fast.
CREATE_KEY = f"""set -e
    mkdir -m 700 ~/.gnupg
    printf '%s\\n' 'pinentry-program /usr/bin/pinentry-fingerkey' 'default-cache-ttl 0' 's2k-count 65536' \\
        >~/.gnupg/gpg-agent.conf
    gpg --batch --passphrase "{PASSPHRASE}" --quick-generate-key 'Ann <ann@example.org>' ed25519 sign never"""

# pinentry-tty never asks gpg-agent anything, as the graphical ones do for their quality bar.
INQUIRING_PINENTRY = """#!/bin/sh
echo OK
while read -r command; do
    if [ "$command" = GETPIN ]; then
        echo INQUIRE QUALITY typed
        read -r quality && read -r end && echo "D got $quality and $end"
    fi
    echo OK
done
"""


@pytest.fixture
def laptop(product):
    with closing(Laptop(desktop_disk(product, chosen_system(), IMAGE))) as booted:
        yield booted


@pytest.fixture
def gpg_user(laptop, alice):
    """alice's shell. She has a key with a passphrase, and her gpg-agent uses our pinentry."""
    laptop.run(CREATE_KEY, "alice")
    alice.run("export GPG_TTY=$(tty)")
    return alice


def answer(terminal, *passphrases, question=QUESTION):
    for passphrase in passphrases:
        terminal.expect(question)
        terminal.type(passphrase)


def assert_signed(outcome):
    assert (outcome.status, "BEGIN PGP SIGNATURE" in outcome.output) == (0, True), outcome.output


def accept_offer(laptop, terminal):
    terminal.expect(OFFER)
    laptop.touch()
    assert_signed(terminal.finish())


def store_by_signing(laptop, terminal):
    """Returns the token's app."""
    terminal.start(SIGN)
    answer(terminal, PASSPHRASE)
    accept_offer(laptop, terminal)
    [app] = stored_tokens(laptop)
    return app


def test_only_a_passphrase_that_works_is_stored_and_stays_stored(laptop, gpg_user):
    scans = laptop.reader.scans
    gpg_user.start(SIGN)
    answer(gpg_user, "wrong 1", "wrong 2", "wrong 3")
    assert gpg_user.finish().status == 2
    assert laptop.reader.scans == scans

    gpg_user.start(SIGN)
    answer(gpg_user, PASSPHRASE)
    gpg_user.expect(OFFER)
    gpg_user.type("")
    assert_signed(gpg_user.finish())
    assert stored_tokens(laptop) == {}

    gpg_user.start(SIGN)
    answer(gpg_user, "wrong", PASSPHRASE)
    accept_offer(laptop, gpg_user)
    [(app, token)] = stored_tokens(laptop).items()
    assert (token.get("lasting"), token.get("expires"), token["account"]) == (None, None, "Ann <ann@example.org>")
    outcome = finish_with_touches(laptop, gpg_user, f"timeout --foreground 60 {SIGN}", 1)
    assert_signed(outcome)
    assert REQUEST in outcome.output
    assert logged_askers(laptop, app) == {("/usr/bin/gpg", None), ("/usr/bin/gpg", "/usr/bin/timeout")}

    # A new passphrase is typed, and the old one is given once more and then erased.
    scans = laptop.reader.scans
    gpg_user.start("gpg --passwd Ann")
    answer(gpg_user, PASSPHRASE, "a new passphrase 2")
    answer(gpg_user, "a new passphrase 2", question="Repeat: ")
    assert gpg_user.finish().status == 0
    assert laptop.reader.scans == scans
    gpg_user.start(SIGN)
    laptop.touch()
    gpg_user.expect(QUESTION)
    assert stored_tokens(laptop) == {}
    gpg_user.type("a new passphrase 2")
    accept_offer(laptop, gpg_user)
    assert_signed(finish_with_touches(laptop, gpg_user, SIGN, 1))

    clear = f"gpg-connect-agent 'CLEAR_PASSPHRASE --mode=normal {app.removeprefix('gpg:')}' /bye"
    laptop.run(clear, "alice")
    assert stored_tokens(laptop) == {}
    run_with_touch(laptop, f"fingerkey token store {app} --lasting", b"the only copy")
    laptop.run(clear, "alice")
    assert list(stored_tokens(laptop)) == [app]


def test_the_real_pinentry_takes_over_whenever_the_finger_is_not_used(laptop, gpg_user):
    def assert_asks_without_a_scan(terminal):
        scans = laptop.reader.scans
        terminal.start(f"GPG_TTY=$(tty) {SIGN}")
        answer(terminal, PASSPHRASE)
        assert_signed(terminal.finish())
        assert laptop.reader.scans == scans

    app = store_by_signing(laptop, gpg_user)
    gpg_user.start(SIGN)
    gpg_user.expect(REQUEST)
    gpg_user.type("")
    answer(gpg_user, PASSPHRASE)
    assert_signed(gpg_user.finish())

    # Ctrl-C ends gpg. The reader is released, and no pinentry is left on the terminal.
    gpg_user.start(SIGN)
    gpg_user.expect(REQUEST)
    gpg_user.send("\x03")
    gpg_user.finish()
    laptop.run("timeout 10 pidwait --uid alice ^pinentry; [ $? -le 1 ]")
    laptop.reader.wait_until_idle()

    # The same agent serves a gpg that is not at the machine.
    assert_asks_without_a_scan(laptop.ssh())

    # The client is bob's, or unknown, or at last alice's own.
    laptop.write("/tmp/inquiring", INQUIRING_PINENTRY, 0o755)
    laptop.run("systemd-run --unit=bobs --service-type=exec --uid=bob sleep infinity")
    bobs = laptop.run("systemctl show --value --property=MainPID bobs").out.strip()
    question = f"OPTION allow-external-password-cache\nSETKEYINFO n/{app.removeprefix('gpg:')}\nGETPIN\n"
    for owner in [f"OPTION owner={bobs} laptop\n", ""]:
        scans = laptop.reader.scans
        commands = f"{owner}{question}D 50\nEND\n".encode()
        answers = laptop.run("FINGERKEY_PINENTRY=/tmp/inquiring pinentry-fingerkey", "alice", commands).out
        assert answers.endswith("INQUIRE QUALITY typed\nD got D 50 and END\nOK\n")
        assert laptop.reader.scans == scans
    own = run_with_touch(laptop, '{ echo "OPTION owner=$$ laptop"; cat; } | pinentry-fingerkey', question.encode())
    assert own.out.endswith("D 100%25 Zoë's\nOK\n")

    # Ours is the system's pinentry, and must not start itself for ever.
    laptop.run("update-alternatives --install /usr/bin/pinentry pinentry /usr/bin/pinentry-fingerkey 1")
    laptop.run("update-alternatives --set pinentry /usr/bin/pinentry-fingerkey")
    laptop.run("rm -f /usr/bin/pinentry-{gnome3,curses}")
    laptop.run("sed -i /pinentry-program/d ~/.gnupg/gpg-agent.conf; gpgconf --reload gpg-agent", "alice")
    assert_signed(finish_with_touches(laptop, gpg_user, SIGN, 1))
    laptop.run("echo no-allow-external-cache >>~/.gnupg/gpg-agent.conf; gpgconf --reload gpg-agent", "alice")
    assert_asks_without_a_scan(gpg_user)

    endless = laptop.run("pinentry-fingerkey </dev/zero", "alice", check=False)
    assert (endless.status, endless.out) == (1, "OK\nERR 263 Line too long\n")
    laptop.run("rm /usr/bin/pinentry-tty")
    assert laptop.run("pinentry-fingerkey", "alice", check=False).out == "ERR 85 No pinentry\n"
