"""What the tests of the PAM module share."""

import re
from pathlib import Path

from harness import PASSWORDS, Laptop, Terminal

PASSWORD = PASSWORDS["alice"]
PROMPT = "[sudo] password for alice: "
HINT = re.compile("(?i)touch|swipe")
# With this setting, `pam-host polkit-1` scans first and asks for the password afterwards.
FINGER_FIRST = "finger-then-password-services = polkit-1"
# pkexec's built-in agent does not work here, so pkttyagent serves the shell that runs it.
PKEXEC = """bash -c 'read < <(exec pkttyagent --process $$ --notify-fd 3 3>&1 >/dev/tty); """ \
    """pkexec --disable-internal-agent id -un; status=$?; kill $!; exit $status'"""


def install(laptop: Laptop, program: str) -> None:
    """Puts one of programs/ on the laptop's PATH."""
    source = Path(__file__).parents[1] / "programs" / f"{program.replace('-', '_')}.py"
    laptop.write(f"/usr/local/bin/{program}", source.read_bytes(), 0o755)


def unpack(laptop: Laptop, package: str) -> None:
    """Extracts a Debian package on the laptop. Installing it would need a whole desktop."""
    laptop.run(f"set -o pipefail; dpkg-deb --fsys-tarfile /var/cache/laptop/{package}_*.deb"
               " | tar -x -C / --keep-directory-symlink --no-overwrite-dir")


def start_sudo(laptop: Laptop, terminal: Terminal, command: str = "sudo id -un") -> None:
    """Returns once the reader is armed, and the hint and the prompt are on the screen."""
    terminal.start(command)
    terminal.expect(HINT)
    terminal.expect(PROMPT)
    laptop.reader.wait_until_armed()


def opens_by_touch(laptop: Laptop, terminal: Terminal, command: str = "sudo id -un") -> bool:
    terminal.start(command)
    laptop.touch()
    return terminal.finish().status == 0


def miss_three_times(laptop: Laptop) -> None:
    for _ in range(3):
        assert laptop.touch("thumb") == "verify-no-match"
