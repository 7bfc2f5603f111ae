"""The laptop with a kernel of its own, and so with udev, virtual consoles and /dev/tpmrm0."""

from pathlib import Path

from .laptop import PASSWORDS, Laptop
from .machine import Machine
from .reader import Reader
from .virtual_machine import SLOW_TIMEOUT, VirtualMachine

KEY_NAMES = {"-": "minus", "\n": "ret"}


class KernelLaptop(Laptop):
    """It has a laptop's commands, files and default reader. It has no `Terminal`, lid or sleep."""

    def cut_power(self) -> None:
        """Switches off with no shutdown, and boots again. `reader` is a new object."""
        self._virtual_machine.cut_power()
        self.reader = Reader(self._virtual_machine)

    def switch_to(self, console: int) -> None:
        """Presses Alt and a function key, and waits until the kernel shows that console."""
        self._virtual_machine.press("alt", f"f{console}")
        self.wait_until(f"grep -qx tty{console} /sys/class/tty/tty0/active")

    def login_at(self, console: int, user: str) -> None:
        """Types the name and the password at a virtual console's `login`, and waits for the shell."""
        self.switch_to(console)
        self._wait_for_text(console, "login:")
        self._type(user + "\n")
        self._wait_for_text(console, "Password:")
        self._type(PASSWORDS[user] + "\n")
        self._wait_for_text(console, f"{user}@laptop")

    def wait_until(self, condition: str) -> None:
        """Polls a shell condition as root. The pause leaves the one processor to what is waited for."""
        polling = self._virtual_machine.enter("sh", "-c", f"until {condition}; do sleep 1; done")
        _, errors = polling.communicate(timeout=SLOW_TIMEOUT)
        if polling.returncode != 0:
            raise AssertionError(f"The wait for `{condition}` broke off: {errors.decode()}")

    def _wait_for_text(self, console: int, text: str) -> None:
        self.wait_until(f"grep -qs {text} /dev/vcs{console}")

    def _type(self, text: str) -> None:
        for character in text:
            self._virtual_machine.press(KEY_NAMES.get(character, character))

    def _boot(self, layers: list[Path]) -> Machine:
        self._virtual_machine = VirtualMachine(layers)
        return self._virtual_machine

    def _slice(self, user: str) -> str:
        return f"user-{int(self.peek(f'id -u {user}'))}.slice"
