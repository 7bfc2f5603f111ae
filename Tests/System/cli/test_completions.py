"""The installed completions, each with the Tab key in its own shell."""

import shlex

from steps import run_with_touch

SHELLS = {"bash": "bash --rcfile /tmp/bashrc", "zsh": "ZDOTDIR=/tmp zsh", "fish": "fish"}
# What is typed, and the arguments that the command gets after Tab and Enter.
LINES = {
    "enr": "enroll",
    "tok\tsto": "token store",
    "--user bob key pu": "--user bob key public",
    "delete left-thumb right-in": "delete left-thumb right-index",
    "setup --dr": "setup --dry-run",
    "status --dr": "status --dr",
    "--js": "--json",
    "revoke --user ali": "revoke --user alice",
    "key sign app --action reg": "key sign app --action register",
    "token store app --expires=nev": "token store app --expires=never",
    "token refresh app -- sha224s": "token refresh app -- sha224sum",
}
# Each begins with a letter of its own, which is all that is typed.
AWKWARD_APPS = ["a b  c", "b'it\"s'", "c$(touch ran)`touch ran`$HOME", "d*", "e\\n;!!{1,2}", "git:https://ann@h/?a=b"]
NAME_LINES = {
    **{f"token get {app[0]}": f"token get {app}" for app in AWKWARD_APPS},
    "token get 'b": f"token get {AWKWARD_APPS[1]}",
    'token get "c': f"token get {AWKWARD_APPS[2]}",
    "token delete a\\ ": f"token delete {AWKWARD_APPS[0]}",
    "--json run git:https://ann@": f"--json run {AWKWARD_APPS[5]}",
    "key sign ": "key sign org.example.Bank",
    "ssh public ": "ssh public work",
    "ssh create w": "ssh create w",
    "passkey delete ": "passkey delete example.org",
    # The other account is named `--yes`.
    "passkey delete example.org ": "passkey delete example.org Ann $(touch ran)",
}
# It shows its arguments, and leaves only the scripts' own question to the real command.
RECORDER = """#!/bin/sh
[ "$1" = __names ] && exec /usr/bin/fingerkey "$@"
printf 'got [%s] done\\n' "$(printf '%s|' "$@")"
"""


def start_shells(laptop):
    laptop.write("/tmp/bashrc", ". /usr/share/bash-completion/bash_completion; PS1='ready> '\n")
    # A staged tree has the upstream folder, in which Debian's zsh does not look.
    laptop.write("/tmp/.zshrc", "fpath+=/usr/share/zsh/site-functions; autoload compinit; compinit; PS1='ready> '\n")
    # With this folder there, fish does not start by reading every man page.
    laptop.run("mkdir -p ~/.local/share/fish/generated_completions ~/.config/fish", "alice")
    laptop.write("/home/alice/.config/fish/config.fish", "function fish_prompt; printf 'ready> '; end\n")
    laptop.write("/usr/local/bin/fingerkey", RECORDER, 0o755)
    return {shell: laptop.terminal(f"cd ~/work && {command}", "alice") for shell, command in SHELLS.items()}


def complete(terminal, typed):
    """Types a line, Tab and Enter. Returns what was shown, and the arguments that the command got."""
    terminal.expect("ready> ")
    terminal.type(f"fingerkey {typed}\t")
    shown = terminal.expect("got [")
    return shown, terminal.expect("] done").split("|")[:-1]


def test_tab_completes_commands_options_and_values_and_is_silent_without_the_service(laptop):
    laptop.run("mkdir ~/work", "alice")
    laptop.run("systemctl mask --now fingerkeyd")
    for shell, terminal in start_shells(laptop).items():
        for typed, expected in LINES.items():
            assert complete(terminal, typed)[1] == expected.split(), shell
        shown, arguments = complete(terminal, "token get o")
        assert arguments == ["token", "get", "o"], shell
        assert "service" not in shown


def test_tab_completes_the_users_own_names_and_expands_none(passkeys):
    laptop = passkeys.laptop
    for app in [*AWKWARD_APPS, "~root"]:
        run_with_touch(laptop, f"fingerkey token store {shlex.quote(app)}", b"secret")
    run_with_touch(laptop, "fingerkey key create org.example.Bank")
    run_with_touch(laptop, "fingerkey ssh create work")
    for account in ["Ann $(touch ran)", "--yes"]:
        passkeys.client.with_touch("create", "example.org", account)
    laptop.run("mkdir ~/work && touch ~/work/decoy", "alice")

    scans = laptop.reader.scans
    for shell, terminal in start_shells(laptop).items():
        for typed, expected in NAME_LINES.items():
            arguments = complete(terminal, typed)[1]
            assert " ".join(arguments) == expected, shell
            assert len(arguments) == (4 if "Ann" in expected else 3), shell
    assert laptop.run("ls ~/work", "alice").out == "decoy\n"
    assert laptop.reader.scans == scans
    # fish would not quote the tilde.
    offered = laptop.run("""fish -c 'complete -C "fingerkey token get "'""", "alice").out
    assert sorted(offered.splitlines()) == AWKWARD_APPS

    # The limit on the wait is what ends this command.
    laptop.run("systemctl kill --signal=STOP fingerkeyd")
    frozen = laptop.run("timeout 10 /usr/bin/fingerkey __names token get", "alice")
    assert (frozen.out, frozen.err) == ("", "")
    laptop.run("systemctl kill --signal=CONT fingerkeyd")
