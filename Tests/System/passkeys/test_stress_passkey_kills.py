"""SIGKILL while a passkey is being created: at each step of writing it, and at random moments."""

import itertools
import time
from collections import Counter

import pytest
from passkey_support import SITE, Client, Status, listed, wait_for_device
from passkeys_unit import UNIT
from stand_ins import compile_library
from stress_support import allow_restarts, check_database, kill_unit

KILL_AT_WRITE = "[Service]\nEnvironment=LD_PRELOAD=/usr/local/lib/kill_at_write.so\n"
STEPS_LEFT = "/run/fingerkey/steps-left"
VICTIMS = ["fingerkeyd", UNIT, "client"]
KILLS_OF_EACH = 40


class Rounds:
    """In each round, a site that has a passkey for ann gets a newer one for her."""

    def __init__(self, passkeys):
        self.laptop = passkeys.laptop
        self.client = passkeys.client
        self.seen = Counter()
        self.first = self.client.with_touch("create", SITE)
        self._sites = (f"site{number}.example" for number in itertools.count())

    def begin(self):
        """Returns with the reader armed for the newer passkey."""
        self.site = next(self._sites)
        self.older = self.client.with_touch("create", self.site)
        self.client.start_scan("create", self.site)

    def check(self, case, needs_new_client=False):
        """Returns whether the client got the newer passkey. If it did not, the site still knows only the older."""
        status, newer = self.client.reply()
        if needs_new_client:
            self.client = Client(self.laptop)
        self.laptop.reader.wait_until_idle()
        self.laptop.run(f"systemctl start {UNIT}")
        wait_for_device(self.laptop)
        count = listed(self.laptop).count((self.site, "ann"))
        assert count in ([2] if status == Status.OK else [1, 2]), case
        assert self.client.signs_in(self.older, self.site), case
        if status == Status.OK:
            assert self.client.signs_in(newer, self.site), case
        self.seen["finished" if status == Status.OK else f"cut short with {count - 1} stored"] += 1
        return status == Status.OK


@pytest.fixture
def rounds(passkeys):
    laptop = passkeys.laptop
    laptop.write("/usr/local/lib/kill_at_write.so", compile_library("kill_at_write.c"))
    laptop.write("/run/systemd/system/fingerkeyd.service.d/kills.conf", KILL_AT_WRITE)
    allow_restarts(laptop)
    laptop.run("systemctl restart fingerkeyd")
    return Rounds(passkeys)


def test_a_kill_during_a_creation_loses_no_passkey(rounds, chance, full_length, report, totals):
    steps = count_steps(rounds)
    for step in range(steps) if full_length else [*chance.sample(range(steps - 1), 3), steps - 1]:
        kill_at_step(rounds, step)
        totals.update(["kills of fingerkeyd", "operations: passkey creation"])
    for victim in VICTIMS * (KILLS_OF_EACH if full_length else 1):
        kill_after_touch(rounds, victim, chance.random() * 0.04)
        totals.update([f"kills of {victim}", "operations: passkey creation"])

    report(f"A creation has {steps} steps; " + "; ".join(f"{name}: {count}" for name, count in rounds.seen.items()))
    assert rounds.client.signs_in(rounds.first)
    check_database(rounds.laptop)


def count_steps(rounds):
    """How often the service writes, syncs or unlinks between the touch and the reply."""
    plenty = 1000
    rounds.begin()
    rounds.laptop.run(f"truncate --size={plenty} {STEPS_LEFT}")
    rounds.laptop.touch()
    rounds.client.result()
    return plenty - int(rounds.laptop.run(f"stat --format=%s {STEPS_LEFT}; rm {STEPS_LEFT}").out)


def kill_at_step(rounds, step):
    rounds.begin()
    rounds.laptop.run(f"truncate --size={step} {STEPS_LEFT}")
    rounds.laptop.touch()
    assert not rounds.check(f"Killed after {step} steps.")


def kill_after_touch(rounds, victim, seconds):
    rounds.begin()
    is_client = victim == "client"
    unit = (rounds.client.unit, "user.slice/user-1000.slice") if is_client else (victim,)
    rounds.laptop.reader.send("SCAN index", "plain")
    time.sleep(seconds)
    assert kill_unit(rounds.laptop, *unit)
    rounds.check(f"Killed {victim} {seconds:.4f} s after the touch.", needs_new_client=is_client)
