"""`make demo`: a narrated tour of the real commands on a throw-away laptop. Usage: demo.py PACKAGE"""

import re
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from harness import PASSWORDS, BootError, Laptop, disk

APP = "org.example.Notes"
PASSWORD_PROMPT = re.compile("[Pp]assword( for alice)?: ")
# The terminal's codes for text styles.
BOLD = 1
YELLOW = 33
CYAN = 36


def styled(text: str, style: int) -> str:
    return f"\x1b[{style}m{text}\x1b[0m" if sys.stdout.isatty() else text


def chapter(title: str) -> None:
    print("\n" + styled(f"# {title}", BOLD), flush=True)


class Tour:
    """Alice at her terminal. It prints her screen, and in brackets what she does."""

    def __init__(self, laptop: Laptop) -> None:
        self._laptop = laptop
        self._terminal = laptop.login()
        self._actions: list[str] = []

    @contextmanager
    def command(self, line: str, shows: str = "", status: int = 0) -> Iterator[None]:
        print(styled(f"$ {line}", CYAN), flush=True)
        self._actions = []
        self._terminal.start(line)
        yield
        outcome = self._terminal.finish()
        if self._actions:
            print(styled(f"  [alice {', then '.join(self._actions)}]", YELLOW))
        for shown in outcome.output.rstrip().split("\n"):
            print("  " + shown.rsplit("\r")[-1])  # A line that was drawn again keeps its last form.
        if outcome.status != status or shows not in outcome.output:
            raise AssertionError(f"Expected status {status} and the text {shows!r}; the status was {outcome.status}.")

    def run(self, line: str, shows: str = "", status: int = 0) -> None:
        with self.command(line, shows, status):
            pass

    def touch(self, finger: str = "index", times: int = 1) -> None:
        self._actions.append(f"touches with her {finger}" + (f" {times} times" if times > 1 else ""))
        for _ in range(times):
            self._laptop.touch(finger)

    def answer(self, question: str | re.Pattern[str], reply: str) -> None:
        self._terminal.expect(question)
        self._terminal.type(reply)

    def type_password(self) -> None:
        self._actions.append("types her password")
        self.answer(PASSWORD_PROMPT, PASSWORDS["alice"])

    def read(self, text: str) -> None:
        self._terminal.expect(text)


def show(laptop: Laptop) -> None:
    tour = Tour(laptop)
    print("This is a throw-away Debian laptop with the real systemd, polkit, sudo and fprintd. Only its reader is")
    print("virtual. fingerkey has just been installed, and alice has signed in.")

    chapter("Find the reader")
    tour.run("fingerkey readers", shows="Virtual device")

    chapter("Let PAM use fingerkey. Installing the package did not")
    with tour.command("sudo fingerkey setup --yes"):
        tour.type_password()

    chapter("Enroll a finger")
    with tour.command("fingerkey enroll right-index"):
        tour.type_password()
        tour.touch(times=5)
        tour.answer("[Y/n] ", "n")

    chapter("Turn sign-in on: the password, then a touch")
    with tour.command("fingerkey enable --yes"):
        tour.type_password()
        tour.touch()

    chapter("sudo by touch")
    with tour.command("sudo whoami", shows="root"):
        tour.touch()

    chapter("sudo by typing, at the same prompt and with no wait")
    with tour.command("sudo whoami", shows="root"):
        tour.type_password()

    chapter("An app stores a token, and gets it back after a touch")
    with tour.command(f"echo session-4f9a | fingerkey token store {APP}"):
        tour.touch()
    with tour.command(f"fingerkey token get {APP}", shows="session-4f9a"):
        tour.touch()

    chapter("Three misses end the scan. The password still works")
    with tour.command("sudo whoami", shows="root"):
        tour.touch("thumb", times=3)
        tour.read("Too many misses")
        tour.type_password()

    chapter("Someone swaps the print for their own, with fprintd's tools and under the same name")
    laptop.enroll(finger="stranger")
    tour.run(f"fingerkey token get {APP}", shows="enrolled fingers changed", status=3)
    with tour.command("sudo whoami", shows="root"):
        tour.read("enrolled fingers changed")
        tour.read("\n")
        tour.type_password()

    print("\nEvery step went as expected. To try it yourself, run `make laptop`.")


def main() -> None:
    try:
        with closing(Laptop(disk(Path(sys.argv[1]).resolve()))) as laptop:
            show(laptop)
    except BootError as error:
        sys.exit(f"The laptop cannot boot here: {error}")
    except AssertionError as error:
        sys.exit(f"\nThe tour went wrong. {error}")


if __name__ == "__main__":
    main()
