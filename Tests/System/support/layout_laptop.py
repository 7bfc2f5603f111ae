"""A booted laptop that takes one PAM layout after another, because a boot for each would cost too much."""

import io
import tarfile
from collections.abc import Mapping
from pathlib import Path

from harness import PASSWORDS, Laptop, System, desktop_disk, disk
from layouts.layout import Layout, Owner
from stand_ins import DIRECTORY_USERS, PROGRAMS, stand_in_files

AUTHSELECT_IMAGE = Path(__file__).parents[1] / "pam/images/authselect"
PAM_PATHS = ("etc/pam.d usr/lib/pam.d usr/share/pam-configs var/lib/pam etc/fingerkey.conf etc/nsswitch.conf"
             " etc/authselect etc/dconf etc/security etc/static nix")
"""What a layout may write, and what undo must restore."""
SAVED_PATHS = f"{PAM_PATHS} var/cache/debconf usr/sbin/pam-auth-update"

PREPARE = f"""set -e; cd /
    mv usr/local/bin/pam_attempts.py usr/local/bin/pam-attempts
    chmod +x usr/local/bin/pam-attempts
    sed -i '/^passwd:/s/:.*/: files systemd/' etc/nsswitch.conf
    mkdir -p run/faillock
    # Each layout tries dozens of passwords, so their hashes are cheap ones.
    printf '%s\\n' {" ".join(map(":".join, PASSWORDS.items()))} | chpasswd --crypt-method SHA256 --sha-rounds 1000
    echo 'Defaults passwd_tries=1' >etc/sudoers.d/layouts
    echo 'bob, {", ".join(DIRECTORY_USERS.values())} ALL=(ALL) ALL' >>etc/sudoers.d/layouts
    tar --ignore-failed-read -cf root/stock.tar {SAVED_PATHS}
"""
RESTORE = f"""set -e; cd /
    systemctl stop fingerkeyd
    systemctl reset-failed
    rm -rf {SAVED_PATHS} var/lib/fingerkey* run/deny run/faillock/*
    tar -xf root/stock.tar
"""
REMOVE_DEBIAN_FILES = """
    find etc/pam.d usr/lib/pam.d ! -type d ! -name fingerkey -delete
    rm -r usr/sbin/pam-auth-update var/lib/pam usr/share/pam-configs
"""
UNPACK = "tar -xf - -C / --no-same-owner"


class LayoutLaptop:
    def __init__(self, layers: list[Path]) -> None:
        self.laptop = Laptop(layers)
        try:
            programs = {f"/usr/local/bin/{name}": (PROGRAMS / name).read_bytes()
                        for name in ("pam_host.py", "pam_attempts.py")}
            self.laptop.run(f"{UNPACK}; {PREPARE}", stdin=_archive(stand_in_files(self.laptop) | programs, {}))
            self.laptop.enroll()
            self.alice = self.laptop.login()
            """The shell of alice, who has enrolled the finger "index". It outlasts the layouts."""
        except BaseException:
            self.laptop.close()
            raise

    def install(self, layout: Layout) -> None:
        """Replaces the last layout, and makes fingerkey forget its setup and who has enabled it."""
        clear = "" if layout.owner is Owner.PAM_AUTH_UPDATE else REMOVE_DEBIAN_FILES
        self.laptop.run(f"{RESTORE}{clear}{UNPACK}; {layout.command}", stdin=_archive(layout.files, layout.links))

    def snapshot(self) -> list[str]:
        """Every name, mode, owner, link and byte that PAM depends on."""
        names = f"find {PAM_PATHS} -printf '%p %y %m %U:%G %l\\n'"
        contents = f"find {PAM_PATHS} -type f -exec sha256sum {{}} +"
        return sorted(self.laptop.peek(f"cd /; {names}; {contents}").splitlines())


class LayoutLaptops:
    """Keeps one laptop booted from test to test. Only the layouts of authselect need another image."""

    def __init__(self, product: Path, system: System) -> None:
        self._product = product
        self._system = system
        self._has_authselect = False
        self.booted: LayoutLaptop | None = None

    def with_layout(self, layout: Layout) -> LayoutLaptop:
        needs_authselect = layout.owner is Owner.AUTHSELECT
        if needs_authselect != self._has_authselect:
            self.close()
        if self.booted is None:
            self._has_authselect = needs_authselect
            self.booted = LayoutLaptop(self._disk())
        self.booted.install(layout)
        return self.booted

    def close(self) -> None:
        if self.booted is not None:
            self.booted.laptop.close()
            self.booted = None

    def _disk(self) -> list[Path]:
        if self._has_authselect:
            return desktop_disk(self._product, self._system, AUTHSELECT_IMAGE)
        return disk(self._product)


def _archive(files: Mapping[str, str | bytes], links: Mapping[str, str]) -> bytes:
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode="w") as archive:
        for path, content in files.items():
            data = content.encode() if isinstance(content, str) else content
            file = tarfile.TarInfo(path.lstrip("/"))
            file.size = len(data)
            archive.addfile(file, io.BytesIO(data))
        for path, target in links.items():
            link = tarfile.TarInfo(path.lstrip("/"))
            link.type = tarfile.SYMTYPE
            link.linkname = target
            archive.addfile(link)
    return buffer.getvalue()
