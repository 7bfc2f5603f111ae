"""`git-credential-fingerkey`, with the real git and a server on the laptop that wants a password."""

from pathlib import Path

import git_server
import pytest
from command_secrets import finish_with_touches, logged_askers, stored_tokens
from harness import PASSWORDS
from steps import run_with_touch

HOST = "127.0.0.1:8418"
TOKEN = f"git:http://ann@{HOST}"
FETCH = f"git ls-remote http://{HOST}/notes.git"
HELPER = "git-credential-fingerkey"
CREATE_REPOSITORY = """set -e
    git init --quiet --initial-branch=main /srv/work
    git -C /srv/work -c user.name=Ann -c user.email=ann@example.org commit --quiet --allow-empty --message=First
    git clone --quiet --bare /srv/work /srv/git/notes.git
    git -C /srv/git/notes.git update-server-info"""


@pytest.fixture
def git_user(laptop, alice):
    """alice's shell. Her git uses the helper, and the server accepts ann with the password "first"."""
    laptop.run(CREATE_REPOSITORY)
    laptop.write("/srv/logins", "ann:first\n")
    laptop.write("/srv/server.py", Path(git_server.__file__).read_text())
    laptop.run("systemd-run --service-type=notify python3 /srv/server.py")
    laptop.run("git config --global credential.helper fingerkey", "alice")
    return alice


def type_login(terminal, password):
    terminal.expect("Username for ")
    terminal.type("ann")
    terminal.expect("Password for 'http")
    terminal.type(password)


def store_by_fetching(laptop, terminal, password, reason="Store your git login"):
    terminal.start(FETCH)
    type_login(terminal, password)
    terminal.expect(f"{reason} for {HOST}.")
    laptop.touch()
    assert_fetched(terminal.finish())


def assert_fetched(outcome):
    assert (outcome.status, "refs/heads/main" in outcome.output) == (0, True), outcome.output


def test_a_fetch_costs_one_touch_and_a_rejected_login_is_kept_until_a_new_one_works(laptop, git_user):
    scans = laptop.reader.scans
    git_user.start(FETCH)
    type_login(git_user, "first")
    git_user.expect("Press Enter to go on without storing it.")
    laptop.reader.wait_for_scan_after(scans)
    assert laptop.reader.scans == scans + 1
    git_user.type("")
    assert_fetched(git_user.finish())
    assert stored_tokens(laptop) == {}

    store_by_fetching(laptop, git_user, "first")
    assert stored_tokens(laptop)[TOKEN]["lasting"]
    # This is how the next login finds the folder.
    laptop.run("rm -r /run/user/*/fingerkey-git")
    assert_fetched(finish_with_touches(laptop, git_user, FETCH, 1))
    assert_fetched(finish_with_touches(laptop, git_user, f"git ls-remote http://ann:first@{HOST}/notes.git", 0))
    both = finish_with_touches(laptop, git_user, f"({FETCH} & {FETCH}; wait)", 2)
    assert both.output.count("refs/heads/main") == 2
    assert {Path(starter).name for _, starter in logged_askers(laptop, TOKEN)} == {"git"}

    # The server rejects the right password for a while.
    laptop.write("/srv/logins", "")
    assert f"the token {TOKEN} is kept" in finish_with_touches(laptop, git_user, FETCH, 1).output
    laptop.write("/srv/logins", "ann:first\n")
    left_out = finish_with_touches(laptop, git_user, f"GIT_TERMINAL_PROMPT=0 {FETCH}", 0)
    assert "to retry the stored one" in left_out.output
    assert_fetched(finish_with_touches(laptop, git_user, FETCH, 1))

    # The password has changed, and the first try at the new one has a typing error.
    laptop.write("/srv/logins", "ann:second\n")
    assert finish_with_touches(laptop, git_user, FETCH, 1).status == 128
    git_user.start(FETCH)
    type_login(git_user, "secnod")
    assert git_user.finish().status == 128
    assert run_with_touch(laptop, f"fingerkey token get {TOKEN}").out == "username=ann\npassword=first\n"
    store_by_fetching(laptop, git_user, "second", "Replace your stored git login")
    assert_fetched(finish_with_touches(laptop, git_user, FETCH, 1))


def test_the_account_password_or_the_prompt_of_git_takes_over_from_the_finger(laptop, git_user):
    store_by_fetching(laptop, git_user, "first")
    question = "Password for alice on this machine"
    git_user.start(FETCH)
    git_user.expect("Press Enter to use a password instead.")
    git_user.type("")
    git_user.expect(question)
    git_user.type("")
    type_login(git_user, "first")
    assert_fetched(git_user.finish())

    laptop.enroll(name="left-thumb", finger="thumb")
    scans = laptop.reader.scans
    git_user.start(FETCH)
    assert "fingerkey trust" in git_user.expect(question)
    git_user.type(PASSWORDS["alice"])
    outcome = git_user.finish()
    assert_fetched(outcome)
    assert PASSWORDS["alice"] not in outcome.output
    assert "not stored" not in outcome.output

    # The first git already waits for a user name, and would send the account password as that.
    other = FETCH.replace("127.0.0.1", "localhost")
    git_user.start(f"{other} | (until [ -e /tmp/go ]; do sleep 0.05; done; {FETCH})")
    git_user.expect("Username for ")
    laptop.run("touch /tmp/go")
    assert question not in git_user.expect("Another program could read")
    git_user.send("\x03")
    git_user.finish()

    outcome = git_user.run(f"GIT_TERMINAL_PROMPT=0 {FETCH}")
    assert (outcome.status, "fingerkey trust" in outcome.output, question in outcome.output) == (128, True, False)

    remote = laptop.ssh()
    remote.start(FETCH)
    assert question not in remote.expect("Username for ")
    assert laptop.reader.scans == scans


def test_each_login_has_its_own_token_and_a_bad_request_is_refused(laptop, alice):
    def request(path, more=""):
        return f"protocol=https\nhost=example.org\npath={'long/' * 60}{path}\nwwwauth[]=Basic\n{more}\n".encode()

    def without_a_scan(operation, text):
        scans = laptop.reader.scans
        result = laptop.run(f"{HELPER} {operation}", "alice", text, check=False)
        assert laptop.reader.scans == scans
        return result.status, result.out

    basic = "username=ann\npassword=a=b\n"
    whole = basic + "password_expiry_utc=4102444800\noauth_refresh_token=refresh\n"
    run_with_touch(laptop, f"{HELPER} store", request("one", whole))
    run_with_touch(laptop, f"{HELPER} store", request("two", "username=ann\npassword=other\n"))
    assert len(stored_tokens(laptop)) == 2
    assert without_a_scan("store", request("one", whole)) == (0, "")
    assert without_a_scan("store", request("one", basic)) == (0, "")
    assert run_with_touch(laptop, f"{HELPER} get", request("one")).out == whole
    renewed = whole.replace("=refresh", "=renewed")
    run_with_touch(laptop, f"{HELPER} store", request("one", renewed))
    assert run_with_touch(laptop, f"{HELPER} get", request("one", "username=ann\n")).out == renewed

    assert without_a_scan("get", request("three")) == (0, "")
    assert without_a_scan("get", request("one", "username=bo\n")) == (0, "")
    assert without_a_scan("get", request("one").replace(b"https", b"http")) == (0, "")
    assert without_a_scan("capability", b"") == (0, "")
    for malformed in [b"", b"host=example.org\n", request("one", "no equals sign\n"), request("one\r")]:
        assert without_a_scan("get", malformed) == (2, "")
    endless = laptop.run(f"{HELPER} get </dev/zero", "alice", check=False)
    assert (endless.status, "larger than 64 KiB" in endless.err) == (2, True)
