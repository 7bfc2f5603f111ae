"""SIGKILL for the service, fprintd or the client, at random points of an operation."""

import itertools
import json
from base64 import b64decode
from collections import Counter

from pam_support import install
from steps import APP, sudo_by_password, sudo_by_touch
from stress_support import allow_restarts, attend, misses

COMMANDS = {
    "store": f"fingerkey token store {APP} --account {{}}",
    "refresh": f"fingerkey token refresh {APP} -- cat /tmp/new",
    "get": f"fingerkey token get {APP}",
    "miss": f"fingerkey token get {APP}",
}
VICTIMS = ["fingerkeyd", "fprintd", "client"]
KILLS = 240


def stored(laptop):
    """The secret and its account, which are in different tables. This is also the next prompt, which has to work."""
    result = attend(laptop, f"fingerkey token get {APP} --json")
    assert result.status == 0, result
    token = json.loads(result.out.splitlines()[-1])
    return b64decode(token["secret_base64"]).decode(), token["account"]


def test_a_kill_damages_no_credential_and_loses_no_miss(laptop, alice, chance, full_length, report, totals):
    install(laptop, "attend")
    allow_restarts(laptop)
    assert attend(laptop, COMMANDS["store"].format("first"), stdin="first").status == 0
    old = ("first", "first")
    seen = Counter()
    wanted = KILLS if full_length else 12
    cases = itertools.cycle(itertools.product(COMMANDS, VICTIMS))

    for number, (operation, victim) in enumerate(itertools.islice(cases, wanted * 3)):
        # Most steps take under a millisecond and follow the touch closely, so short delays are more likely.
        moment = chance.choice(["start", "touch", "touch"])
        kill = f"{victim} {moment} {chance.random() ** 2 * (0.06 if moment == 'start' else 0.03):.5f}"
        secret = chance.randbytes(chance.randint(16, 32 * 1024)).hex()
        new = {"store": (secret, f"account{number}"), "refresh": (secret, old[1])}.get(operation, old)
        if operation == "refresh":
            laptop.write("/tmp/new", secret)
        finger = "thumb" if operation == "miss" else "index"

        result = attend(laptop, COMMANDS[operation].format(new[1]), finger, kill, secret)
        case = f"Round {number}, {operation}, kill {kill}: exit {result.status}, {result.err}"
        counted = misses(laptop)
        saw_a_miss = "did not match" in result.err
        if operation == "miss":
            assert result.status != 0 and not result.out, case
            assert saw_a_miss <= counted <= 1, case
        else:
            assert counted == 0, case
        if operation == "get" and result.status == 0:
            assert result.out == old[0], case
        now = stored(laptop)
        assert now in ([new] if result.status == 0 else [old, new]), case

        totals[f"operations: token {'get' if operation == 'miss' else operation}"] += 1
        totals["operations: token get"] += 1
        if result.killed:
            totals[f"kills of {victim}"] += 1
            seen.update(["kills", victim])
            seen["misses that the caller saw"] += saw_a_miss
            if new != old and result.status != 0:
                seen[f"writes cut short that left the {'new' if now == new else 'old'} token"] += 1
        old = now
        if seen["kills"] == wanted:
            break

    report("; ".join(f"{name}: {count}" for name, count in seen.items()))
    assert seen["kills"] == wanted and all(seen[victim] for victim in VICTIMS)
    sudo_by_password(alice)
    laptop.reader.wait_until_idle()
    sudo_by_touch(laptop, alice)
