"""`make bench`: times fingerkey beside pam_fprintd and pam_unix. Usage: bench.py PACKAGE [ROUNDS]"""

import json
import sys
import time
from collections import defaultdict
from contextlib import closing
from pathlib import Path

from bench_desktop import measure_desktop
from bench_lock_screens import measure_lock_screens
from bench_passkeys import measure_passkeys
from bench_ssh import measure_ssh
from bench_support import DEFAULT_ROUNDS, Bench, Samples, SudoTimer, figures
from harness import Laptop, disk
from pam_support import install
from steps import wake_ups


def measure_sign_ins(laptop: Laptop, rounds: int) -> None:
    timer = SudoTimer(laptop)
    for cold in (True, False):
        for _ in range(rounds):
            for stack in ("fingerkey", "pam_fprintd"):
                timer.touch_at_sudo(stack, cold)
    for user in ("alice", "bob"):
        if user == "bob":
            timer.terminal = laptop.login(user)
            laptop.run("systemctl stop fprintd")
        for _ in range(rounds):
            for stack in ("fingerkey", "pam_unix"):
                timer.type_at_sudo(stack, user)
    started_fprintd = laptop.run("pidof fprintd", check=False).status == 0
    timer.terminal = laptop.login()
    timer.type_at_sudo("pam_fprintd", "alice")

    print(f"{'Milliseconds: median, 95th percentile':44}{'fingerkey':>15}  {'the other':>15}")
    timer.compare("Enter to armed reader", "armed", "pam_fprintd")
    timer.compare("The same, when the services must start", "cold", "pam_fprintd")
    timer.compare("Touch to running command", "touch", "pam_fprintd")
    timer.compare("Typed password accepted", "alice", "pam_unix")
    timer.compare("The same, with the wait for the prompt", "alice in all", "pam_unix")
    timer.compare("That, for a user who has not enabled it", "bob in all", "pam_unix")
    print(f"  That user {'STARTED' if started_fprintd else 'did not start'} fprintd.")
    seconds = timer.times["alice in all pam_fprintd"][0]
    print(f"  pam_fprintd took {seconds:.1f} s to accept a typed password (one run).")


def measure_tokens(laptop: Laptop, other: Laptop, rounds: int) -> None:
    """One laptop gets 255 more tokens. They take turns, because the machine varies more than they differ."""
    Bench(other)
    alone: Samples = defaultdict(list)
    among: Samples = defaultdict(list)
    for machine, others in [(other, 0), (laptop, 255)]:
        install(machine, "time-tokens")
        machine.run(machine.from_desktop(f"time-tokens 1 {others}"))
    for _ in range(0, rounds, 5):
        for machine, times in [(other, alone), (laptop, among)]:
            result = machine.run(machine.from_desktop("time-tokens 5 0"))
            for method, seconds in json.loads(result.out).items():
                times[method] += seconds
    print(f"\n{'Tokens of 64 KiB':44}{'alone':>15}  {'among 256':>15}")
    for method, title in [("GetToken", "Touch to token in the app"), ("StoreToken", "Touch to stored"),
                          ("ReplaceToken", "Replace"), ("DeleteToken", "Delete")]:
        print(f"{title:44}{figures(alone[method])}  {figures(among[method])}")
    peak = int(laptop.run("grep VmHWM /proc/$(pidof fingerkeyd)/status").out.split()[1]) / 1024
    print(f"\nThe service's peak resident memory was {peak:.1f} MiB.")


def measure_idleness(laptop: Laptop) -> None:
    laptop.use_readers("plain", idle_exit=True)
    SudoTimer(laptop).touch_at_sudo("fingerkey", cold=True)
    last_use = time.monotonic()
    time.sleep(2)
    before = wake_ups(laptop, "fingerkeyd")
    time.sleep(20)
    print(f"Idle for 20 s, it woke {wake_ups(laptop, 'fingerkeyd') - before} times.")
    for program in ("fingerkeyd", "fprintd"):
        while laptop.run(f"pidof {program}", check=False).status == 0 and time.monotonic() < last_use + 120:
            time.sleep(0.5)
        state = "was still running" if laptop.run(f"pidof {program}", check=False).status == 0 else "had exited"
        print(f"{program} {state} {time.monotonic() - last_use:.0f} s after the last sign-in.")


def measure_freezes(laptop: Laptop) -> None:
    SudoTimer(laptop).touch_at_sudo("fingerkey", cold=False)
    for unit in ("fprintd", "polkit"):
        laptop.run(f"systemctl kill --signal=STOP {unit}")
        longest = 0.0
        for command in ("status", "doctor", "list", "verify", "enroll --yes", "delete --all --yes"):
            start = time.monotonic()
            laptop.run(f"fingerkey {command}", "alice", check=False)
            longest = max(longest, time.monotonic() - start)
        laptop.run(f"systemctl kill --signal=CONT {unit}")
        print(f"With {unit} frozen, the slowest of six commands ended after {longest:.1f} s.")


def main() -> None:
    package = Path(sys.argv[1]).resolve()
    layers = disk(package)
    rounds = int(sys.argv[2]) if len(sys.argv) > 2 else DEFAULT_ROUNDS
    print(f"Measuring {rounds} rounds of each. This takes about 20 minutes, and needs an otherwise idle machine.\n")
    with closing(Laptop(layers)) as laptop:
        measure_sign_ins(laptop, rounds)
        with closing(Laptop(layers)) as other:
            measure_tokens(laptop, other, rounds)
    with closing(Laptop(layers)) as laptop:
        measure_ssh(laptop, rounds)
    measure_passkeys(package, rounds)
    with closing(Laptop(layers)) as laptop:
        measure_desktop(laptop, rounds)
    # A round takes seconds there.
    measure_lock_screens(package, rounds // 2 + 1)
    with closing(Laptop(layers)) as laptop:
        measure_idleness(laptop)
    with closing(Laptop(layers)) as laptop:
        measure_freezes(laptop)


if __name__ == "__main__":
    main()
