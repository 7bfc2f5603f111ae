"""The SSH agent beside the user's existing one, and under bad input."""

from pathlib import Path

from agent_support import LOGIN, OUR_AGENT, SIGN, SOCKET, refused, set_up_agent, succeed, with_touches

PASSPHRASE = "a-passphrase-for-the-lock"


def listed(shell, variables=""):
    """The comments of the keys that our agent offers."""
    return [line.split()[2] for line in succeed(shell, f"{variables} {OUR_AGENT} ssh-add -l").splitlines()]


def agent_pid(shell):
    return int(succeed(shell, "systemctl --user show --value --property=MainPID fingerkey-ssh-agent.service"))


def test_the_existing_agent_keeps_working_through_ours(laptop):
    shell = set_up_agent(laptop)
    succeed(shell, "for name in old other; do ssh-keygen -q -t ed25519 -N '' -C $name -f $name; done")
    # Newer releases enable these agents for every user.
    shell.run("systemctl --user stop gcr-ssh-agent.socket; systemctl --user stop ssh-agent.socket")
    assert "Only another SSH agent can add" in refused(laptop, shell, f"{OUR_AGENT} ssh-add old").output

    usual = "/run/user/1000/openssh_agent"
    succeed(shell, f"rm -f {usual} && ssh-agent -a {usual} && ln -s {usual} /tmp/other && {OUR_AGENT} ssh-add other")
    assert listed(shell) == ["other", "work"]

    # ssh-add itself is given our socket, so the agent finds the other one in the environment of its parent.
    succeed(shell, "ssh-agent -a /tmp/old && SSH_AUTH_SOCK=/tmp/old exec bash")
    succeed(shell, f"{OUR_AGENT} ssh-add old")
    assert listed(shell) == ["old", "work"]
    assert listed(shell, "FINGERKEY_UPSTREAM_AUTH_SOCK=/tmp/other") == ["other", "work"]
    succeed(shell, "mkdir -p .config/fingerkey && echo /tmp/other >.config/fingerkey/ssh-upstream")
    assert listed(shell) == ["other", "work"]
    assert listed(shell, "XDG_CONFIG_HOME=/elsewhere") == ["old", "work"]

    # A link to our socket, a relay to it and a dead socket are all passed over.
    succeed(shell, f"ln -s {SOCKET} /tmp/link && agent-peers relay /tmp/relay {SOCKET}")
    succeed(shell, "python3 -c 'import socket; socket.socket(socket.AF_UNIX).bind(\"/tmp/dead\")'")
    for path in ["/tmp/link", "/tmp/relay", "/tmp/dead"]:
        succeed(shell, f"echo {path} >.config/fingerkey/ssh-upstream")
        assert listed(shell) == ["old", "work"]

    laptop.write("/usr/local/bin/askpass", f"#!/bin/sh\necho {PASSPHRASE}\n", 0o755)
    ssh_add = f"SSH_ASKPASS=askpass SSH_ASKPASS_REQUIRE=force {OUR_AGENT} ssh-add"
    succeed(shell, f"{ssh_add} -x")
    assert listed(shell) == ["work"]
    succeed(shell, f"{ssh_add} -X && {ssh_add} -d old.pub")
    assert listed(shell) == ["work"]
    succeed(shell, f"{ssh_add} old && {ssh_add} -D")
    assert listed(shell) == ["work"]
    assert laptop.run(f"agent-peers search {agent_pid(shell)} /home/alice {PASSPHRASE}").out == "/home/alice\n"

    # The other agent uses a key that is limited to one host only if it gets the session's binding.
    laptop.run("cat /home/alice/old.pub >>/home/bob/.ssh/authorized_keys")
    succeed(shell, f"{ssh_add} -h bob@localhost old")
    assert with_touches(laptop, shell, LOGIN, touches=0) == "bob\n"
    laptop.run("systemctl kill --signal=STOP fingerkeyd")
    assert succeed(shell, LOGIN) == "bob\n"
    laptop.run("systemctl kill --signal=CONT fingerkeyd; systemctl mask --now fingerkeyd")
    assert succeed(shell, LOGIN) == "bob\n"


def test_bad_clients_and_a_stalled_agent_hold_up_nobody(laptop):
    shell = set_up_agent(laptop)
    assert laptop.run(f"stat --format=%a {SOCKET} {Path(SOCKET).parent}").out == "600\n700\n"
    assert "fingerkey ssh setup" in refused(laptop, shell, "/usr/libexec/fingerkey-ssh-agent").output

    laptop.run(f"agent-peers malformed {SOCKET}", "alice")
    laptop.run(f"agent-peers crowd {SOCKET}", "alice")

    # These wait for the agent's time-outs, so they run side by side.
    stalling = laptop.start(f"agent-peers stall {SOCKET}", "alice")
    succeed(shell, "eval $(ssh-agent -a /tmp/stopped) && kill -STOP $SSH_AGENT_PID")
    with_touches(laptop, shell, f"FINGERKEY_UPSTREAM_AUTH_SOCK=/tmp/stopped {SIGN}")
    result = stalling.wait()
    assert result.status == 0, result.err

    # The agent checks its peer even where the modes let another user connect.
    laptop.run(f"chmod a+x /run/user/1000 {Path(SOCKET).parent}; chmod 666 {SOCKET}")
    assert "work" in laptop.run(f"{OUR_AGENT} ssh-add -l").out
    assert laptop.run(f"agent-peers is-served {SOCKET}", "bob").out == "False\n"

    # An upgrade replaces the file of the running agent.
    laptop.run("cp /usr/bin/fingerkey /usr/bin/new && mv /usr/bin/new /usr/bin/fingerkey")
    assert "ssh wants to log in" in with_touches(laptop, shell, "SSH_AUTH_SOCK= " + LOGIN)

    # Nothing of a client that has gone stays open.
    laptop.run(f"while ls -l /proc/{agent_pid(shell)}/fd | grep -qE -- '-> /(proc|dev/pts)/'; do sleep 0.05; done")
