"""Ways to sign in on a laptop with some PAM layout. Each says whether it opened, and assumes neither answer."""

import json
import re
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

from harness import Job, Laptop
from harness.container import TIMEOUT
from harness.terminal import SHELL_PROMPT
from layout_laptop import LayoutLaptop
from pam_support import PROMPT
from stand_ins import USERS_GID, password_of

Attempt = tuple[str, str, str | None]
"""A service, a user and a password. With no password, the question is broken off."""

ASKS_FOR_FINGER = re.compile("(Touch|Swipe|Place) [^\n]*\n")
FPRINTD_WORDING = "the fingerprint reader"
ENDS = SHELL_PROMPT.pattern.decode()
ASKS_OR_ENDS = re.compile(f"{re.escape(PROMPT)}|{ENDS}")
END_OF_INPUT = "\x04"
CLEAR_FAILURES = "find /run/faillock -type f -exec truncate --size=0 {} +"
# polkit lets pam_fprintd scan for a user's program only if it belongs to that user's desktop.
IN_DESKTOP = "XDG_RUNTIME_DIR=/run/user/$UID systemd-run --quiet --user --wait --pipe --collect"
POLL_SECONDS = 0.005


@dataclass(frozen=True)
class Answer:
    opened: bool
    questions: int


def try_passwords(laptop: Laptop, attempts: Sequence[Attempt], keep_failures: bool = False) -> list[bool]:
    """Runs the stacks as root. pam_fprintd would wait for alice's finger, so other users are quicker before setup."""
    return [answer.opened for answer in _answers(_start(laptop, attempts, "root", keep_failures))]


def touch_service(laptop: Laptop, service: str) -> Answer:
    """Runs a stack for alice, touches the reader if it scans, and gives no password."""
    scans = laptop.reader.scans
    # GDM runs its stacks as root, and a screen locker runs them as its user.
    job = _start(laptop, [(service, "alice", None)], "root" if service.startswith("gdm") else "alice", True)
    _touch_if_it_scans(laptop, job, scans)
    return _answers(job)[0]


def touch_opens_sudo(machine: LayoutLaptop, press_enter_first: bool = False) -> bool:
    """alice runs sudo, touches the reader if she is asked to, and gives up at a question for the password."""
    alice = machine.alice
    scans = machine.laptop.reader.scans
    alice.start("sudo id -un")
    if press_enter_first:
        alice.expect(PROMPT)
        alice.type("")
    shown = alice.expect(re.compile(f"{ASKS_FOR_FINGER.pattern}|{ASKS_OR_ENDS.pattern}"))
    if ASKS_FOR_FINGER.search(shown):
        if FPRINTD_WORDING not in shown:
            alice.expect(PROMPT)  # Our module takes the password at the same time.
        machine.laptop.reader.wait_for_scan_after(scans)
        assert machine.laptop.touch() == "verify-match"
        shown = alice.expect(ASKS_OR_ENDS)
    while shown.endswith(PROMPT):
        alice.send(END_OF_INPUT)
        shown = alice.expect(ASKS_OR_ENDS)
    return "root" in shown.split()


def password_opens_sudo(laptop: Laptop, user: str, password: str | None = None) -> bool:
    """Gives the real sudo a password through a pipe: by default the right one."""
    command = f"setpriv --reuid={user} --regid={USERS_GID} --init-groups sudo -S id -un"
    return laptop.run(command, stdin=f"{password or password_of(user)}\n".encode(), check=False).out == "root\n"


def enable(laptop: Laptop) -> None:
    """Turns alice's sign-in on. If that is refused, the test fails at once and with the reason."""
    scans = laptop.reader.scans
    job = laptop.start("fingerkey enable --yes", "alice", password_of("alice").encode())
    _touch_if_it_scans(laptop, job, scans)
    result = job.wait()
    assert result.status == 0, result.err


def clear_failures(laptop: Laptop) -> None:
    laptop.peek(CLEAR_FAILURES)


@contextmanager
def failing_second_factor(laptop: Laptop) -> Iterator[None]:
    laptop.peek("touch /run/deny")
    yield
    laptop.peek(f"rm /run/deny; {CLEAR_FAILURES}")


def _touch_if_it_scans(laptop: Laptop, job: Job, scans: int) -> None:
    """`scans` is the reader's count from before the job was started."""
    deadline = time.monotonic() + TIMEOUT
    while laptop.reader.scans == scans and not job.has_ended and time.monotonic() < deadline:
        time.sleep(POLL_SECONDS)
    if laptop.reader.scans > scans:
        assert laptop.touch() == "verify-match"


def _start(laptop: Laptop, attempts: Sequence[Attempt], user: str, keep_failures: bool) -> Job:
    command = "pam-attempts keep-failures" if keep_failures else "pam-attempts"
    if user != "root":
        command = f"{IN_DESKTOP} {command}"
    return laptop.start(command, user, json.dumps(attempts).encode())


def _answers(job: Job) -> list[Answer]:
    result = job.wait()
    assert result.status == 0, result.err
    return [Answer(*fields) for fields in json.loads(result.out)]
