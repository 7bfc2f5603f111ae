"""`fingerkey ssh setup`, with the real ssh, git and systemd."""

import json
from datetime import datetime, timedelta

from harness import PASSWORDS
from released_state import set_service_date
from steps import refusal, run_with_touch

SETUP = "fingerkey ssh setup --yes"
UNDO = "fingerkey ssh setup --undo --yes"
SOCKET = "/run/user/1000/fingerkey/ssh-agent.sock"
LOGIN = "ssh -o IdentityFile=none -o StrictHostKeyChecking=accept-new localhost id -un"


def home(laptop):
    """Every name, mode, link and byte in alice's home."""
    return laptop.run("cd ~alice; find . ! -name .bash_history -printf '%p %y %m %l\\n' -type f -exec sha256sum {} +"
                      " | sort").out


def agent_for(laptop, host):
    lines = laptop.run(f"ssh -G {host}", "alice").out.splitlines()
    return next((line.split(" ", 1)[1] for line in lines if line.startswith("identityagent ")), None)


def with_touch(laptop, alice, command):
    scans = laptop.reader.scans
    alice.start(command)
    laptop.reader.wait_for_scan_after(scans)
    laptop.touch()
    outcome = alice.finish()
    assert outcome.status == 0, outcome.output
    return outcome.output


def check_login_and_commit(laptop, alice):
    assert with_touch(laptop, alice, LOGIN).endswith("alice\n")
    with_touch(laptop, alice, "git -C ~/project commit --allow-empty -m signed")
    assert alice.run("git -C ~/project verify-commit HEAD").status == 0


def test_three_commands_lead_to_a_login_and_a_signed_commit_that_outlast_a_finger_and_a_year(laptop, alice):
    laptop.run("systemctl start ssh")
    laptop.run("git init -q ~/project; git config --global user.name A; git config --global user.email a@example.org",
               "alice")
    with_touch(laptop, alice, "fingerkey ssh create laptop")
    alice.start("fingerkey ssh setup --git")
    assert "+ Include ~/.ssh/fingerkey/config" in alice.expect("Make these changes?")
    alice.type("y")
    assert alice.finish().status == 0
    assert alice.run("fingerkey ssh public laptop >>~/.ssh/authorized_keys").status == 0
    check_login_and_commit(laptop, alice)

    laptop.enroll(name="left-thumb", finger="thumb")
    run_with_touch(laptop, "fingerkey trust", PASSWORDS["alice"].encode())
    check_login_and_commit(laptop, alice)

    set_service_date(laptop, datetime.now() + timedelta(days=365))
    alice.start(LOGIN)
    alice.expect("assword for alice")
    alice.type(PASSWORDS["alice"])
    assert alice.finish().output.endswith("alice\n")
    check_login_and_commit(laptop, alice)


def test_undo_is_exact_and_keeps_later_edits(laptop, alice):
    run_with_touch(laptop, "fingerkey ssh create laptop")
    for files in ["rm -rf .ssh .gitconfig",
                  r"mkdir .ssh dots; printf 'Host a\r\n  User b' >dots/ssh; ln -s ../dots/ssh .ssh/config;"
                  r" mkdir -p .config/git; printf '[user]\n\tname = A\n' >.config/git/config;"
                  r" ln -s .config/git/config .gitconfig"]:
        laptop.run(f"cd ~; {files}", "alice")
        before = home(laptop)
        laptop.run("fingerkey ssh setup --git --dry-run", "alice")
        assert laptop.run("fingerkey ssh setup", "alice", check=False).status == 2
        assert home(laptop) == before

        laptop.run(f"{SETUP} --git", "alice")
        assert agent_for(laptop, "a") == SOCKET
        assert json.loads(laptop.run(f"{SETUP} --json", "alice").out)["changed"] is False
        laptop.run(UNDO, "alice")
        assert home(laptop) == before
        assert agent_for(laptop, "a") is None

    laptop.run(f"{SETUP} --git && git config --global user.email a@example.org && {UNDO}", "alice")
    assert laptop.run("git config --global --list", "alice").out == "user.name=A\nuser.email=a@example.org\n"


def test_git_keeps_other_identities_and_signers_and_can_commit_without_a_key(laptop, alice):
    signers = "~/.config/fingerkey/allowed_signers"
    run_with_touch(laptop, "fingerkey ssh create laptop")
    laptop.run("""set -e; cd ~; git init -q work; git init -q own; git config --file identity commit.gpgSign false
        git config --global user.name A; git config --global user.email a@example.org
        git config --global user.signingKey ABCD; git config --global 'includeIf.gitdir:~/work/.path' ~/identity""",
               "alice")
    assert "gpg.format openpgp" in laptop.run(f"{SETUP} --git; echo colleague >>{signers}", "alice").out
    assert laptop.run("git -C ~/work config commit.gpgSign; git -C ~/own config commit.gpgSign",
                      "alice").out == "false\ntrue\n"

    laptop.run(f"fingerkey ssh delete laptop && {SETUP} && git -C ~/own commit --allow-empty -m plain", "alice")
    assert laptop.run("ls ~/.ssh/fingerkey", "alice").out == "config\n"
    assert laptop.run(f"{UNDO} >/dev/null; cat {signers}", "alice").out == "colleague\n"


def test_the_agents_that_the_configuration_names_keep_their_hosts(laptop, alice):
    laptop.run("mkdir -p ~/.ssh; cat >~/.ssh/config; chmod 600 ~/.ssh/config", "alice",
               b"Host special\n  IdentityAgent /tmp/special\n"
               b"Host *\n  IdentityAgent /tmp/usual\n  IdentitiesOnly yes\n")
    said = laptop.run(SETUP, "alice").out
    assert "/tmp/usual keep working" in said and "IdentityFile" in said
    assert (agent_for(laptop, "special"), agent_for(laptop, "other")) == ("/tmp/special", SOCKET)
    assert laptop.read("/home/alice/.config/fingerkey/ssh-upstream") == b"/tmp/usual\n"

    # The same happens when the package is removed.
    laptop.run(f"rm {SOCKET}")
    assert agent_for(laptop, "other") == "/tmp/usual"


def test_a_setup_that_cannot_work_changes_nothing_and_says_why(laptop, alice):
    def refused(command):
        before = home(laptop)
        result = laptop.run(f"{command} --json", "alice", check=False)
        assert home(laptop) == before
        return refusal(result)[0], json.loads(result.out)["message"]

    status, said = refused(f"{SETUP} --git")
    assert status == 4 and "ssh create" in said
    laptop.run("mkdir -p ~/.ssh; echo 'Hots a' >~/.ssh/config", "alice")
    status, said = refused(SETUP)
    assert status == 1 and "line 1" in said
    laptop.run("ln -sf missing ~/.ssh/config", "alice")
    status, said = refused(SETUP)
    assert status == 1 and "nor a link to one" in said
    assert "without sudo" in laptop.run(f"SUDO_USER=alice SUDO_UID=1000 {SETUP}", check=False).err
