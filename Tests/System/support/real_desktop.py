"""What the tests with real desktops share: booting an image, an X screen, and pictures of a failure."""

import re
import shlex
import time
from collections.abc import Callable, Iterable
from pathlib import Path

from harness import Job, Laptop, System, desktop_disk
from pam_support import install

IMAGES = Path(__file__).resolve().parents[1] / "desktops/images"
# A desktop without a graphics card is slow. Only a failing test waits this long.
WAIT_SECONDS = 90.0
POLL_SECONDS = 0.1


class DesktopLaptops:
    """The laptops of one test, and the means to take pictures of their screens."""

    def __init__(self, product: Path) -> None:
        self._product = product
        self._laptops: list[Laptop] = []
        self._cameras: dict[str, Callable[[], bytes]] = {}

    @property
    def booted(self) -> list[Laptop]:
        return list(self._laptops)

    def boot(self, image: str, system: System, graphical_seat: bool = False, additions: Iterable[Path] = ()) -> Laptop:
        """Boots the folder `image` of desktops/images, with the images `additions` on top and fingerkey installed."""
        laptop = Laptop(desktop_disk(self._product, system, IMAGES / image, graphical_seat, additions))
        self._laptops.append(laptop)
        return laptop

    def add_camera(self, screen_name: str, take_png: Callable[[], bytes]) -> None:
        self._cameras[screen_name] = take_png

    def save_screenshots(self, folder: Path, test_name: str) -> list[str]:
        """Saves a picture of each screen. Returns a line for each that says where it is, or why there is none."""
        folder.mkdir(parents=True, exist_ok=True)
        lines = []
        for screen_name, take_png in self._cameras.items():
            file = folder / re.sub(r"[^\w.-]+", "-", f"{test_name}-{screen_name}.png")
            try:
                file.write_bytes(take_png())
                lines.append(str(file))
            except AssertionError as error:
                lines.append(f"There is no picture of {screen_name}: {error}")
        return lines

    def close(self) -> None:
        while self._laptops:
            self._laptops.pop().close()


class XScreen:
    """The keyboard, the mouse and the picture of an X server that anyone on the laptop may use."""

    def __init__(self, laptop: Laptop, display: str) -> None:
        self._laptop = laptop
        self._display = display

    def press(self, *keys: str) -> None:
        self.xdotool("key", *keys)

    def type(self, text: str) -> None:
        self.xdotool("type", "--", text)

    def click(self, x: int, y: int) -> None:
        self.xdotool("mousemove", str(x), str(y), "click", "1")

    def xdotool(self, *arguments: str) -> str:
        return self._laptop.run(f"DISPLAY={self._display} xdotool {shlex.join(arguments)}").out

    def png(self) -> bytes:
        return self._laptop.run(f"set -o pipefail; xwd -root -display {self._display} | xwdtopnm | pnmtopng").stdout


def wait_until(condition: Callable[[], object], what: str, seconds: float = WAIT_SECONDS) -> None:
    """Polls until `condition` is true. `what` completes the sentence "Waited in vain until ..."."""
    deadline = time.monotonic() + seconds
    while not condition():
        if time.monotonic() > deadline:
            raise AssertionError(f"Waited in vain until {what}.")
        time.sleep(POLL_SECONDS)


def run_in_session(laptop: Laptop, command: str) -> Job:
    """Starts a shell command as a desktop starts alice's apps: as a service of her user manager."""
    # pkexec refuses a parent that is the manager itself, so the shell has to stay.
    script = shlex.quote(f"{command}; exit")
    as_service = "XDG_RUNTIME_DIR=/run/user/$UID systemd-run --quiet --user --wait --pipe"
    return laptop.start(f"{as_service} sh -c {script}", "alice")


def operate(laptop: Laptop, display: str, program: str, *steps: str) -> str:
    """Takes the steps of programs/screen.py in a program of alice's session."""
    install(laptop, "screen")
    result = run_in_session(laptop, f"DISPLAY={display} screen {shlex.join([program, *steps])}").wait()
    assert result.status == 0, result.err
    return result.out


def password_failures(laptop: Laptop) -> int:
    """How many wrong passwords pam_unix has logged since the boot."""
    return laptop.run("journalctl --sync; journalctl --quiet --output=cat").out.count("authentication failure;")
