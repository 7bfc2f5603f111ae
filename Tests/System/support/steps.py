"""Steps that alice takes in many tests. A step that does not succeed fails the test."""

import json
from typing import Any

from harness import PASSWORDS, Laptop, Outcome, Result, Terminal

APP = "org.example.Notes"
SUDO_PROMPT = "password for alice: "
GET = f"fingerkey token get {APP}"
NOT_LOCAL = "only in your own active session"


def sudo_by_touch(laptop: Laptop, alice: Terminal, finger: str = "index") -> None:
    scans = laptop.reader.scans
    alice.start("sudo id -un")
    laptop.reader.wait_for_scan_after(scans)
    assert laptop.touch(finger) == "verify-match"
    _assert_root(alice.finish())


def sudo_by_password(alice: Terminal) -> str:
    """Returns what sudo showed."""
    alice.start("sudo id -un")
    alice.expect(SUDO_PROMPT)
    return finish_sudo_by_password(alice)


def finish_sudo_by_password(alice: Terminal) -> str:
    alice.type(PASSWORDS["alice"])
    outcome = alice.finish()
    _assert_root(outcome)
    assert PASSWORDS["alice"] not in outcome.output
    assert "Sorry" not in outcome.output
    return outcome.output


def store_token(laptop: Laptop, secret: bytes, finger: str = "index") -> None:
    run_with_touch(laptop, f"fingerkey token store {APP}", secret, finger)


def get_token(laptop: Laptop, finger: str = "index") -> bytes:
    return run_with_touch(laptop, f"fingerkey token get {APP}", finger=finger).stdout


def refusal(result: Result) -> tuple[int, str]:
    """The exit status and the reason of a command that was run with --json."""
    assert result.out, f"The command printed no JSON, and exited with {result.status}:\n{result.err}"
    return result.status, json.loads(result.out.splitlines()[-1])["reason"]


def refused_without_a_scan(laptop: Laptop, command: str, user: str = "alice", stdin: bytes = b"") -> tuple[int, str]:
    scans = laptop.reader.scans
    result = laptop.run(f"{command} --json", user, stdin, check=False)
    assert laptop.reader.scans == scans
    return refusal(result)


def _assert_root(outcome: Outcome) -> None:
    assert (outcome.status, outcome.output.split()[-1]) == (0, "root"), outcome.output


def create_key(laptop: Laptop, options: str = "") -> None:
    run_with_touch(laptop, f"fingerkey key create {APP} {options}")


def sign(laptop: Laptop, challenge: str, options: str = "") -> str:
    return run_with_touch(laptop, f"fingerkey key sign {APP} {options}", challenge.encode()).out.strip()


def check_signature(laptop: Laptop, signature: str, key: str) -> tuple[dict[str, object], dict[str, object]]:
    """The header and the claims, once PyJWT has verified them against a PEM or a JWK."""
    program = f"""import json, jwt
signature, key = {signature!r}, {key!r}
key = jwt.PyJWK.from_json(key).key if key.startswith("{{") else key
print(json.dumps([jwt.get_unverified_header(signature), jwt.decode(signature, key, ["ES256"], audience={APP!r})]))"""
    header, claims = json.loads(laptop.run("python3", stdin=program.encode()).out)
    return header, claims


def run_with_touch(laptop: Laptop, command: str, stdin: bytes = b"", finger: str = "index") -> Result:
    """Runs a command of alice's that needs one touch."""
    scans = laptop.reader.scans
    job = laptop.start(command, "alice", stdin)
    laptop.reader.wait_for_scan_after(scans)
    laptop.touch(finger)
    result = job.wait()
    assert result.status == 0, result.err
    return result


def enable(laptop: Laptop, finger: str = "index") -> None:
    run_with_touch(laptop, "fingerkey enable --yes", PASSWORDS["alice"].encode(), finger)


def status(laptop: Laptop) -> dict[str, Any]:
    answer: dict[str, Any] = json.loads(laptop.run("fingerkey status --json", "alice").out)
    return answer


def doctor_problems(laptop: Laptop, user: str = "alice") -> dict[str, str]:
    """The doctor's problems and warnings by their codes, each as its message followed by its fix."""
    findings = json.loads(laptop.run("fingerkey doctor --json", user, check=False).out)["findings"]
    return {item["code"]: f"{item['message']} {item['fix']}" for item in findings if item["level"] != "ok"}


def set_locked(laptop: Laptop, is_locked: bool) -> None:
    """Tells logind, as GNOME's and KDE's lock screens do."""
    laptop.run("busctl call org.freedesktop.login1 /org/freedesktop/login1/session/auto org.freedesktop.login1.Session"
               f" SetLockedHint b {str(is_locked).lower()}", "alice")


def forget_keyring(laptop: Laptop) -> None:
    """On sid every login by password makes a keyring, and the next first login would need the password for it."""
    laptop.run("rm -rf /home/alice/.local/share/keyrings")


def wake_ups(laptop: Laptop, programs: str) -> int:
    """How often the threads of these running programs have been given a processor. It does not use the bus."""
    total = 0
    for program in programs.split():
        statuses = laptop.peek(f"for pid in $(pgrep --exact {program}); do cat /proc/$pid/task/*/status; done")
        assert statuses, f"{program} is not running."
        total += sum(int(line.split()[1]) for line in statuses.splitlines() if "ctxt_switches:" in line)
    return total
