"""Real Flatpak apps, which reach the bus through xdg-dbus-proxy. The laptop builds them and their runtime itself."""

import json
import re
from contextlib import closing
from pathlib import Path

import pytest
from harness import Laptop, chosen_system, desktop_disk
from steps import APP, refusal, refused_without_a_scan, run_with_touch, store_token

IMAGE = Path(__file__).parent / "images/flatpak"
MANUAL = Path(__file__).resolve().parents[3] / "docs/apps.md"
CHAT = "org.example.Chat"
MAIL = "org.example.Mail"
RUNTIME = "org.example.Platform"
SERVICE = "org.fingerkey.Service1"
# gdbus is a client with none of our code.
GET_TOKEN = f"gdbus call --system --dest {SERVICE} --object-path /org/fingerkey/Service1 --method {SERVICE}.GetToken"

# The container covers parts of /proc. bubblewrap gets its own /proc only if a whole one is mounted somewhere, and newer
# Flatpaks have it set a limit in /proc/sys/user, which applies only to the sandbox.
ALLOW_SANDBOXES = """set -e
    mkdir /run/whole-proc
    mount -t proc proc /run/whole-proc
    mount --bind /run/whole-proc/sys/user /proc/sys/user"""

# A runtime's folder `usr` becomes /usr in the sandbox, and /lib and /lib64 point into it.
INSTALL_RUNTIME = f"""set -e
    mkdir -p runtime/usr/bin runtime/usr/lib runtime/files
    ln -s lib runtime/usr/lib64
    cp /usr/bin/fingerkey /usr/bin/gdbus runtime/usr/bin
    ldd runtime/usr/bin/* | grep -o '[[:space:]]/[^ ]*' | sort -u | xargs cp -t runtime/usr/lib
    cp /usr/sbin/ldconfig runtime/usr/bin
    printf '[Runtime]\\nname={RUNTIME}\\n' >runtime/metadata
    mkdir -p repo/objects repo/tmp repo/refs/heads repo/refs/remotes repo/refs/mirrors repo/state repo/extensions
    printf '[core]\\nrepo_version=1\\nmode=archive-z2\\n[archive]\\nzlib-level=1\\n' >repo/config
    flatpak build-export --runtime repo runtime
    flatpak remote-add --no-gpg-verify laptop repo
    flatpak install --noninteractive laptop {RUNTIME}"""


@pytest.fixture(scope="module")
def laptop(product):
    """alice is signed in, and has a token of the unsandboxed app APP. The tests share it, as it is slow to set up."""
    with closing(Laptop(desktop_disk(product, chosen_system(), IMAGE))) as booted:
        booted.run(ALLOW_SANDBOXES)
        booted.run(INSTALL_RUNTIME)
        booted.enroll()
        booted.login()
        store_token(booted, b"notes")
        for app in [CHAT, MAIL]:
            install_app(booted, app, permission_in_the_manual())
            run_with_touch(booted, inside(app, f"fingerkey token store {app}"), f"secret of {app}".encode())
        yield booted


def permission_in_the_manual():
    return re.search(r"finish-args:\n +- (\S+)\n", MANUAL.read_text())[1]


def install_app(laptop, app, finish_args):
    laptop.run(f"""set -e
        flatpak build-init {app} {app} {RUNTIME} {RUNTIME}
        flatpak build-finish {finish_args} {app}
        flatpak build-export repo {app}
        flatpak install --noninteractive laptop {app}""")


def inside(app, command):
    program, arguments = command.split(" ", 1)
    return f"XDG_RUNTIME_DIR=/run/user/$UID flatpak run --command={program} {app} {arguments}"


def listed_apps(result):
    return [json.loads(line)["app"] for line in result.out.splitlines()]


def test_each_app_gets_its_own_token_after_a_touch(laptop):
    for app in [CHAT, MAIL]:
        result = run_with_touch(laptop, inside(app, f"fingerkey token get {app}"))
        assert result.out == f"secret of {app}"
        # The instruction is a signal, so the proxy has passed those on too.
        assert re.search("(?i)touch|swipe", result.err)
        assert json.loads(laptop.run("fingerkey log --json", "alice").out.splitlines()[-1])["program"] == app


@pytest.mark.parametrize("other", [MAIL, APP])
def test_an_app_cannot_get_replace_or_delete_the_token_of_another(laptop, other):
    for verb in ["get", "store", "delete"]:
        command = inside(CHAT, f"fingerkey token {verb} {other}")
        assert refused_without_a_scan(laptop, command, stdin=b"replaced") == (5, "not-allowed")
    kept = run_with_touch(laptop, f"fingerkey token get {other}").out
    assert kept == ("notes" if other == APP else f"secret of {other}")


def test_an_app_lists_only_its_own_token(laptop):
    assert sorted(listed_apps(laptop.run("fingerkey token list --json", "alice"))) == [CHAT, MAIL, APP]
    assert listed_apps(laptop.run(inside(CHAT, "fingerkey token list --json"), "alice")) == [CHAT]


def test_the_refusal_comes_from_the_service_and_not_from_our_client(laptop):
    own = run_with_touch(laptop, inside(CHAT, f"{GET_TOKEN} {CHAT} {{}}"))
    assert ", ".join(hex(byte) for byte in f"secret of {CHAT}".encode()) in own.out
    other = laptop.run(inside(CHAT, f"{GET_TOKEN} {MAIL} {{}}"), "alice", check=False)
    assert other.out == "" and "org.fingerkey.Error.NotAllowed" in other.err


def test_the_caller_is_the_proxy_and_its_scan_ends_with_the_app(laptop):
    scans = laptop.reader.scans
    job = laptop.start(inside(CHAT, f"fingerkey token get {CHAT}"), "alice")
    laptop.reader.wait_for_scan_after(scans)
    peers = laptop.run("busctl list --unique --no-legend").out
    assert "xdg-dbus-proxy" in peers and not re.search(r" fingerkey ", peers)
    laptop.run(f"XDG_RUNTIME_DIR=/run/user/$UID flatpak kill {CHAT}", "alice")
    laptop.reader.wait_until_idle()
    assert job.wait().out == ""


@pytest.mark.parametrize("app, finish_args", [
    ("org.example.NoBus", ""),
    ("org.example.OtherName", "--system-talk-name=org.freedesktop.login1"),
])
def test_an_app_without_the_permission_cannot_reach_the_service(laptop, app, finish_args):
    install_app(laptop, app, finish_args)
    command = inside(app, f"fingerkey token get {app}")
    assert refused_without_a_scan(laptop, command) == (4, "service-unavailable")

    laptop.run(f"flatpak override {permission_in_the_manual()} {app}")
    assert refusal(laptop.run(f"{command} --json", "alice", check=False))[1] == "not-enabled"
