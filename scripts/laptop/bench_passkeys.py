"""The part of `make bench` that times passkeys, and sudo beside them. Alone: bench_passkeys.py PACKAGE [ROUNDS]"""

import sys
import time
from contextlib import closing
from pathlib import Path
from typing import Any

from bench_support import DEFAULT_ROUNDS, SudoTimer, figures
from harness import Laptop
from passkey_support import SITE, enable_passkeys, listed, passkey_disk
from passkeys_unit import running_pid
from steps import wake_ups
from stress_support import usage

MANY = 1000
MOST_FOR_A_SITE = 100
CROWDED_SITE = "site0.example"


class PasskeyTimer(SudoTimer):
    """Times what a browser does: the touch gives a token, and the token an assertion. The real dialog is shown."""

    def __init__(self, laptop: Laptop) -> None:
        super().__init__(laptop)
        laptop.configure("tpm = off")
        self._client = enable_passkeys(laptop, self.terminal).client
        self._passkeys: dict[str, list[dict[str, Any]]] = {}

    def create(self, site: str, account: str) -> None:
        self._passkeys.setdefault(site, []).append(self._client.with_touch("create", site, account))

    def sign_in(self, site: str) -> None:
        self._client.start_scan("sign_in", site, self._passkeys[site])
        time.sleep(0.3)  # The dialog is drawn before a person touches the reader.
        start = self.touch()
        # The client's clock is this machine's.
        self.times[site].append(self._client.result()[0]["replied_at"] - start)


def measure_passkeys(package: Path, rounds: int) -> None:
    """The two laptops take turns, because the machine varies more than they differ."""
    layers = passkey_disk(package)
    with closing(Laptop(layers)) as first, closing(Laptop(layers)) as second:
        few = PasskeyTimer(first)
        many = PasskeyTimer(second)
        for number in range(MANY - 1):
            many.create(f"site{number // MOST_FOR_A_SITE}.example", f"account{number}")
        many.create(SITE, "ann")
        assert len(listed(second)) == MANY
        _measure_sudo(few, many, rounds)
        few.create(SITE, "ann")
        _measure_sign_ins(few, many, rounds)
        _measure_memory(few, many)


def _measure_sudo(none: PasskeyTimer, many: PasskeyTimer, rounds: int) -> None:
    for cold in (True, False):
        for _ in range(rounds):
            for timer in (none, many):
                timer.touch_at_sudo("fingerkey", cold)
    print(f"\n{'sudo, with passkeys stored':44}{'none':>15}  {MANY:>15,}")
    for title, name in [("Enter to armed reader", "armed"), ("The same, when the services must start", "cold"),
                        ("Touch to running command", "touch")]:
        print(f"{title:44}{figures(none.times[name + ' fingerkey'])}  {figures(many.times[name + ' fingerkey'])}")


def _measure_sign_ins(alone: PasskeyTimer, many: PasskeyTimer, rounds: int) -> None:
    for _ in range(rounds):
        alone.sign_in(SITE)
        many.sign_in(SITE)
        many.sign_in(CROWDED_SITE)
    print(f"\n{'A passkey, without a TPM':44}{'alone':>15}  {f'among {MANY:,}':>15}")
    print(f"{'Touch to the assertion':44}{figures(alone.times[SITE])}  {figures(many.times[SITE])}")
    print(f"{f'The same, with {MOST_FOR_A_SITE} accounts at the site':61}{figures(many.times[CROWDED_SITE])}")


def _measure_memory(alone: PasskeyTimer, many: PasskeyTimer) -> None:
    peaks = [usage(timer.laptop, running_pid(timer.laptop)).peak / 1024 for timer in (alone, many)]
    print(f"{'Peak resident memory of the device, in MiB':44}{peaks[0]:15.1f}  {peaks[1]:15.1f}")
    time.sleep(2)
    # The kernel cuts a program's name to 15 characters.
    before = wake_ups(many.laptop, "fingerkey-passk")
    time.sleep(20)
    print(f"Idle for 20 s, the device woke {wake_ups(many.laptop, 'fingerkey-passk') - before} times.")


if __name__ == "__main__":
    measure_passkeys(Path(sys.argv[1]).resolve(), int(sys.argv[2]) if len(sys.argv) > 2 else DEFAULT_ROUNDS)
