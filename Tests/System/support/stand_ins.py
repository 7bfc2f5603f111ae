"""Modules that the layouts name and the laptop lacks, and the directory users that those modules know."""

import subprocess
import tempfile
from functools import cache
from pathlib import Path

from harness import PASSWORDS, Laptop
from layouts.layout import Features

PROGRAMS = Path(__file__).parents[1] / "programs"
DIRECTORY = "/etc/laptop/directory"
DIRECTORY_USERS = {"sss": "carol", "systemd_home": "dave", "krb5": "erin"}
"""The one user of each directory module. None of them is in /etc/passwd, and pam_unix has no hash for them."""
WITHOUT_OPINION = ["cap", "fingwit", "gdm", "kwallet5", "pwquality", "selinux_permit"]
FIRST_UID = 5000
USERS_GID = 100


def password_of(user: str) -> str:
    return PASSWORDS.get(user, f"{user}-password")


def directory_users(features: Features) -> list[str]:
    is_used = {"sss": features.sssd, "systemd_home": features.homed, "krb5": features.krb5}
    return [user for module, user in DIRECTORY_USERS.items() if is_used[module]]


def stand_in_files(laptop: Laptop) -> dict[str, str | bytes]:
    """The modules and the directory's accounts, by their paths on this laptop."""
    modules = Path(laptop.run("echo /usr/lib/*/security").out.strip())
    files: dict[str, str | bytes] = {
        f"{modules.parent}/libnss_systemd.so.2": compile_library("nss_directory.c"),
        f"{modules}/pam_u2f.so": compile_library("pam_second_factor.c"),
    }
    for name in WITHOUT_OPINION:
        files[f"{modules}/pam_{name}.so"] = compile_library("pam_no_opinion.c")
    accounts = ""
    for uid, (name, user) in enumerate(DIRECTORY_USERS.items(), FIRST_UID):
        files[f"{modules}/pam_{name}.so"] = compile_library("pam_directory.c", f'-DNAME="{name}"', "-lpam")
        files[f"{DIRECTORY}/{name}/{user}"] = password_of(user)
        accounts += f"{user}:*:{uid}:{USERS_GID}::/:/bin/bash\n"
    files[f"{DIRECTORY}/passwd"] = accounts
    return files


@cache
def compile_library(source: str, *options: str) -> bytes:
    with tempfile.TemporaryDirectory() as folder:
        library = Path(folder, "library.so")
        subprocess.run(["cc", "-shared", "-fPIC", "-Wall", "-Werror", "-o", library, PROGRAMS / source, *options],
                       check=True)
        return library.read_bytes()
