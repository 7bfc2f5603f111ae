"""The part of `make bench` that times ssh logins, and tokens and signatures under a slow TPM."""

import statistics
import time

from bench_support import Bench, figures
from harness import Laptop
from pam_support import install
from steps import run_with_touch
from tpm_support import start_tpm

LOGIN = "ssh -o IdentityFile=none {options} localhost printf ru%sing nn"
SIGN = "echo text | ssh-keygen-fingerkey -Y sign -n file -f ~/.ssh/fingerkey/{key}.pub"
SECONDS_TO_REACH_THE_READER = 1.0


class SSHTimer(Bench):
    """alice has the key `work` in fingerkey, and an unlocked P-256 key in ssh-agent. Her own sshd accepts both."""

    def __init__(self, laptop: Laptop) -> None:
        super().__init__(laptop)
        laptop.run("systemctl start ssh")
        run_with_touch(laptop, "fingerkey ssh create work")
        setup = self.terminal.run(
            "ssh-keygen -q -t ecdsa -N '' -f ~/plain && ssh-agent -a ~/agent >/dev/null"
            " && SSH_AUTH_SOCK=~/agent ssh-add ~/plain && fingerkey ssh setup --yes"
            " && (cat ~/plain.pub; fingerkey ssh public work) >>~/.ssh/authorized_keys"
            " && ssh-keyscan localhost >>~/.ssh/known_hosts")
        assert setup.status == 0, setup.output

    def log_in(self) -> None:
        start = self.start_command(LOGIN.format(options="-o IdentityAgent=~/agent"))
        self._finish("running", "ssh-agent", start)
        self.start_command(LOGIN.format(options=""))
        self._finish("running", "login", self.touch())

    def touch_late(self, name: str, command: str, result: str) -> None:
        self.start_command(command)
        self.laptop.reader.wait_until_armed()
        time.sleep(SECONDS_TO_REACH_THE_READER)
        self._finish(result, name, self.touch())

    def _finish(self, result: str, name: str, start: float) -> None:
        self.terminal.expect(result)
        self.record(name, start)
        assert self.terminal.finish().status == 0


def measure_ssh(laptop: Laptop, rounds: int) -> None:
    timer = SSHTimer(laptop)
    for _ in range(rounds):
        timer.log_in()
    ours = timer.times["login"]
    theirs = timer.times["ssh-agent"]
    ratio = statistics.median(ours) / statistics.median(theirs)
    print(f"\n{'SSH':44}{'fingerkey':>15}  {'ssh-agent':>15}")
    print(f"{'Touch to finished login; a whole login':44}{figures(ours)}  {figures(theirs)}  {ratio:.2f}x")
    _measure_slow_tpm(timer, rounds // 4 + 1)


def _measure_slow_tpm(timer: SSHTimer, rounds: int) -> None:
    laptop = timer.laptop
    start_tpm(laptop)
    install(laptop, "slow-tpm")
    laptop.terminal("slow-tpm").expect("listening")

    print(f"\n{'A touch 1 s after the reader is armed':44}{'no TPM':>15}  {'a slow TPM':>15}")
    for name, setting in [("plain", "tpm = off"), ("slow", "tpm = swtpm:path=/run/tpm/slow")]:
        laptop.configure(setting)
        run_with_touch(laptop, f"fingerkey token store {name} --lasting", b"released")
        run_with_touch(laptop, f"fingerkey ssh create {name}")
        assert timer.terminal.run("fingerkey ssh setup --yes").status == 0
        for _ in range(rounds):
            timer.touch_late(f"token {name}", f"fingerkey token get {name}", "released")
            timer.touch_late(f"signature {name}", SIGN.format(key=name), "END SSH SIGNATURE")
    for kind in ("token", "signature"):
        print(f"{'Touch to ' + kind:44}{figures(timer.times[kind + ' plain'])}  {figures(timer.times[kind + ' slow'])}")
