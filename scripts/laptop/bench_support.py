"""What the parts of `make bench` share: a laptop with three PAM stacks, and the printing of figures."""

import statistics
import time
from collections import defaultdict

from harness import PASSWORDS, Laptop, Terminal
from steps import enable

DEFAULT_ROUNDS = 41
COMMON_AUTH = "/etc/pam.d/common-auth"
Samples = dict[str, list[float]]


class Bench:
    """A laptop on which alice has sign-in, bob has only a print, and any of three PAM stacks can be put in place."""

    def __init__(self, laptop: Laptop) -> None:
        self.laptop = laptop
        self.times: Samples = defaultdict(list)
        laptop.run("usermod --append --groups sudo bob")
        self._stacks = {"pam_unix": laptop.read(COMMON_AUTH)}
        laptop.run("DEBIAN_FRONTEND=noninteractive pam-auth-update --enable fprintd")
        self._stacks["pam_fprintd"] = laptop.read(COMMON_AUTH)
        laptop.run("fingerkey setup --yes")
        self._stacks["fingerkey"] = laptop.read(COMMON_AUTH)
        laptop.enroll()
        laptop.enroll("bob", finger="bobs")
        self.terminal: Terminal = laptop.login()
        enable(laptop)

    def use_stack(self, stack: str) -> None:
        self.laptop.write(COMMON_AUTH, self._stacks[stack])

    def start_command(self, command: str) -> float:
        """Types a command in `terminal`, and returns the time of its Enter."""
        self.terminal.send(f"{command} # typed")
        self.terminal.expect("typed")
        time.sleep(0.1)  # Work that is left from the last round must not count for this one.
        start = time.perf_counter()
        self.terminal.send("\r")
        return start

    def touch(self) -> float:
        """Touches the reader once it is armed, and returns the time of the touch."""
        self.laptop.reader.wait_until_armed()
        time.sleep(0.05)  # A person does not touch the reader at once.
        start = time.perf_counter()
        self.laptop.reader.send("SCAN index", "plain")
        return start

    def record(self, name: str, start: float) -> None:
        self.times[name].append(time.perf_counter() - start)

    def compare(self, title: str, name: str, other: str) -> None:
        compare(self.times, title, name, other)


class SudoTimer(Bench):
    """Times the real sudo."""

    def touch_at_sudo(self, stack: str, cold: bool) -> None:
        if cold:
            self.laptop.run("systemctl stop fingerkeyd fprintd; systemctl reset-failed")
        start = self._start_sudo(stack)
        self.laptop.reader.wait_until_armed()
        self.record(f"{'cold' if cold else 'armed'} {stack}", start)
        self._finish(None if cold else f"touch {stack}", self.touch())

    def type_at_sudo(self, stack: str, user: str) -> None:
        start = self._start_sudo(stack)
        self.terminal.expect(f"password for {user}: ")
        to_prompt = time.perf_counter() - start
        time.sleep(0.05)
        start = time.perf_counter()
        self.terminal.type(PASSWORDS[user])
        self._finish(f"{user} {stack}", start)
        self.times[f"{user} in all {stack}"].append(to_prompt + self.times[f"{user} {stack}"][-1])

    def _start_sudo(self, stack: str) -> float:
        self.use_stack(stack)
        return self.start_command("sudo /usr/bin/printf 'ru%sing' nn")

    def _finish(self, name: str | None, start: float) -> None:
        self.terminal.expect("running")
        if name:
            self.record(name, start)
        assert self.terminal.finish().status == 0


def compare(times: Samples, title: str, name: str, other: str) -> None:
    """Prints the samples of `name` under fingerkey beside those under the other module."""
    ours = times[f"{name} fingerkey"]
    theirs = times[f"{name} {other}"]
    if other == "pam_fprintd":
        difference = f"{statistics.median(ours) / statistics.median(theirs):.2f}x"
    else:
        difference = f"{(statistics.median(ours) - statistics.median(theirs)) * 1000:+.1f} ms"
    print(f"{title:44}{figures(ours)}  {figures(theirs)}  {difference} {other}")


def figures(samples: list[float]) -> str:
    """The median and the 95th percentile, in milliseconds."""
    high = statistics.quantiles(samples, n=20, method="inclusive")[-1] if len(samples) > 1 else samples[0]
    return f"{statistics.median(samples) * 1000:7.1f} {high * 1000:7.1f}"
