"""The passkey device on a real kernel, and the steps that a user takes with it through libfido2's own tools."""

import os
import re
from base64 import b64encode
from dataclasses import dataclass
from pathlib import Path

from cli_steps import objects
from desktop_support import ENVIRONMENT
from harness import KernelLaptop, Result

IMAGE = Path(__file__).parents[1] / "kernel/images/kernel"
FINGERS = {"alice": "index", "bob": "thumb"}
CONSOLES = {"alice": 1, "bob": 2}
FIND_DEVICES = "grep -lsx HID_PHYS=fingerkey-passkeys /sys/class/hidraw/*/device/uevent"


@dataclass(frozen=True)
class Device:
    node: str
    serial: str
    """The kernel's name for it. Unlike the node's, it is not used again until the next boot."""


@dataclass(frozen=True)
class Passkey:
    site: str
    id: str
    public_key: str


def start_prompt(laptop: KernelLaptop, user: str) -> None:
    """Starts the real fingerkey-prompt on an X display of the user's own, and waits until it is on the system bus."""
    display = CONSOLES[user]
    laptop.start(f"exec Xvfb :{display} -screen 0 800x600x24 -noreset", user)
    laptop.wait_until(f"test -S /tmp/.X11-unix/X{display}")
    prompt = laptop.start(f"{ENVIRONMENT}; DISPLAY=:{display} GTK_A11Y=none exec fingerkey-prompt", user)
    laptop.wait_until(f"busctl list --unique | grep -q {prompt.unit}.service")


def sit_down(laptop: KernelLaptop, user: str) -> None:
    laptop.login_at(CONSOLES[user], user)
    start_prompt(laptop, user)


def devices(laptop: KernelLaptop) -> list[Device]:
    listing = laptop.peek(f"{FIND_DEVICES} | sed s,/device/uevent,, | xargs -r realpath")
    return [Device(f"/dev/{path.name}", path.parents[1].name) for path in map(Path, listing.split())]


def wait_for_device(laptop: KernelLaptop, user: str) -> Device:
    """Waits until udev has given the user access."""
    laptop.wait_until(f"getfacl /dev/hidraw* 2>/dev/null | grep -q user:{user}:rw")
    device, = devices(laptop)
    return device


def users_in_acl(laptop: KernelLaptop, device: Device) -> list[str]:
    return re.findall(r"(?m)^user:(\w+):", laptop.peek(f"getfacl {device.node}"))


def open_error(laptop: KernelLaptop, path: str, user: str, before: str = "true") -> str | None:
    """Why a shell of the user's cannot open a file for reading and writing, after the command `before`."""
    result = laptop.run(f"test -c {path} && ({before} && exec 3<>{path})", user, check=False)
    return None if result.status == 0 else result.err.rpartition(": ")[2].strip()


def listed(laptop: KernelLaptop, user: str) -> dict[str, str]:
    """The protection of each of the user's passkeys, by site."""
    passkeys = objects(laptop.run("fingerkey passkey list --json", user).out)
    return {passkey["site"]: passkey["protection"] for passkey in passkeys}


def with_one_touch(laptop: KernelLaptop, user: str, command: str, stdin: bytes = b"", check: bool = True) -> Result:
    # A service that has just started waits only 2 s for the prompt, which an emulated processor may not manage.
    laptop.run("fingerkey passkey list", user)
    scans = laptop.reader.scans
    job = laptop.start(command, user, stdin)
    laptop.reader.wait_for_scan_after(scans)
    assert laptop.touch(FINGERS[user]) == "verify-match"
    result = job.wait()
    assert laptop.reader.scans == scans + 1
    assert result.status == 0 or not check, result.err
    return result


def create_passkey(laptop: KernelLaptop, user: str, device: Device, site: str) -> Passkey:
    """Makes a discoverable passkey, and verifies its attestation."""
    request = _lines(_random_text(), site, user, _random_text())
    credential = with_one_touch(laptop, user, f"fido2-cred -M -r {device.node}", request).stdout
    identifier, _, public_key = laptop.run("fido2-cred -V -v", user, credential).out.partition("\n")
    return Passkey(site, identifier, public_key)


def sign_in_request(passkey: Passkey) -> bytes:
    """The input of `fido2-assert -G`, with a new challenge."""
    return _lines(_random_text(), passkey.site, passkey.id)


def sign_in(laptop: KernelLaptop, user: str, device: Device, passkey: Passkey) -> None:
    """Fails unless the passkey's public key verifies the signature, with the user present and verified."""
    assertion = with_one_touch(laptop, user, f"fido2-assert -G {device.node}", sign_in_request(passkey)).stdout
    laptop.run(f"fido2-assert -V -p -v <(echo '{passkey.public_key}') es256", user, assertion)


def _random_text() -> str:
    return b64encode(os.urandom(32)).decode()


def _lines(*lines: str) -> bytes:
    return "".join(line + "\n" for line in lines).encode()
