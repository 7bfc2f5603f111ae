"""`make laptop`: alice's shell on a throw-away laptop. Usage: shell.py PACKAGE"""

import os
import select
import sys
import termios
import tty
from contextlib import closing, suppress
from pathlib import Path
from threading import Thread

from harness import PASSWORDS, BootError, Laptop, Terminal, disk

WELCOME = f"""\
You are alice, at a throw-away laptop with fingerkey installed. Your password is {PASSWORDS["alice"]}.
`press` holds a finger ready for the next scan or enrollment; `press thumb` holds a different one. Try:

    sudo fingerkey setup
    press; press; fingerkey enroll      one press to enroll, one to turn sign-in on
    press; sudo id
    press thumb; press; sudo id         a miss, then a match

`exit` throws the laptop away.
"""


def serve_presses(laptop: Laptop) -> None:
    # Opened for writing too, so that the pipe never reaches its end between presses.
    with open(laptop.open_pipe("/run/laptop/press", os.O_RDWR)) as presses:
        for line in presses:
            laptop.reader.wait_until_armed(timeout=None)
            # The prompt may be cancelled during the touch.
            with suppress(AssertionError, OSError):
                laptop.reader.finish_enrollment(line.strip())


def connect(terminal: Terminal) -> None:
    """Joins our own terminal to the laptop's until its shell exits."""
    keyboard = sys.stdin.fileno()
    modes = termios.tcgetattr(keyboard)
    termios.tcsetwinsize(terminal.descriptor, termios.tcgetwinsize(keyboard))
    tty.setraw(keyboard)
    destinations = {keyboard: terminal.descriptor, terminal.descriptor: sys.stdout.fileno()}
    try:
        with suppress(OSError):  # A terminal gives this error when its last program has ended.
            while True:
                readable, _, _ = select.select(list(destinations), [], [])
                source = readable[0]
                data = os.read(source, 4096)
                if not os.write(destinations[source], data):
                    break
    finally:
        termios.tcsetattr(keyboard, termios.TCSAFLUSH, modes)


def main() -> None:
    if not sys.stdin.isatty():
        sys.exit("The laptop's shell needs a terminal. Without one, run `make demo`.")
    try:
        laptop = Laptop(disk(Path(sys.argv[1]).resolve()))
    except BootError as error:
        sys.exit(f"The laptop cannot boot here: {error}")
    with closing(laptop):
        laptop.use_readers("chip")
        Thread(target=serve_presses, args=(laptop,), daemon=True).start()
        laptop.write("/etc/motd", WELCOME)
        laptop.run("rm /etc/update-motd.d/*")
        terminal = laptop.start_login()
        terminal.expect("Password: ")
        terminal.type(PASSWORDS["alice"])
        connect(terminal)


if __name__ == "__main__":
    main()
