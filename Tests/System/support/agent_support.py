"""What the tests of the SSH agent share: alice's key `work`, which opens bob's account on the laptop's own sshd."""

from pathlib import Path

from harness import Laptop, Outcome, Terminal
from steps import run_with_touch

PEERS = Path(__file__).parents[1] / "ssh/agent_peers.py"
SOCKET = "/run/user/1000/fingerkey/ssh-agent.sock"
OUR_AGENT = f"SSH_AUTH_SOCK={SOCKET}"
PUBLIC_KEY = "~/.ssh/fingerkey/work.pub"
LOGIN = "ssh bob@localhost whoami"
SIGN = f"{OUR_AGENT} ssh-keygen -q -Y sign -n file -f {PUBLIC_KEY} </etc/hostname"
SIGNED = "END SSH SIGNATURE"
FORWARDED = "This request is forwarded from another machine."

SERVER = """
printf 'MaxStartups 100\\nTrustedUserCAKeys /etc/ssh/authorities\\n' >/etc/ssh/sshd_config.d/test.conf
# Newer releases would shut out the loopback address after a few refused logins.
if sshd -G | grep -qi persourcepenalties; then echo 'PerSourcePenalties no' >>/etc/ssh/sshd_config.d/test.conf; fi
# The default key exchange takes much longer.
echo 'KexAlgorithms curve25519-sha256' >/etc/ssh/ssh_config.d/test.conf
echo 'PreferredAuthentications publickey' >>/etc/ssh/ssh_config.d/test.conf
touch /etc/ssh/authorities
for user in alice bob; do install -o $user -m 644 /root/.ssh/known_hosts /home/$user/.ssh; done
cat /home/alice/.ssh/fingerkey/work.pub >>/home/bob/.ssh/authorized_keys
loginctl enable-linger bob
systemctl start ssh
"""


def set_up_agent(laptop: Laptop) -> Terminal:
    """Returns alice's shell, in which ssh uses the agent. Her known_hosts is hashed."""
    laptop.enroll()
    alice = laptop.login()
    add_agent(laptop, alice)
    return alice


def add_agent(laptop: Laptop, alice: Terminal) -> None:
    """The same, for alice who has enrolled a finger and has this shell."""
    if laptop.run("dpkg-query --show gcr").out.split()[1].startswith("3.41.1-"):
        # That version's agent crashes on any extension, OpenSSH's own too, and its restarts can delay a request.
        succeed(alice, "systemctl --user stop gcr-ssh-agent.socket")
    run_with_touch(laptop, "fingerkey ssh create work")
    laptop.run(f"""mkdir ~/.ssh/fingerkey && fingerkey ssh public work >{PUBLIC_KEY}
        echo 'IdentityAgent {SOCKET}' >~/.ssh/config""", "alice")
    laptop.run(SERVER)
    laptop.write("/usr/local/bin/agent-peers", PEERS.read_bytes(), 0o755)
    succeed(alice, "ssh-keygen -q -H && systemctl --user enable --now fingerkey-ssh-agent.socket")


def succeed(terminal: Terminal, command: str) -> str:
    outcome = terminal.run(command)
    assert outcome.status == 0, outcome.output
    return outcome.output


def touch_next_scan(laptop: Laptop, scans: int) -> None:
    """Touches the scan that comes after the first `scans`."""
    laptop.reader.wait_for_scan_after(scans)
    assert laptop.touch() == "verify-match"


def with_touches(laptop: Laptop, terminal: Terminal, command: str, touches: int = 1) -> str:
    """Runs a command that must succeed with exactly this many prompts, and returns what it showed."""
    scans = laptop.reader.scans
    terminal.start(command)
    for done in range(touches):
        touch_next_scan(laptop, scans + done)
    outcome = terminal.finish()
    assert outcome.status == 0, outcome.output
    assert laptop.reader.scans == scans + touches
    return outcome.output


def refused(laptop: Laptop, terminal: Terminal, command: str) -> Outcome:
    """Runs a command that must fail without a scan."""
    scans = laptop.reader.scans
    outcome = terminal.run(command)
    assert outcome.status != 0, outcome.output
    assert laptop.reader.scans == scans
    return outcome


def add_remotes(laptop: Laptop, count: int) -> None:
    """Gives alice the repository ~/clone, whose remotes are all one repository of bob's."""
    laptop.run("cd && git init -q served && git -C served -c user.name=b -c user.email=b@example.org "
               "commit -q --allow-empty -m first", "bob")
    laptop.run(f"cd && git init -q clone && for n in $(seq {count}); do "
               "git -C clone remote add r$n bob@localhost:served; done", "alice")
