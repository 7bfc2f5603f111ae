"""Many clients at once, and one user who floods the service."""

import json
import re
import time
import timeit
from collections import Counter
from statistics import median

from pam_support import PASSWORD, install
from steps import APP, get_token, store_token, sudo_by_password, sudo_by_touch
from stress_support import usage

MORE_KIBIBYTES = 12 * 1024
MOST_DESCRIPTORS = 64
MOST_THREADS = 4
FLOODS = [
    "GetStatus 20 unread", "GetStatus 20 read", "Verify 20 read", "GetLog 20 read", "ListCredentials 200 unread",
    "ListCredentials 20 unanswered", "StoreToken 100 large", "Ping 20 unread", "Introspect 20 unread",
]
SIGN = "/run/fingerkey/flooded"


def assert_bounded(now, before):
    assert now.pid == before.pid
    assert now.peak <= before.peak + MORE_KIBIBYTES, now
    assert now.descriptors <= MOST_DESCRIPTORS and now.threads <= MOST_THREADS, now


def password_times(alice, rounds):
    """From the command to its end, through the module's first line and through its second alone."""
    def piped():
        assert alice.run(f"echo {PASSWORD} | sudo -S true").status == 0

    ways = {"sudo": lambda: sudo_by_password(alice), "sudo -S": piped}
    times = {name: timeit.repeat(way, number=1, repeat=rounds) for name, way in ways.items()}
    return ", ".join(f"{name} {median(seconds):.2f} s (at most {max(seconds):.2f})" for name, seconds in times.items())


def test_of_a_hundred_clients_at_once_one_gets_the_touch_and_the_rest_are_told_busy(laptop, alice, report):
    store_token(laptop, b"secret")
    before = usage(laptop)
    scans = laptop.reader.scans
    laptop.configure("timeout = 2min")
    crowd = laptop.terminal(
        f"for _ in {{1..100}}; do fingerkey token get {APP} --json 2>/dev/null </dev/null & done | cat; sleep infinity",
        "alice")

    def answer():
        return json.loads(crowd.expect(re.compile(r'(?m)^\{.*"(reason|secret_base64)".*\n')).splitlines()[-1])

    assert Counter(answer().get("reason") for _ in range(99)) == {"busy": 99}
    assert_bounded(during := usage(laptop), before)
    sudo_by_password(alice)
    laptop.touch()
    assert answer()["secret_base64"] == "c2VjcmV0"
    assert laptop.reader.scans == scans + 1
    report(f"100 clients: {during}")


def test_a_flood_from_another_user_stays_bounded_and_leaves_the_password(laptop, alice, full_length, report):
    install(laptop, "flood")
    store_token(laptop, b"secret")
    rounds = 5 if full_length else 1
    times = password_times(alice, rounds)
    before = usage(laptop)
    report(f"No flood: {times}; {before}")

    for flood in FLOODS if full_length else FLOODS[:1]:
        bob = laptop.terminal(f"flood {flood} {9_000_000 if full_length else 15_000}; sleep infinity", "bob")
        bob.expect("flooding")
        alice.run(f"until [ -e {SIGN} ]; do sleep 0.1; done")
        time.sleep(15 if full_length else 0)  # For the bus's queues to fill.
        times = password_times(alice, rounds)
        assert_bounded(usage(laptop, str(before.pid)), before)
        bob.type("")
        calls = bob.expect(re.compile(r"calls: \d+\s")).split()[-1]

        alice.run(f"while [ -e {SIGN} ]; do sleep 0.1; done")
        assert get_token(laptop) == b"secret"
        sudo_by_touch(laptop, alice)
        assert_bounded(after := usage(laptop), before)
        report(f"{flood}: {calls} calls; {times}; {after}")
