"""Sign-ins in a row, through one PAM host and one service that both keep running."""

import json
import re
import time
from pathlib import Path

from pam_support import install
from stress_support import usage

SIGN_INS = 10_000
BATCH = 50
GROWTH = 256
"""KiB that the allocators may take after the warm-up. In a full run, a leak of 32 bytes a sign-in is more."""


def test_sign_ins_in_a_row_need_the_right_finger_and_leak_nothing(laptop, alice, chance, full_length, report, totals):
    count, warm_up = (SIGN_INS, SIGN_INS // 10) if full_length else (200, 100)
    wrong_first = chance.sample(range(count), count // 200)
    plan = ["thumb,index" if number in wrong_first else "index" for number in range(count)]
    install(laptop, "greeter")
    laptop.copy_in(Path(__file__).parents[1] / "programs/pam_host.py", "/usr/local/bin/pam_host.py")
    laptop.write("/etc/pam.d/gdm-fingerprint", "auth required pam_fingerkey.so\n")
    host = laptop.terminal("greeter gdm-fingerprint alice")
    pid = host.expect(re.compile(r"pid: \d+\s")).split()[-1]

    results = []
    samples = []
    started = time.monotonic()
    while len(results) < count:
        host.type(" ".join(plan[len(results):][:BATCH]))
        results += json.loads(host.expect(re.compile(r"results: .*\n")).split("results:")[1])
        if len(results) >= warm_up and len(results) % (warm_up // 2) == 0:
            samples.append({"service": usage(laptop), "host": usage(laptop, pid)})

    successes = [fingers for succeeded, fingers in results if succeeded]
    report(f"{len(successes)} of {count} sign-ins succeeded, in {time.monotonic() - started:.0f} s;"
           f" {sum('thumb' in fingers for _, fingers in results)} had a wrong finger first.")
    report(f"After {warm_up}: {samples[0]}\nAt the end: {samples[-1]}")
    totals["operations: sign-in in one PAM host"] += count
    assert all(fingers[-1:] == ["index"] for fingers in successes)
    assert laptop.reader.statuses.count("verify-match") >= len(successes)
    assert len(successes) >= count * 0.999
    for name, first in samples[0].items():
        later = [sample[name] for sample in samples[1:]]
        assert {sample.pid for sample in later} == {first.pid}, name
        assert later[-1].kibibytes <= first.kibibytes + GROWTH, name
        # A sample can catch the service releasing the reader, so the lower of the last two counts.
        assert min(sample.descriptors for sample in later[-2:]) <= first.descriptors, name
        assert min(sample.threads for sample in later[-2:]) <= first.threads, name
