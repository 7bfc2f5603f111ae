"""The installed completions, each with the Tab key in its own shell."""

import pytest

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


@pytest.mark.parametrize("shell", SHELLS)
def test_tab_completes_commands_options_and_values(laptop, shell):
    laptop.write("/tmp/bashrc", ". /usr/share/bash-completion/bash_completion; PS1='ready> '\n")
    # A staged tree has the upstream folder, in which Debian's zsh does not look.
    laptop.write("/tmp/.zshrc", "fpath+=/usr/share/zsh/site-functions; autoload compinit; compinit; PS1='ready> '\n")
    # With this folder there, fish does not start by reading every man page.
    laptop.run("mkdir -p ~/.local/share/fish/generated_completions ~/.config/fish", "alice")
    laptop.write("/home/alice/.config/fish/config.fish", "function fish_prompt; printf 'ready> '; end\n")
    laptop.write("/usr/local/bin/fingerkey", '#!/bin/sh\necho "got [$*] done"\n', 0o755)
    terminal = laptop.terminal(SHELLS[shell], "alice")
    for typed, arguments in LINES.items():
        terminal.expect("ready> ")
        terminal.type(f"fingerkey {typed}\t")
        terminal.expect("got [")
        assert terminal.expect("] done") == f"{arguments}] done"
