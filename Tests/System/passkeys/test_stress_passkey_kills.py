"""SIGKILL while a passkey is being created: at each step of writing it, and at random moments."""

import itertools
import os
import time
from collections import Counter

import pytest
from passkey_support import SITE, Client, Status, listed, wait_for_device
from passkeys_unit import UNIT
from stand_ins import compile_library

KILL_AT_WRITE = "[Service]\nEnvironment=LD_PRELOAD=/usr/local/lib/kill_at_write.so\n"
# systemd would stop starting the unit after a few kills.
START_AT_ONCE = "[Unit]\nStartLimitIntervalSec=0\n[Service]\nRestartSec=0\n"
STEPS_LEFT = "/run/fingerkey/steps-left"
VICTIMS = ["fingerkeyd", UNIT, "client"]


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
    laptop.write(f"/run/systemd/system/{UNIT}.service.d/kills.conf", START_AT_ONCE)
    laptop.run("systemctl daemon-reload; systemctl restart fingerkeyd")
    return Rounds(passkeys)


def test_a_kill_during_a_creation_loses_no_passkey(rounds, chance, full_length, report):
    steps = count_steps(rounds)
    for step in range(steps) if full_length else [*chance.sample(range(steps - 1), 3), steps - 1]:
        kill_at_step(rounds, step)
    for victim in VICTIMS * (100 if full_length else 1):
        kill_after_touch(rounds, victim, chance.random() * 0.04)

    report(f"A creation has {steps} steps; " + "; ".join(f"{name}: {count}" for name, count in rounds.seen.items()))
    assert rounds.client.signs_in(rounds.first)
    check = "import sqlite3; print(*sqlite3.connect('/var/lib/fingerkey/state.db').execute('pragma integrity_check'))"
    assert rounds.laptop.run("systemctl stop fingerkeyd; python3", stdin=check.encode()).out == "('ok',)\n"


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
    cgroup = f"user.slice/user-1000.slice/{rounds.client.unit}" if is_client else f"system.slice/{victim}"
    path = f"/sys/fs/cgroup/{cgroup}.service/cgroup.kill"
    with open(rounds.laptop.open_pipe(path, os.O_WRONLY), "wb", buffering=0) as kill:
        rounds.laptop.reader.send("SCAN index", "plain")
        time.sleep(seconds)
        kill.write(b"1")
    rounds.check(f"Killed {victim} {seconds:.4f} s after the touch.", needs_new_client=is_client)
