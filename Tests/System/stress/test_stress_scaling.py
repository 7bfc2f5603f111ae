"""The service's memory and time with a usual number of credentials, and with ten times as many."""

import time
from statistics import median

import pytest
from agent_support import SIGN, succeed, with_touches
from mix_requests import set_up_everything
from passkey_support import listed
from steps import run_with_touch
from stress_support import usage

TOKENS, SSH_KEYS, PASSKEYS = 10, 3, 30
TOKEN_BYTES = 4096
ROUNDS = 11
KIBIBYTES_FOR_A_CREDENTIAL = 8
"""What each further credential may add to the peak: its pages in the database's cache, and its entry in a list."""


class Collection:
    """alice's credentials. She starts with the SSH key `work`."""

    def __init__(self, passkeys):
        self.laptop = passkeys.laptop
        self.shell = passkeys.shell
        self.client = passkeys.client
        self.tokens = 0
        self.ssh_keys = 1
        self.passkeys = []

    @property
    def size(self):
        return self.tokens + self.ssh_keys + len(self.passkeys)

    def grow_to(self, factor):
        for number in range(self.tokens, TOKENS * factor):
            self.touch(f"head -c {TOKEN_BYTES} /dev/urandom | fingerkey token store org.example.App{number}")
        for number in range(self.ssh_keys, SSH_KEYS * factor):
            self.touch(f"fingerkey ssh create key{number}")
        for number in range(len(self.passkeys), PASSKEYS * factor):
            self.passkeys.append(self.client.with_touch("create", f"site{number}.example"))
        self.tokens = len(self.laptop.run("fingerkey token list --json", "alice").out.splitlines())
        self.ssh_keys = len(self.laptop.run("fingerkey ssh list --json", "alice").out.splitlines())
        stored = [self.tokens, self.ssh_keys, len(listed(self.laptop))]
        assert stored == [TOKENS * factor, SSH_KEYS * factor, PASSKEYS * factor]

    def touch(self, command):
        with_touches(self.laptop, self.shell, command)

    def measure(self):
        """The peak KiB of a service that has done each operation, and the milliseconds that each took."""
        operations = {
            "sudo": lambda: self.touch("sudo true"),
            "token get": lambda: self.touch("fingerkey token get org.example.App0 >/dev/null"),
            "SSH signature": lambda: self.touch(SIGN),
            "passkey sign-in": lambda: self.client.signs_in(self.passkeys[0], "site0.example"),
            "token list": lambda: succeed(self.shell, "fingerkey token list >/dev/null"),
            "ssh list": lambda: succeed(self.shell, "fingerkey ssh list >/dev/null"),
            "passkey list": lambda: succeed(self.shell, "fingerkey passkey list >/dev/null"),
        }
        self.laptop.run("systemctl restart fingerkeyd")
        run_with_touch(self.laptop, "fingerkey token get org.example.App0")
        pid = usage(self.laptop).pid
        times = {name: self._time(operation) for name, operation in operations.items()}
        after = usage(self.laptop)
        assert after.pid == pid
        return after.peak, times

    def _time(self, operation):
        """The median from start to end, and the mean of the service's processor time, which load changes far less."""
        seconds = []
        before = self._processor_microseconds()
        for _ in range(ROUNDS):
            start = time.perf_counter()
            operation()
            seconds.append(time.perf_counter() - start)
        return median(seconds) * 1000, (self._processor_microseconds() - before) / ROUNDS / 1000

    def _processor_microseconds(self):
        line = self.laptop.peek("grep usage_usec /sys/fs/cgroup/system.slice/fingerkeyd.service/cpu.stat")
        return int(line.split()[1])


def test_memory_grows_no_faster_than_the_credentials(request, full_length, report, totals):
    if not full_length:
        pytest.skip("needs --stress")
    passkeys = request.getfixturevalue("passkeys")
    set_up_everything(passkeys)
    collection = Collection(passkeys)
    collection.grow_to(1)
    usual_size = collection.size
    usual_peak, usual_times = collection.measure()
    collection.grow_to(10)
    peak, times = collection.measure()

    report(f"With {TOKENS} tokens, {SSH_KEYS} SSH keys and {PASSKEYS} passkeys, and then with ten times as many:")
    report(f"  The service's peak: {usual_peak} KiB, then {peak} KiB")
    for name, (whole, service) in times.items():
        usual_whole, usual_service = usual_times[name]
        report(f"  {name}: {usual_whole:.0f} ms, then {whole:.0f} ms;"
               f" the service's processor time {usual_service:.1f} ms, then {service:.1f} ms")
    totals["operations: scaling"] += collection.size + 2 * ROUNDS * len(times)
    assert peak <= usual_peak + KIBIBYTES_FOR_A_CREDENTIAL * (collection.size - usual_size)
