"""The kinds of request in the stress mix: how alice starts, answers and ends each, and what each should have stored."""

import itertools
import re
from abc import ABC, abstractmethod
from dataclasses import dataclass
from random import Random
from typing import Any

from agent_support import LOGIN, SIGN, SIGNED, add_agent
from desktop_support import GIVE_PASSWORD, press
from harness import Terminal
from pam_support import PASSWORD, install
from passkey_support import SITE, PasskeyDesktop, Status, listed
from passkeys_unit import UNIT
from stand_ins import PROGRAMS
from steps import SUDO_PROMPT, enable, run_with_touch, set_locked

ENDED = re.compile(r"The attempt ended with (\d+)\.")
PASSWORD_PROMPT = "Password for alice: "
CANCEL_FILE = "/tmp/cancel-ctap"
SERVICES = ["fingerkeyd", "fprintd"]


def set_up_everything(passkeys: PasskeyDesktop) -> None:
    """Adds sign-in, the SSH agent and KDE's two PAM stacks to a desktop that has passkeys."""
    laptop = passkeys.laptop
    laptop.run("fingerkey setup --yes")
    enable(laptop)
    add_agent(laptop, passkeys.shell)
    install(laptop, "pam-host")
    laptop.write("/usr/local/bin/attempt", (PROGRAMS / "attempt.sh").read_bytes(), 0o755)
    laptop.write("/etc/pam.d/kde", "@include common-auth\n")
    laptop.write("/etc/pam.d/kde-fingerprint", "auth required pam_fingerkey.so\n")
    # Otherwise Ctrl-C would discard output that has not been read yet.
    passkeys.shell.run("stty noflsh")


@dataclass(frozen=True)
class Ending:
    released: bool
    shown: str


class Request(ABC):
    """One kind of request. An object makes many, one after the other."""

    name: str
    victims: list[str]
    """The programs that take part in it."""

    def __init__(self, passkeys: PasskeyDesktop) -> None:
        self.passkeys = passkeys
        self.laptop = passkeys.laptop

    @abstractmethod
    def start(self) -> None: ...

    @abstractmethod
    def type_password(self, password: str) -> None: ...

    @abstractmethod
    def cancel(self) -> None: ...

    @abstractmethod
    def finish(self, was_approved: bool) -> Ending:
        """Waits for the end. After the right finger or password, a write may be stored although it seemed to fail."""

    def choose_password(self) -> None:
        """Does what has to come before typing the password."""


class TerminalRequest(Request):
    """A command in alice's shell."""

    @property
    def shell(self) -> Terminal:
        return self.passkeys.shell

    def attempt(self, command: str) -> None:
        # A failure shows what the terminal has shown, which should be this attempt alone.
        self.shell.shown = b""
        self.shell.start(f"attempt '{command}'")
        self.shell.expect("The attempt starts.")

    def type_password(self, password: str) -> None:
        self.shell.type(password)

    def cancel(self) -> None:
        self.shell.send("\x03")

    def finish(self, was_approved: bool) -> Ending:
        has_succeeded = self.shell.expect(ENDED).endswith(" 0.")
        self.shell.type("next")
        shown = self.shell.finish().output
        is_shown = self.shows_what_it_asked_for(shown)
        assert is_shown or not has_succeeded, shown
        return Ending(is_shown or has_succeeded, shown)

    @abstractmethod
    def shows_what_it_asked_for(self, shown: str) -> bool: ...


class Sudo(TerminalRequest):
    name = "sudo"
    victims = [*SERVICES, "prompt"]

    def start(self) -> None:
        self.attempt("sudo echo uid=$UID-to-root")

    def choose_password(self) -> None:
        self.shell.expect(SUDO_PROMPT)

    def type_password(self, password: str) -> None:
        self.shell.type(password)
        if password != PASSWORD:
            self.shell.expect("Sorry")
            self.shell.expect(SUDO_PROMPT)

    def shows_what_it_asked_for(self, shown: str) -> bool:
        return "uid=1000-to-root" in shown


class Locker(TerminalRequest):
    """KDE's way: a stack that keeps listening for the finger, and beside it one for the password."""

    name = "lock screen"
    victims = SERVICES
    _has_password = False

    def start(self) -> None:
        set_locked(self.laptop, True)
        self._has_password = False
        self.attempt("pam-host kde-fingerprint alice")

    def type_password(self, password: str) -> None:
        beside = self.laptop.terminal("pam-host kde alice; sleep infinity", "alice")
        beside.expect("Password: ")
        beside.type(password)
        beside.expect("result: success")
        beside.close()
        self._has_password = True
        self.cancel()

    def cancel(self) -> None:
        # This is SIGQUIT. Python would act on SIGINT only after the module had returned.
        self.shell.send("\x1c")

    def finish(self, was_approved: bool) -> Ending:
        ending = super().finish(was_approved)
        set_locked(self.laptop, False)
        return Ending(ending.released or self._has_password, ending.shown)

    def shows_what_it_asked_for(self, shown: str) -> bool:
        return "result: success" in shown


class I3lock(TerminalRequest):
    name = "i3lock"
    victims = SERVICES

    def start(self) -> None:
        self.attempt("fingerkey lock-screen -- i3lock --nofork --no-unlock-indicator")

    def type_password(self, password: str) -> None:
        self.passkeys.desktop.run(f"xdotool type --delay 1 '{password}\r'")

    def is_locked(self) -> bool:
        return bool(self.laptop.peek("pgrep --runstates R,S,D --exact i3lock"))

    def shows_what_it_asked_for(self, shown: str) -> bool:
        return not self.is_locked()


class Token:
    """A stored token, and the secrets that it may hold: more than one after a write that was cut short."""

    def __init__(self, passkeys: PasskeyDesktop, app: str, options: str = "") -> None:
        self.arguments = f"{app} {options}"
        self.app = app
        self.secrets = {"secret-0."}
        run_with_touch(passkeys.laptop, f"fingerkey token store {self.arguments}", b"secret-0.")


class GetToken(TerminalRequest):
    name = "token get"
    victims = [*SERVICES, "prompt"]
    options = ""

    def __init__(self, passkeys: PasskeyDesktop, tokens: list[Token], chance: Random) -> None:
        super().__init__(passkeys)
        self._tokens = tokens
        self._chance = chance

    def start(self) -> None:
        self._token = self._chance.choice(self._tokens)
        self.attempt(f"fingerkey token get {self._token.app} {self.options}")

    def shows_what_it_asked_for(self, shown: str) -> bool:
        secrets = set(re.findall(r"secret-\d+\.", shown))
        assert secrets <= self._token.secrets, shown
        if secrets:
            self._token.secrets = secrets
        return bool(secrets)


class GetTokenByPassword(GetToken):
    options = "--password"

    def choose_password(self) -> None:
        self.shell.expect(PASSWORD_PROMPT)


class StoreToken(TerminalRequest):
    name = "token store"
    victims = [*SERVICES, "prompt"]

    def __init__(self, passkeys: PasskeyDesktop, tokens: list[Token], chance: Random) -> None:
        super().__init__(passkeys)
        self._tokens = tokens
        self._chance = chance
        self._secrets = (f"secret-{number}." for number in itertools.count(1))

    def start(self) -> None:
        self._token = self._chance.choice(self._tokens)
        self._secret = next(self._secrets)
        self.attempt(f"fingerkey token store {self._token.arguments} < <(printf {self._secret})")

    def finish(self, was_approved: bool) -> Ending:
        ending = super().finish(was_approved)
        if ending.released:
            self._token.secrets = {self._secret}
        elif was_approved:
            self._token.secrets.add(self._secret)
        return ending

    def shows_what_it_asked_for(self, shown: str) -> bool:
        return "The attempt ended with 0." in shown


class SSHSignature(TerminalRequest):
    """Each attempt is a shell job of its own, so the approval of the one before must not count for it."""

    name = "SSH signature"
    victims = [*SERVICES, "prompt", "agent", "agent"]

    def start(self) -> None:
        self.attempt(f"env {SIGN}")

    def choose_password(self) -> None:
        self.passkeys.prompt.do(*press("Use Password Instead"))
        self.shell.expect(PASSWORD_PROMPT)

    def shows_what_it_asked_for(self, shown: str) -> bool:
        return SIGNED in shown


class SSHLogin(SSHSignature):
    name = "SSH login"

    def start(self) -> None:
        self.attempt(LOGIN)

    def shows_what_it_asked_for(self, shown: str) -> bool:
        return "bob" in shown.splitlines()


class PasskeyRequest(Request):
    """A ceremony through the device. The client's relying party verifies each response."""

    victims = [*SERVICES, "prompt", UNIT, UNIT]

    def choose_password(self) -> None:
        self.passkeys.prompt.do("see:tries left", *press("Use Password Instead"), "see:Account password")

    def type_password(self, password: str) -> None:
        self.passkeys.prompt.do(*GIVE_PASSWORD)

    def cancel(self) -> None:
        self.laptop.peek(f"touch {CANCEL_FILE}")

    def reply(self) -> tuple[Ending, Any]:
        status, value = self.passkeys.client.reply()
        self.laptop.peek(f"rm -f {CANCEL_FILE}")
        return Ending(status == Status.OK, f"status {status}: {value}"), value


class CreatePasskey(PasskeyRequest):
    name = "passkey creation"

    def __init__(self, passkeys: PasskeyDesktop) -> None:
        super().__init__(passkeys)
        self.created = {SITE: passkeys.client.with_touch("create", SITE)}
        self._cut_short: set[str] = set()
        self._sites = (f"site{number}.example" for number in itertools.count())

    def start(self) -> None:
        self._site = next(self._sites)
        self.passkeys.client.start("create", self._site)

    def finish(self, was_approved: bool) -> Ending:
        ending, passkey = self.reply()
        if ending.released:
            self.created[self._site] = passkey
        elif was_approved:
            self._cut_short.add(self._site)
        return ending

    def check_what_is_stored(self) -> None:
        sites = {site for site, _ in listed(self.laptop)}
        assert sites - self._cut_short == set(self.created)
        for site, passkey in self.created.items():
            assert self.passkeys.client.signs_in(passkey, site), site


class PasskeySignIn(PasskeyRequest):
    name = "passkey sign-in"

    def __init__(self, passkeys: PasskeyDesktop, created: dict[str, Any], chance: Random) -> None:
        super().__init__(passkeys)
        self._created = created
        self._chance = chance

    def start(self) -> None:
        site = self._chance.choice(list(self._created))
        self.passkeys.client.start("sign_in", site, [self._created[site]])

    def finish(self, was_approved: bool) -> Ending:
        ending, _ = self.reply()
        return ending
