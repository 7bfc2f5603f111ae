"""What must hold on every PAM layout, before setup and after it."""

from collections.abc import Iterator
from contextlib import contextmanager

from harness import Laptop
from layout_laptop import LayoutLaptop
from layout_steps import (Answer, Attempt, clear_failures, enable, failing_second_factor, password_opens_sudo,
                          touch_opens_sudo, touch_service, try_passwords)
from layouts.layout import ETC, PASSWORD_SERVICES, VENDOR, Layout
from stand_ins import directory_users, password_of
from steps import doctor_problems, sudo_by_password

OPENED_WITHOUT_A_QUESTION = Answer(opened=True, questions=0)


def check_passwords(laptop: Laptop, layout: Layout) -> None:
    """In every service the right password opens and a wrong one does not, for local and directory users."""
    users = ["bob", *directory_users(layout.features)]
    right = [(service, user, password_of(user)) for service in PASSWORD_SERVICES for user in users]
    wrong = [(service, user, "wrong") for service, user, _ in right]
    assert _that_open(laptop, right + wrong) == right
    for user in users:
        assert password_opens_sudo(laptop, user), f"sudo refused the password of {user}."
    if layout.features.factor:
        with failing_second_factor(laptop):
            assert _that_open(laptop, right) == [], "A password opened without the second factor."


def check_touches(machine: LayoutLaptop, layout: Layout, at_sudo: bool = True) -> None:
    if at_sudo:
        assert touch_opens_sudo(machine), "A touch did not open sudo."
    for service in layout.finger_only_services:
        assert touch_service(machine.laptop, service) == OPENED_WITHOUT_A_QUESTION, service


def check_touches_are_refused(machine: LayoutLaptop, layout: Layout, despite: str) -> None:
    opened = [service for service in layout.finger_only_services if touch_service(machine.laptop, service).opened]
    if touch_opens_sudo(machine):
        opened.append("sudo")
    assert opened == [], f"A touch opened these despite {despite}."


def check_second_factor_refuses_touches(machine: LayoutLaptop, layout: Layout) -> None:
    with failing_second_factor(machine.laptop):
        check_touches_are_refused(machine, layout, "a failing second factor")


def check_faillock_refuses_touches(machine: LayoutLaptop, layout: Layout, failure_limit: int) -> None:
    laptop = machine.laptop

    def fail(times: int) -> None:
        clear_failures(laptop)
        try_passwords(laptop, [("sshd", "alice", "wrong")] * times, keep_failures=True)

    fail(failure_limit - 1)
    assert touch_opens_sudo(machine), "A touch was refused below pam_faillock's limit."
    fail(failure_limit)
    laptop.run("fingerkey lock", "alice")
    assert not _unlocks(laptop), "The service took the password of an account that pam_faillock has locked."
    clear_failures(laptop)
    assert _unlocks(laptop)
    fail(failure_limit)
    check_touches_are_refused(machine, layout, "pam_faillock's lock")
    clear_failures(laptop)


def check_lock_holds_until_the_password(machine: LayoutLaptop, layout: Layout) -> None:
    laptop = machine.laptop
    laptop.run("fingerkey lock", "alice")
    scans = laptop.reader.scans
    check_touches_are_refused(machine, layout, "`fingerkey lock`")
    assert laptop.reader.scans == scans, "Something scanned after `fingerkey lock`."
    clear_failures(laptop)
    assert machine.alice.run("echo wrong | sudo -S true").status == 1, "A wrong password opened sudo."
    assert "locked-out" in doctor_problems(laptop), "A wrong password lifted the lock."
    clear_failures(laptop)
    sudo_by_password(machine.alice)
    assert touch_opens_sudo(machine), "The right password at sudo did not lift the lock."


def rules_with(laptop: Laptop, module: str) -> list[str]:
    """The rules that name a module, in the files that libpam would read."""
    hidden = f'[ -e {ETC}/"${{file##*/}}" ]'
    files = f'{ETC}/* $(for file in {VENDOR}/*; do {hidden} || echo "$file"; done)'
    return laptop.peek(f"grep -Hs '^[^#]*{module}' {files}").splitlines()


@contextmanager
def set_up_and_undone(machine: LayoutLaptop) -> Iterator[str]:
    """Runs setup and enables alice's finger, and gives what setup said. Afterwards, checks that undo is exact."""
    laptop = machine.laptop
    before = machine.snapshot()
    had_fprintd = rules_with(laptop, "pam_fprintd") != []
    setup = laptop.run("fingerkey setup --yes")
    after = machine.snapshot()
    enable(laptop)
    yield setup.out + setup.err
    assert rules_with(laptop, "pam_fprintd") == []
    problems = doctor_problems(laptop)
    # Where the system's own fingerprint support is off, the lock screens' stacks have no module to replace.
    if "no fingerprint module at all" in problems.get("service-not-set-up", "") and not had_fprintd:
        del problems["service-not-set-up"]
    assert problems == {}
    laptop.run("fingerkey setup --yes")
    assert machine.snapshot() == after, "A second setup changed something."
    laptop.run("fingerkey setup --undo --yes")
    assert machine.snapshot() == before, "Undo did not restore everything."


def refused_setup(machine: LayoutLaptop) -> str:
    """Runs a setup that must fail and change nothing. Returns what it said."""
    before = machine.snapshot()
    result = machine.laptop.run("fingerkey setup --yes", check=False)
    assert result.status == 1, result.out + result.err
    assert machine.snapshot() == before
    return result.out + result.err


def _that_open(laptop: Laptop, attempts: list[tuple[str, str, str]]) -> list[Attempt]:
    return [attempt for attempt, opened in zip(attempts, try_passwords(laptop, attempts)) if opened]


def _unlocks(laptop: Laptop) -> bool:
    return laptop.run("fingerkey unlock", "alice", password_of("alice").encode(), check=False).status == 0
