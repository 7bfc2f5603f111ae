"""`make released-fixtures`: writes the folders of Tests/Released. Usage: make_released_fixtures.py RELEASED_PACKAGE"""

import shutil
import sys
from contextlib import closing
from pathlib import Path

from harness import Laptop, chosen_system, disk
from released_state import FIXTURES_MADE, RELEASED, add_other_pam_users, make_state, pam_files, set_service_date
from saved_files import SavedFiles, read_from_laptop, save
from tpm_support import USE_TPM, start_tpm

STATE_PATHS = [
    "/etc/fingerkey.conf",
    "/etc/machine-id",
    "/var/lib/fingerkey",
    "/var/lib/fprint",
    "/var/lib/tpm/first/tpm2-00.permall",
]


def replace_fixture(name: str, files: SavedFiles) -> Path:
    folder = RELEASED / name
    shutil.rmtree(folder, ignore_errors=True)
    save(files, folder)
    print(f"Wrote {folder}")
    return folder


def save_state(laptop: Laptop, name: str) -> None:
    set_service_date(laptop, FIXTURES_MADE)
    laptop.enroll()
    laptop.login()
    public_key = make_state(laptop)
    laptop.run("systemctl stop fingerkeyd")

    folder = replace_fixture(name, read_from_laptop(laptop, STATE_PATHS))
    (folder / "public-key.pem").write_text(public_key)
    (folder / "password-hash").write_text(laptop.run("getent shadow alice | cut -d: -f2").out)


def save_pam_files(laptop: Laptop) -> None:
    add_other_pam_users(laptop)
    before = pam_files(laptop)
    laptop.run("fingerkey setup --yes")
    after = pam_files(laptop)

    replace_fixture("pam-before-setup", {path: file for path, file in before.items() if after.get(path) != file})
    replace_fixture("pam-after-setup", {path: file for path, file in after.items() if before.get(path) != file})


def main() -> None:
    if chosen_system().release != "12":
        sys.exit("The fixtures must be made on Debian 12, because later releases can read its files.")
    layers = disk(Path(sys.argv[1]).resolve())
    with closing(Laptop(layers)) as laptop:
        save_state(laptop, "state-host-key")
    with closing(Laptop(layers)) as laptop:
        start_tpm(laptop)
        laptop.configure(USE_TPM)
        save_state(laptop, "state-tpm")
    with closing(Laptop(layers)) as laptop:
        save_pam_files(laptop)


if __name__ == "__main__":
    main()
