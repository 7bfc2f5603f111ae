"""The part of `make bench` that times polkit's prompts and lock screens."""

import re
import time
from collections.abc import Callable

from bench_support import Bench, figures
from harness import Laptop, Terminal
from pam_support import PASSWORD, PKEXEC, install
from steps import set_locked, wake_ups

IDLE_SECONDS = 20
FINGER_MODULES = {"fingerkey": "pam_fingerkey.so", "pam_fprintd": "pam_fprintd.so"}


class DesktopTimer(Bench):
    """Times polkit's real helper, the real i3lock, and the two PAM stacks that KDE's locker runs side by side."""

    def __init__(self, laptop: Laptop) -> None:
        super().__init__(laptop)
        # With two administrators, polkit would first ask which of them is there.
        laptop.run("deluser bob sudo")
        install(laptop, "pam-host")
        install(laptop, "polkit-agent")
        laptop.write("/etc/pam.d/kde", "@include common-auth\n")
        laptop.terminal("exec Xvfb :1 -displayfd 1 -noreset -ac", "alice").expect(re.compile(r"(?m)^1\s"))
        self.terminal.run("export DISPLAY=:1")
        self._keyboard = laptop.terminal("DISPLAY=:1 exec xdotool -", "alice")
        self._second_shell = laptop.terminal("exec bash --login", "alice")
        self._second_shell.finish()

    # polkit

    def type_at_text_agent(self, stack: str) -> None:
        self.use_stack(stack)
        start = self.start_command(PKEXEC)
        self._answer(f"text agent {stack}", start, asker=self.terminal, success="root")

    def start_dialog_agent(self) -> Terminal:
        """Starts a stand-in for GNOME's dialog, which serves alice's shell from now on."""
        shell = self.terminal.run("echo $$").output.strip()
        agent = self.laptop.terminal(f"stty -echo; exec polkit-agent gnome-shell {shell}", "alice")
        agent.expect("registered")
        return agent

    def type_at_dialog(self, stack: str, agent: Terminal) -> None:
        self.use_stack(stack)
        start = self.start_command("pkexec --disable-internal-agent id -un")
        self._answer(f"dialog {stack}", start, asker=agent, success="root")

    def cancel_dialog(self, agent: Terminal) -> None:
        self.use_stack("fingerkey")
        self.start_command("pkexec --disable-internal-agent id -un")
        agent.expect("Password: ")
        self.laptop.reader.wait_until_armed()
        start = time.perf_counter()
        agent.type("cancel")
        self.laptop.reader.wait_until_disarmed()
        self.record("free after a cancel", start)
        self.terminal.finish()

    def _answer(self, name: str, start: float, asker: Terminal, success: str) -> None:
        """Records the wait for the question plus the wait after the password."""
        asker.expect("Password: ")
        wait_for_question = time.perf_counter() - start
        time.sleep(0.05)
        typed = time.perf_counter()
        asker.type(PASSWORD)
        self.terminal.expect(success)
        self.record(name, typed - wait_for_question)
        if name.endswith("fingerkey"):
            self.laptop.reader.wait_until_disarmed()
            self.record("free after a password", typed)
        assert self.terminal.finish().status == 0

    # A locker with a PAM stack for the finger

    def start_finger_stack(self, stack: str) -> None:
        self.laptop.write("/etc/pam.d/kde-fingerprint", f"auth required {FINGER_MODULES[stack]}\n")
        self._second_shell.start("pam-host kde-fingerprint alice")
        self.laptop.reader.wait_until_armed()

    def touch_at_finger_stack(self, stack: str) -> None:
        self.start_finger_stack(stack)
        start = self.touch()
        self._second_shell.expect("result: success")
        self.record(f"finger stack {stack}", start)
        self._second_shell.finish()

    def type_beside_finger_stack(self, stack: str) -> None:
        self.use_stack(stack)
        if stack == "fingerkey":
            self.start_finger_stack(stack)
        start = self.start_command("pam-host kde alice")
        self._answer(f"password stack {stack}", start, asker=self.terminal, success="result: success")
        if stack == "fingerkey":
            self._second_shell.finish()

    # i3lock

    def start_i3lock(self, stack: str) -> None:
        """Returns once i3lock has the keyboard. The second shell prints "unlocked" when it has exited."""
        self.use_stack(stack)
        wrapper = "fingerkey lock-screen --" if stack == "fingerkey" else ""
        self.terminal.start(f"{wrapper} i3lock --nofork")
        self._second_shell.run("DISPLAY=:1 xdotool search --sync --onlyvisible --class i3lock")
        self._second_shell.start("pidwait --oldest --exact i3lock; echo unlocked")
        if stack == "fingerkey":
            self.laptop.reader.wait_until_armed()
        time.sleep(0.1)

    def touch_at_i3lock(self, stack: str) -> None:
        self.start_i3lock(stack)
        if stack == "pam_fprintd":
            self._keyboard.type("key Return")
        self._wait_for_unlock(f"i3lock touch {stack}", self.touch())

    def type_at_i3lock(self, stack: str) -> None:
        self.start_i3lock(stack)
        self.laptop.run(f"DISPLAY=:1 xdotool type {PASSWORD}", "alice")
        time.sleep(0.1)
        start = time.perf_counter()
        self._keyboard.type("key Return")
        self._wait_for_unlock(f"i3lock password {stack}", start)

    def _wait_for_unlock(self, name: str, start: float) -> None:
        self._second_shell.expect("unlocked")
        self.record(name, start)
        self._second_shell.finish()
        assert self.terminal.finish().status == 0


def take_turns(rounds: int, other: str, measure: Callable[[str], None]) -> None:
    for _ in range(rounds):
        measure("fingerkey")
        measure(other)


def measure_desktop(laptop: Laptop, rounds: int) -> None:
    timer = DesktopTimer(laptop)
    take_turns(rounds, "pam_unix", timer.type_at_text_agent)
    agent = timer.start_dialog_agent()
    take_turns(rounds, "pam_unix", lambda stack: timer.type_at_dialog(stack, agent))
    for _ in range(rounds):
        timer.cancel_dialog(agent)
    take_turns(rounds, "pam_unix", timer.type_beside_finger_stack)
    take_turns(rounds, "pam_unix", timer.type_at_i3lock)
    take_turns(rounds, "pam_fprintd", timer.touch_at_finger_stack)
    take_turns(rounds, "pam_fprintd", timer.touch_at_i3lock)

    print("\nA password, with the wait for its question")
    timer.compare("  At polkit's text agent", "text agent", "pam_unix")
    timer.compare("  At polkit's dialog", "dialog", "pam_unix")
    timer.compare("  At a locker with two stacks", "password stack", "pam_unix")
    timer.compare("  At i3lock", "i3lock password", "pam_unix")
    print("Touch to unlock")
    timer.compare("  At a locker with two stacks", "finger stack", "pam_fprintd")
    timer.compare("  At i3lock", "i3lock touch", "pam_fprintd")
    print("Until the reader is free")
    print(f"{'  From the Enter of a password':44}{figures(timer.times['free after a password'])}")
    print(f"{'  From the cancelling of a dialog':44}{figures(timer.times['free after a cancel'])}")
    measure_locked_screen(timer)


def measure_locked_screen(timer: DesktopTimer) -> None:
    timer.use_stack("fingerkey")
    set_locked(timer.laptop, True)
    timer.start_finger_stack("fingerkey")
    report_wake_ups(timer.laptop, "a locker's finger stack", "fingerkeyd pam-host")
    set_locked(timer.laptop, False)
    timer.laptop.reader.wait_until_idle()

    timer.terminal.start("fingerkey lock-screen -- i3lock --nofork")
    timer.laptop.reader.wait_until_armed()
    report_wake_ups(timer.laptop, "lock-screen", "fingerkeyd fingerkey lock-hint-guard")


def report_wake_ups(laptop: Laptop, listener: str, programs: str) -> None:
    time.sleep(3)
    before = wake_ups(laptop, programs)
    time.sleep(IDLE_SECONDS)
    print(f"Locked for {IDLE_SECONDS} s, the service and {listener} woke {wake_ups(laptop, programs) - before} times.")
