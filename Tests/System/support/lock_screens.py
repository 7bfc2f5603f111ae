"""What the tests of `fingerkey lock-screen` share."""

import re
from collections.abc import Callable

from harness import Laptop, Terminal
from real_desktop import wait_until

NOT_LISTENING = "A touch alone does not unlock this screen."


class LockedSession:
    """alice's session, in which a real locker is run. `type_line` types a text and Enter at the locker."""

    def __init__(self, laptop: Laptop, shell: Terminal, locker: str, type_line: Callable[[str], None]) -> None:
        self.laptop = laptop
        self.shell = shell
        self.locker = locker
        self.type_line = type_line
        self._session = shell.run("echo $XDG_SESSION_ID").output.strip()

    @property
    def hint_is_set(self) -> bool:
        return self.laptop.peek(f"loginctl show-session --value -p LockedHint {self._session}").strip() == "yes"

    @property
    def locker_runs(self) -> bool:
        return bool(self.process_ids(self.locker))

    def process_ids(self, name: str) -> list[str]:
        """alice's living processes of this name."""
        return self.laptop.peek(f"pgrep --runstates R,S,D --uid alice --exact {name}").split()

    def lock(self, arguments: str = "") -> None:
        """Starts the wrapper in the foreground of the shell, and returns once it listens."""
        self.shell.start(f"fingerkey lock-screen -- {self.locker} {arguments}")
        self.wait_until_listening()

    def lock_as_job(self, arguments: str = "") -> int:
        """Starts the wrapper in a process group of its own, and returns its id once it listens."""
        command = f"fingerkey lock-screen -- {self.locker} {arguments} >>/tmp/locker.log 2>&1 & echo job=$!"
        job = re.search(r"job=(\d+)", self.shell.run(command).output)
        assert job is not None
        self.wait_until_listening()
        return int(job[1])

    def wait_until_listening(self) -> None:
        self.laptop.reader.wait_until_armed()
        assert self.hint_is_set

    def wait_until_hint_is_set(self) -> None:
        wait_until(lambda: self.hint_is_set, "LockedHint was set")

    def finish(self) -> str:
        """Waits for a wrapper in the foreground to succeed, and returns what it showed."""
        outcome = self.shell.finish()
        assert outcome.status == 0, outcome.output
        assert not self.hint_is_set
        self.wait_until_unlocked()
        return outcome.output

    def wait_until_unlocked(self) -> None:
        """Waits until nothing of the lock is left: no locker, no hint, no scan and no process of ours."""
        wait_until(lambda: not self.locker_runs, f"{self.locker} ended")
        wait_until(lambda: not self.hint_is_set, "LockedHint was cleared")
        self.laptop.reader.wait_until_idle()
        wait_until(lambda: not self.process_ids("'fingerkey-lock|lock-hint-guard'"), "the background tasks ended")
