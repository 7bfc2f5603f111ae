"""The released commands, flags, JSON keys, exit codes and settings. Additions do not fail these tests."""

import json

from cli_steps import objects, start_direct_scan
from released_state import PASSWORD
from steps import APP, refusal, run_with_touch, status, store_token, sudo_by_touch

USAGE_ERROR = 2
TOUCH = "--reader virtual --timeout 10s --attempts 2 --reason 'To test' --user alice"
FINGERS = [
    f"{hand}-{finger}" for hand in ["left", "right"] for finger in ["thumb", "index", "middle", "ring", "little"]
]

# Each command with all of its flags.
COMMAND_LINES = [
    "",
    "status --user alice",
    "readers",
    "enroll right-index-finger --replace --reader virtual --timeout 2min --user alice",
    "list --reader virtual --user alice",
    f"delete {' '.join(FINGERS)} --reader virtual --user alice",
    "delete --all",
    f"verify {TOUCH}",
    "verify --direct --timeout=10",
    f"enable {TOUCH}",
    "disable --user alice",
    "lock --user alice",
    "unlock --user alice",
    f"token store {APP} --account ann --context '{{}}' --expires 12h --require-hardware {TOUCH}",
    f"token store {APP} --expires never",
    f"token get {APP} --account ann {TOUCH}",
    f"token refresh {APP} --account ann {TOUCH} -- cat",
    f"token delete {APP} --user alice",
    "token list --user alice",
    f"key create {APP} --account ann --expires never --require-hardware {TOUCH}",
    f"key public {APP} --user alice",
    f"key sign {APP} --action sign-in --account ann {TOUCH}",
    f"key sign {APP} --action register",
    f"key sign {APP} --action revoke",
    f"key delete {APP} --user alice",
    "key list --user alice",
    "log --limit 1000 --user alice",
    "stats --user alice",
    "doctor --user alice",
    "setup --dry-run --undo",
    "revoke --user alice",
]

# Each key with values that it accepts, which include the ends of its range.
SETTINGS = {
    "enabled": ["yes", "true", "on", "1", "no", "false", "off", "0"],
    "attempts": ["1", "20"],
    "lockout-after": ["1", "100"],
    "pause": ["1s", "30 s", "5min", "1d"],
    "timeout": ["1s", "2min"],
    "idle-limit": ["12h", "7 days", "3650d"],
    "token-lifetime": ["1s", "3650d"],
    "first-login": ["auto", "password", "finger"],
    "reader": ["", "Virtual device"],
    "docked-readers": ["", "one reader, another"],
    "network-accounts": ["yes", "no"],
    "tpm": ["auto", "off", "device:/dev/tpmrm0"],
    "tpm-pcrs": ["", "0, 7, 23", "0+7"],
    "require-tpm": ["yes", "no"],
    "list-keys": ["yes", "no"],
    "print-store": ["/var/lib/fprint"],
    "terminal-services": ["sudo sudo-i login", "sudo, login", ""],
    "finger-only-services": ["gdm-fingerprint kde-fingerprint"],
    "finger-then-password-services": ["polkit-1 doas cinnamon-screensaver"],
    "empty-password-services": ["swaylock i3lock sddm lightdm greetd"],
    "login-services": ["login gdm-password gdm-fingerprint sddm lightdm greetd"],
}

NUMBER = (int, float)
CREDENTIAL = {"app": str, "account": str, "created": int, "last_used": int, "protection": str}
TOKEN = {**CREDENTIAL, "expires": int}
KEY = {**CREDENTIAL, "key_id": str}
REVOKED = {"app": str, "revoked": str, "message": str}
DELETED = {"app": str, "existed": bool}


def assert_keys(value, released):
    """Each released key is there, and its value has the released type."""
    for key, kind in released.items():
        assert isinstance(value.get(key), kind), (key, value)


def answer(laptop, command, user="alice", stdin=b""):
    """The first object that a command prints."""
    return objects(laptop.run(f"fingerkey --json {command}", user, stdin).out)[0]


def answer_after_touch(laptop, command, stdin=b""):
    return json.loads(run_with_touch(laptop, f"fingerkey --json {command}", stdin).out)


def test_every_released_command_line_is_accepted(laptop):
    # With no reader, no command waits for a touch. The command line is checked before the reader is looked for.
    laptop.use_readers()
    laptop.login()
    for line in COMMAND_LINES:
        result = laptop.run(f"fingerkey --json --yes -y {line}", "alice", PASSWORD, check=False)
        assert result.status in [0, 1, 4, 5], (line, result.out)
        with_unknown_flag = laptop.run(f"fingerkey --json --unknown {line}", "alice", PASSWORD, check=False)
        assert refusal(with_unknown_flag) == (USAGE_ERROR, "invalid"), line
    for line in ["--help", "-h", "help", "help token", "token store --help", "--version"]:
        assert laptop.run(f"fingerkey {line}", "alice").out != ""


def test_every_released_setting_is_accepted(laptop):
    for turn in range(max(len(values) for values in SETTINGS.values())):
        laptop.configure(*(f"{key} = {values[turn % len(values)]}" for key, values in SETTINGS.items()))
        assert "settings_error" not in status(laptop)
    laptop.configure("; A comment", "[section]", 'LOCKOUT_AFTER = "9"\r', "# Another comment")
    assert "settings_error" not in status(laptop)
    laptop.configure("unknown = yes")
    assert_keys(status(laptop), {"settings_error": str, "reason": str, "message": str})


def test_the_finger_commands_print_the_released_keys(laptop):
    assert_keys(answer(laptop, "readers"), {"reader": str, "scan": str})
    watch = laptop.terminal("exec fingerkey readers --watch --json 2>/dev/null", "alice")
    assert_keys(json.loads(watch.expect("}")), {"event": str, "reader": str, "scan": str})
    watch.close()

    enroll = laptop.start("fingerkey enroll --user alice --json")
    laptop.reader.finish_enrollment("index")
    assert_keys(json.loads(enroll.wait().out), {"enrolled": str, "reader": str, "replaced": bool})
    laptop.login()
    assert_keys(answer(laptop, "list"), {"finger": str, "reader": str})
    assert answer_after_touch(laptop, "verify")["match"] is True
    scan = start_direct_scan(laptop, "--json", "alice")
    laptop.touch()
    assert json.loads(scan.wait().out)["match"] is True
    assert_keys(answer(laptop, "delete right-index --user alice", "root"), {"deleted": str, "reader": str})


def test_the_sign_in_commands_print_the_released_keys(laptop, alice):
    report = answer(laptop, "status")
    assert_keys(report, {
        "user": str, "sign_in": str, "support": str, "readers": list, "fingers": list, "misses": int,
        "tries_left": int, "needs_password": bool, "tokens": int, "keys": int, "protection": str, "set_up": bool,
        "next": str,
    })
    assert_keys(report["fingers"][0], {"finger": str, "enrolled": int, "change": str})
    assert answer(laptop, "lock")["locked"] is True
    assert answer(laptop, "unlock", stdin=PASSWORD)["locked"] is False
    assert answer(laptop, "disable", stdin=PASSWORD)["sign_in"] == "off"
    assert answer_after_touch(laptop, "enable", PASSWORD)["sign_in"] == "on"
    assert_keys(answer(laptop, "revoke --user alice", "root"), {"user": str, "revoked": int})
    assert answer(laptop, "status")["sign_in"] == "revoked"


def test_the_token_and_key_commands_print_the_released_keys(laptop, alice):
    assert_keys(answer_after_touch(laptop, f"token store {APP} --account ann --context '{{}}'", b"secret"), TOKEN)
    assert_keys(answer_after_touch(laptop, f"token get {APP}"), {**TOKEN, "secret_base64": str, "context": dict})
    assert_keys(answer_after_touch(laptop, f"token refresh {APP} -- cat"), TOKEN)
    assert_keys(answer(laptop, "token list"), TOKEN)

    assert_keys(answer_after_touch(laptop, f"key create {APP} --account ann"), KEY)
    assert_keys(answer(laptop, f"key public {APP}"), {"kty": str, "crv": str, "x": str, "y": str, "kid": str})
    assert_keys(answer_after_touch(laptop, f"key sign {APP}", b"nonce"), {"signature": str})
    assert_keys(answer(laptop, "key list"), KEY)

    laptop.run("fingerkey revoke --user alice")
    for kind in ["token", "key"]:
        assert_keys(answer(laptop, f"{kind} list"), REVOKED)
        assert_keys(answer(laptop, f"{kind} delete {APP}"), DELETED)


def test_log_and_stats_print_the_released_keys(laptop, alice):
    sudo_by_touch(laptop, alice)
    store_token(laptop, b"secret")
    laptop.run("fingerkey revoke --user alice && journalctl --sync")

    keys_of_any_event = {}
    for event in objects(laptop.run("fingerkey log --json", "alice").out):
        assert_keys(event, {"time": int, "event": str, "program": str})
        keys_of_any_event.update(event)
    assert_keys(keys_of_any_event, {"kind": str, "service": str, "app": str, "reason": str})
    assert_keys(answer(laptop, "stats"), {
        "matches": int, "misses": int, "failures": int, "fallbacks": int, "finger_sign_ins": int,
        "password_sign_ins": int, "success_rate": NUMBER, "finger_share": NUMBER, "fallback_share": NUMBER,
        "misses_per_100_matches": NUMBER, "mean_seconds": NUMBER,
    })


def test_doctor_and_setup_print_the_released_keys(laptop):
    doctor = laptop.run("fingerkey doctor --json", "alice", check=False)
    assert doctor.status == 1
    report = json.loads(doctor.out)
    assert_keys(report, {"version": str, "problems": int, "usb_readers": list, "findings": list})
    problem = next(finding for finding in report["findings"] if finding["level"] == "problem")
    assert_keys(problem, {"code": str, "message": str, "fix": str})

    for flags in ["--dry-run", "--yes", "--undo --yes"]:
        report = answer(laptop, f"setup {flags}", "root")
        assert_keys(report, {"changed": bool, "files": list, "notes": list})
        assert_keys(report["files"][0], {"path": str, "lines": list})


def test_failures_that_do_not_come_from_the_service_exit_with_1(laptop, alice):
    store_token(laptop, b"secret")
    refresh = laptop.start(f"fingerkey token refresh {APP} --json -- false", "alice")
    laptop.touch()
    assert refusal(refresh.wait()) == (1, "command-failed")

    verify = laptop.start("fingerkey verify --direct --json", "alice")
    laptop.touch("thumb")
    assert refusal(verify.wait()) == (1, "no-match")

    laptop.run("rm /etc/pam.d/fingerkey")
    assert refusal(laptop.run("fingerkey setup --yes --json", check=False)) == (1, "not-installed")
