"""Every kind of request on one laptop, with right and wrong fingers, passwords, cancels and kills.

A script is the steps of one request. `scan` waits for the reader to be armed, `choose` leads to the password prompt,
and `wrong` types a wrong password.
"""

import time
from collections import Counter
from random import Random

import pytest
from mix_requests import (
    CreatePasskey, GetToken, GetTokenByPassword, I3lock, Locker, PasskeySignIn, SSHLogin, SSHSignature, StoreToken,
    Sudo, Token, set_up_everything,
)
from pam_support import PASSWORD
from passkey_support import wait_for_device
from passkeys_unit import UNIT
from steps import run_with_touch
from stress_support import allow_restarts, check_database, kill_unit, misses

LAPTOPS = 3
ROUNDS = 250
MISSES_BEFORE_A_PAUSE = 3
USER_SERVICES = "user.slice/user-1000.slice/user@1000.service/app.slice"

# Each script has its weight.
BY_FINGER = {"scan touch": 12, "scan miss scan touch": 1}
GIVEN_UP = {
    "scan cancel": 1, "scan miss scan cancel": 1,
    "kill cancel": 1, "scan kill cancel": 1, "scan miss kill cancel": 1, "scan touch kill cancel": 3,
}
AT_A_PAM_PROMPT = {
    "scan choose password": 2, "scan miss scan choose password": 1,
    "scan choose kill password": 1, "scan choose touch kill password": 1,
}
BEFORE_THE_SCAN = {"choose password": 1, "kill choose password": 1}
KEEPS_LISTENING = {"scan kill scan touch": 2}
IN_THE_DIALOG = {"scan choose password": 0.5}
SUDO = {"scan choose wrong cancel": 0.2, "scan choose password kill": 1}
WITHOUT_A_SCAN = {"choose password": 2, "choose wrong": 1}


def must_release(steps):
    """The password always works. So does the right finger, unless a kill follows it."""
    return "password" in steps or steps[-1] == "touch"


def may_release(steps):
    return "password" in steps or "touch" in steps


class Mix:
    def __init__(self, passkeys, chance):
        self.passkeys = passkeys
        self.laptop = passkeys.laptop
        self.chance = chance
        self.seen = Counter()
        self.tokens = [Token(passkeys, "org.example.Notes"), Token(passkeys, "org.example.Vault", "--lasting")]
        self.creation = CreatePasskey(passkeys)
        self.signature = SSHSignature(passkeys)
        self.login = SSHLogin(passkeys)
        self.sudo = Sudo(passkeys)
        self.by_password = GetTokenByPassword(passkeys, self.tokens[1:], chance)
        usual = BY_FINGER | GIVEN_UP
        self.kinds = [
            # The request, its weight, and its scripts
            (self.sudo, 3, usual | AT_A_PAM_PROMPT | BEFORE_THE_SCAN | SUDO),
            (Locker(passkeys), 3, usual | AT_A_PAM_PROMPT | BEFORE_THE_SCAN | KEEPS_LISTENING),
            (I3lock(passkeys), 1, BY_FINGER | AT_A_PAM_PROMPT | KEEPS_LISTENING),
            (GetToken(passkeys, self.tokens, chance), 1, usual),
            (self.by_password, 0.5, WITHOUT_A_SCAN),
            (StoreToken(passkeys, self.tokens, chance), 1, usual),
            (self.signature, 3, usual | IN_THE_DIALOG),
            (self.login, 1, usual | IN_THE_DIALOG),
            (PasskeySignIn(passkeys, self.creation.created, chance), 3, usual | IN_THE_DIALOG),
            (self.creation, 1, usual | IN_THE_DIALOG),
        ]
        self._possible_misses = 0
        self._scans = 0

    def draw(self):
        """A request, a script and a victim."""
        (request, _, scripts), = self.chance.choices(self.kinds, [weight for _, weight, _ in self.kinds])
        script, = self.chance.choices(list(scripts), scripts.values())
        return request, script, self.chance.choice(request.victims)

    def one_of_each(self):
        """Every kind of request and every victim, for the short form."""
        sudo, locker, i3lock, get, by_password, store, signature, login, sign_in, creation = (
            request for request, _, _ in self.kinds)
        return [
            (sudo, "scan choose kill password", "fprintd"),
            (locker, "scan kill scan touch", "fingerkeyd"),
            (i3lock, "scan miss scan touch", None),
            (store, "scan touch kill cancel", "fingerkeyd"),
            (get, "scan kill cancel", "prompt"),
            (by_password, "choose password", None),
            (login, "scan touch kill cancel", "agent"),
            (signature, "scan miss scan cancel", None),
            (creation, "scan touch kill cancel", UNIT),
            (sign_in, "scan cancel", None),
        ]

    def play(self, request, script, victim=None):
        steps = script.split()
        if "miss" in steps and self._possible_misses == MISSES_BEFORE_A_PAUSE - 1:
            self.play(self.sudo, "scan touch")
        # pytest shows this for a failure, whose round is then the last.
        print(f"{request.name}: {script}" + (f", of {victim}" if "kill" in steps else ""))
        if isinstance(request, (Locker, I3lock)):
            # A killed service counts its scan at full length. After a few kills, it would let the reader cool first.
            self.laptop.peek("rm -f /run/fingerkey/heat")
        self._scans = self.laptop.reader.scans
        request.start()
        for position, step in enumerate(steps):
            self._take(step, request, victim, steps[:position])
        ending = request.finish(may_release(steps))

        assert may_release(steps) or not ending.released, ending.shown
        assert ending.released or not must_release(steps), ending.shown
        if "kill" in steps:
            self._recover(victim)
        self.laptop.reader.wait_until_idle()
        self._count(request, steps, ending)
        if request is self.by_password and "wrong" in steps:
            # After three wrong passwords in a row, the service would make the right one wait.
            self.play(request, "choose password")

    def _take(self, step, request, victim, earlier):
        if step == "scan":
            self.laptop.reader.wait_for_scan_after(self._scans)
            self._scans = self.laptop.reader.scans
        elif step == "touch":
            self.laptop.reader.send("SCAN index", "plain")
        elif step == "miss":
            assert self.laptop.touch("thumb") == "verify-no-match"
            self._possible_misses += 1
        elif step == "choose":
            request.choose_password()
        elif step == "wrong":
            request.type_password("wrong")
        elif step == "password":
            if isinstance(request, I3lock) and "touch" not in earlier:
                assert request.is_locked()
            request.type_password(PASSWORD)
        elif step == "cancel":
            if "kill" in earlier:
                # Without this, the cancel could hide a release that the kill was about to cause.
                misses(self.laptop)
            request.cancel()
        else:
            assert step == "kill"
            # Most of the work follows the step before closely, so short delays are more likely.
            time.sleep(self.chance.random() ** 2 * (0.03 if earlier else 0.1))
            self.seen[f"kills of {victim}"] += self._kill(victim)

    def _kill(self, victim):
        """Returns whether it was running."""
        if victim == "prompt":
            return bool(self.laptop.peek(f"kill -KILL {self.passkeys.prompt.pid} && echo killed"))
        if victim == "agent":
            return kill_unit(self.laptop, "fingerkey-ssh-agent", USER_SERVICES)
        return kill_unit(self.laptop, victim)

    def _recover(self, victim):
        """The prompt is started again by hand. The others have to come back by themselves."""
        if victim == "prompt":
            self.passkeys.prompt = self.passkeys.desktop.start_prompt()
        if victim == UNIT:
            self.laptop.run(f"until systemctl --quiet is-active {UNIT}; do sleep 0.01; done")
        assert misses(self.laptop) <= self._possible_misses
        wait_for_device(self.laptop)

    def _count(self, request, steps, ending):
        self.seen[f"operations: {request.name}"] += 1
        self.seen["wrong fingers"] += "miss" in steps
        self.seen["typed passwords"] += "password" in steps
        self.seen["requests that had to release nothing"] += not may_release(steps)
        if steps[-1] == "touch":
            self._possible_misses = 0

    def check_that_everything_opens(self):
        for token in self.tokens:
            assert run_with_touch(self.laptop, f"fingerkey token get {token.app}").out in token.secrets
        self.play(self.login, "scan touch")
        self.creation.check_what_is_stored()
        self.play(self.sudo, "scan touch")
        self.play(self.sudo, "choose password")


@pytest.mark.parametrize("part", range(LAPTOPS))
def test_only_a_match_or_the_password_releases_and_nothing_is_lost(part, request, chance, full_length, totals):
    if part > 0 and not full_length:
        pytest.skip("needs --stress")
    passkeys = request.getfixturevalue("passkeys")
    set_up_everything(passkeys)
    allow_restarts(passkeys.laptop)
    mix = Mix(passkeys, Random(chance.getrandbits(64) + part))

    for case in [mix.draw() for _ in range(ROUNDS)] if full_length else mix.one_of_each():
        mix.play(*case)
    mix.check_that_everything_opens()
    check_database(passkeys.laptop)
    totals.update(mix.seen)
