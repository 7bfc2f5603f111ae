"""A Flatpak is known by the file at the root of its mount namespace. That is all of one that is here."""

import json
import shlex

from steps import APP, get_token, refusal, store_token

CHAT = "org.example.Chat"


def sandboxed(command, info=f"[Application]\nname={CHAT}\nruntime=runtime/org.example.Platform\n"):
    script = f"""set -e; mkdir -p /srv/box; mount -t tmpfs -o mode=755 box /srv/box; cd /srv/box
        for folder in usr etc run proc dev opt; do mkdir $folder; mount --rbind /$folder $folder; done
        cp -a /bin /lib /lib64 .; printf %s {shlex.quote(info)} >.flatpak-info
        exec chroot --userspec=alice . {command}"""
    return f"unshare --mount sh -c {shlex.quote(script)}"


def test_a_sandboxed_app_has_its_own_credential_and_no_other(laptop, alice):
    store_token(laptop, b"notes")
    job = laptop.start(laptop.from_desktop(sandboxed(f"fingerkey token store {CHAT}")), stdin=b"chat")
    laptop.touch()
    assert job.wait().status == 0
    assert json.loads(laptop.run(sandboxed("fingerkey token list --json")).out)["app"] == CHAT
    assert json.loads(laptop.run("fingerkey log --json", "alice").out.splitlines()[-1])["program"] == CHAT

    scans = laptop.reader.scans
    for command in [f"token get {APP}", f"token delete {APP}", f"key create {APP}", "lock", "log"]:
        assert refusal(laptop.run(sandboxed(f"fingerkey {command} --json"), check=False)) == (5, "not-allowed")
    assert laptop.reader.scans == scans
    assert get_token(laptop) == b"notes"


def test_a_sandbox_that_does_not_say_whose_it_is_gets_nothing(laptop, alice):
    assert laptop.run(sandboxed("fingerkey token list --json")).status == 0
    nameless = sandboxed("fingerkey token list --json", info="[Context]\nname=org.example.Notes\n")
    assert refusal(laptop.run(nameless, check=False)) == (5, "not-allowed")
