"""The SSH agent, with the real OpenSSH and git."""

import pytest
from agent_support import (FORWARDED, LOGIN, OUR_AGENT, PUBLIC_KEY, SIGN, SIGNED, SOCKET, add_remotes, refused,
                           set_up_agent, succeed, touch_next_scan, with_touches)
from harness import PASSWORDS
from steps import NOT_LOCAL, set_locked
from tpm_support import USE_TPM, start_tpm

PASSWORD_PROMPT = "Password for alice: "
STOP_AGENT = "XDG_RUNTIME_DIR=/run/user/1000 systemctl --user stop fingerkey-ssh-agent.service"
CANNOT_ASK = "The password cannot be asked for safely here"


@pytest.fixture
def shell(laptop):
    return set_up_agent(laptop)


def test_logins_copies_jumps_and_certificates_work_by_touch(laptop, shell):
    fingerprint = laptop.run("ssh-keygen -lf /etc/ssh/ssh_host_ed25519_key.pub").out.split()[1]
    shown = with_touches(laptop, shell, LOGIN).splitlines()
    assert shown[0] == f'ssh wants to log in as "bob" on "localhost" ({fingerprint}), with the SSH key work.'
    assert "finger" in shown[1]
    assert shown[2:] == ["bob"]

    # known_hosts has the key, but not under a name that is on the command line.
    shown = with_touches(laptop, shell, "ssh -o HostName=localhost bob@bank.example true")
    assert f"on the host {fingerprint}," in shown

    assert "part of a job of scp" in with_touches(laptop, shell, "scp -q /etc/hostname bob@localhost:copy")
    assert laptop.read("/home/bob/copy") == b"laptop\n"
    jump = "ssh -J bob@localhost -o HostKeyAlias=localhost bob@laptop whoami"
    assert with_touches(laptop, shell, jump).endswith("bob\n")

    # From here on, only certificates open the account.
    succeed(shell, f"ssh-keygen -q -t ed25519 -N '' -f ca && ssh-keygen -q -s ca -I a -n bob {PUBLIC_KEY}")
    laptop.run("cd /home; rm bob/.ssh/authorized_keys; cat alice/ca.pub alice/.ssh/*/work.pub >/etc/ssh/authorities")
    assert with_touches(laptop, shell, LOGIN).endswith("bob\n")
    succeed(shell, "mv ~/.ssh/fingerkey/work-cert.pub moved.pub")
    assert "Permission denied" in refused(laptop, shell, LOGIN).output
    assert with_touches(laptop, shell, "ssh -o CertificateFile=moved.pub bob@localhost whoami").endswith("bob\n")

    succeed(shell, "ssh-keygen -q -t ed25519 -N '' -f guest")
    shown = with_touches(laptop, shell, f"{OUR_AGENT} ssh-keygen -q -Us {PUBLIC_KEY} -I b -n bob guest.pub")
    assert 'ssh-keygen wants to issue a certificate for "bob"' in shown
    assert succeed(shell, "ssh -i guest bob@localhost whoami") == "bob\n"


def test_a_request_from_another_machine_never_shares_a_touch(laptop, shell):
    # The first touch approves the job, which the second login from this machine uses.
    shown = with_touches(laptop, shell, f"({LOGIN}; ssh -tA bob@localhost '{LOGIN}; {LOGIN}'; true)", touches=3)
    assert shown.count(FORWARDED) == 2
    assert shown.splitlines().count("bob") == 3
    # The terminal was in raw mode.
    assert b"with the SSH key work. It is part of a job of bash.\r\n" in shell.shown.split(FORWARDED.encode())[1]

    # A socket that is passed on with -R brings no binding that says so.
    laptop.run("install -m 644 /home/alice/.ssh/fingerkey/work.pub /tmp")
    remote = f"export SSH_AUTH_SOCK=/tmp/passed; {LOGIN}; ssh-keygen -Y sign -n file -f /tmp/work.pub </etc/hostname"
    scans = laptop.reader.scans
    shell.start(f"ssh -R /tmp/passed:{SOCKET} bob@localhost 'echo ready; read; {remote}'")
    touch_next_scan(laptop, scans)
    shell.expect("ready")
    laptop.run(STOP_AGENT, "alice")
    shell.type("")
    touch_next_scan(laptop, scans + 1)
    touch_next_scan(laptop, scans + 2)
    outcome = shell.finish()
    assert (outcome.status, outcome.output.count(FORWARDED)) == (0, 2)

    # With -f, the tunnel belongs to another process than the login did.
    with_touches(laptop, shell, f"ssh -fN -o ExitOnForwardFailure=yes -R /tmp/later:{SOCKET} bob@localhost")
    scans = laptop.reader.scans
    remote_login = laptop.start(f"SSH_AUTH_SOCK=/tmp/later {LOGIN}", "bob")
    touch_next_scan(laptop, scans)
    assert remote_login.wait().status == 0
    assert FORWARDED in laptop.run("journalctl --sync; fingerkey log --json --user alice --limit 1").out

    assert NOT_LOCAL in refused(laptop, laptop.ssh(), LOGIN).output
    assert "signs only a login" in refused(laptop, shell, f"{OUR_AGENT} ssh-add -T {PUBLIC_KEY}").output


def test_one_touch_covers_a_rebase_or_a_fetch_with_a_key_in_the_tpm(laptop):
    start_tpm(laptop)
    laptop.configure(USE_TPM)
    shell = set_up_agent(laptop)
    assert '"protection":"tpm"' in laptop.run("fingerkey ssh list --json", "alice").out.replace(" ", "")
    add_remotes(laptop, 20)
    laptop.run(f"""set -e; cd ~/clone; echo "a@example.org $(cat {PUBLIC_KEY})" >~/signers
        git config user.name a; git config user.email a@example.org; git config gpg.format ssh
        git config user.signingkey "key::$(cat {PUBLIC_KEY})"; git config gpg.ssh.allowedSignersFile ~/signers
        for n in $(seq 0 10); do echo $n >file; git add file; git commit -q -m $n; done""", "alice")
    succeed(shell, f"cd clone; export {OUR_AGENT}")

    shown = with_touches(laptop, shell, "git rebase -q --force-rebase --gpg-sign HEAD~10")
    assert "ssh-keygen wants to sign a git commit or tag, with the SSH key work. It is part of a job of git." in shown
    assert succeed(shell, "git log --format=%G? | tr -d '\\n'") == "G" * 10 + "N"
    with_touches(laptop, shell, "git tag -s -m one v1")
    assert 'Good "git" signature' in succeed(shell, "git verify-tag v1")

    with_touches(laptop, shell, "git fetch -q --all --jobs=20")
    assert len(succeed(shell, "git branch --remotes | grep -v HEAD").splitlines()) == 20

    assert 'in the namespace "file"' in with_touches(laptop, shell, f"{SIGN} >signature")
    succeed(shell, "ssh-keygen -Y verify -n file -f ~/signers -I a@example.org -s signature </etc/hostname")


def test_approvals_and_prompts_end_when_they_should(laptop, shell):
    with_touches(laptop, shell, f"({SIGN} && {SIGN})")

    # The screen is locked and unlocked between two requests of one job.
    scans = laptop.reader.scans
    shell.start(f"({SIGN} && read && {SIGN})")
    touch_next_scan(laptop, scans)
    shell.expect(SIGNED)
    set_locked(laptop, True)
    set_locked(laptop, False)
    shell.type("")
    touch_next_scan(laptop, scans + 1)
    assert shell.finish().status == 0

    # An approved job does not wait for another job's prompt, which ends when its client hangs up.
    scans = laptop.reader.scans
    shell.start(f"({SIGN} && read && {SIGN})")
    touch_next_scan(laptop, scans)
    shell.expect(SIGNED)
    other = laptop.start(SIGN, "alice")
    laptop.reader.wait_for_scan_after(scans + 1)
    shell.type("")
    assert shell.finish().status == 0
    assert not other.has_ended
    laptop.run(f"systemctl kill {other.unit}")
    laptop.reader.wait_until_idle()

    laptop.configure("ssh-approval = each")
    with_touches(laptop, shell, f"({SIGN} && {SIGN})", touches=2)

    # The requests that wait, and those that git has not started yet, share the first one's time-out.
    laptop.configure("timeout = 1s")
    add_remotes(laptop, 6)
    scans = laptop.reader.scans
    outcome = shell.run("git -C clone fetch -q --all --jobs=3")
    assert outcome.output.count("fingerkey: ") == 6
    assert laptop.reader.scans == scans + 1

    laptop.configure()
    shell.start(f"({SIGN} && fingerkey lock && {SIGN})")
    touch_next_scan(laptop, scans + 1)
    shell.expect(PASSWORD_PROMPT)
    shell.type(PASSWORDS["alice"])
    assert shell.finish().output.count(SIGNED) == 2


def test_with_a_closed_lid_the_password_is_asked_for_only_where_it_is_safe(laptop, shell):
    laptop.set_lid(True)
    modes = succeed(shell, "stty -g")

    shell.start(f"({SIGN} && {SIGN})")
    shown = shell.expect(PASSWORD_PROMPT)
    assert "ssh-keygen wants to sign data" in shown
    assert "lid" in shown
    assert not shell.echoes
    shell.type("wrong")
    shell.expect(PASSWORD_PROMPT)
    shell.type(PASSWORDS["alice"])
    assert shell.finish().output.count(SIGNED) == 2

    shell.start(SIGN)
    shell.expect(PASSWORD_PROMPT)
    shell.send("half\x03")
    assert shell.finish().status == 130
    for interruption in ["kill $(cat ~/client)", STOP_AGENT]:
        shell.start(f"sh -c 'echo $$ >client; exec env {SIGN}'")
        shell.expect(PASSWORD_PROMPT)
        laptop.run(interruption, "alice")
        assert shell.finish().status != 0
    assert succeed(shell, "stty -g") == modes

    # The job is in the background, the terminal is in raw mode, or another program is reading it.
    assert CANNOT_ASK in refused(laptop, shell, f"{SIGN} & wait $!").output
    assert CANNOT_ASK in shell.run(f"stty raw; {SIGN}; stty {modes.strip()}").output
    shell.start(f"cat | (read && {SIGN})")
    shell.type("")
    shell.expect(CANNOT_ASK)
    shell.send("\x04")
    shell.finish()

    # An ssh is sending what is typed to another machine: as a part of the job, or as the client itself.
    for command in [f"ssh bob@localhost 'echo; cat' | (read && {SIGN})", f"ssh -A bob@localhost '{LOGIN}; cat'"]:
        shell.start(command)
        shell.expect(PASSWORD_PROMPT)
        shell.type(PASSWORDS["alice"])
        shell.expect(CANNOT_ASK)
        shell.send("\x04")
        shell.finish()

    laptop.write("/usr/local/bin/askpass", f'#!/bin/sh\necho "$1" >>~/asked\necho {PASSWORDS["alice"]}\n', 0o755)
    shell.start(f"SSH_ASKPASS=askpass ssh -A bob@localhost {LOGIN}")
    shell.expect(PASSWORD_PROMPT)
    shell.type(PASSWORDS["alice"])
    assert shell.finish().output.endswith("bob\n")
    assert FORWARDED.encode() in laptop.read("/home/alice/asked")
    assert SIGNED in laptop.run(f"SSH_ASKPASS=/usr/local/bin/askpass {SIGN}", "alice").out
    assert PASSWORDS["alice"].encode() not in shell.shown

    # A program in a sandbox cannot name a program for the agent to run.
    succeed(shell, "read < <(agent-peers notifications /tmp/notified)")
    sandbox = "unshare --mount setpriv --reuid=alice --regid=alice --init-groups env HOME=/home/alice"
    sandboxed = laptop.from_desktop(f"{sandbox} sh -c 'SSH_ASKPASS=askpass {SIGN}'")
    assert "agent refused" in laptop.run(sandboxed, check=False).err
    laptop.run(f"until journalctl --identifier=fingerkey-ssh-agent | grep -q '{CANNOT_ASK}'; do sleep 0.05; done")
    laptop.run(f"until grep -q '{CANNOT_ASK}' /tmp/notified; do sleep 0.05; done")

    laptop.write("/usr/local/bin/askpass", "#!/bin/sh\necho >>~/tries\necho wrong\n", 0o755)
    assert laptop.run(f"SSH_ASKPASS=askpass {SIGN}", "alice", check=False).status != 0
    # The same wrong answer is not tried twice.
    assert laptop.read("/home/alice/tries") == b"\n" * 2
