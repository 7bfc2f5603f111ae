"""The laptop's disk: a Debian image with layers on top, each built once and cached under a hash of its inputs."""

import fcntl
import hashlib
import os
import platform
import re
import shutil
import subprocess
import sys
import time
from collections.abc import Callable, Iterable
from pathlib import Path

from .system import System, parse_system

HERE = Path(__file__).resolve().parent
CACHE = Path(os.environ.get("FINGERKEY_CACHE", "/var/cache/fingerkey"))
UNUSED_LAYER_LIFETIME = 6 * 3600
PATH = "/usr/sbin:/usr/bin:/sbin:/bin"

# Scripts that make a layer. Each finds its input at $1 and the laptop's root at $2.
SET_UP = """
    for name in lid date; do
      cc -shared -fPIC -O2 -Wall -Wextra -Werror -o "$2/usr/local/lib/$name.so" "$1/$name.c"
    done
    cp -r --no-preserve=mode "$1/etc" "$2"
    install "$1/press" "$2/usr/local/bin"
    chroot "$2" sh <"$1/configure.sh"
"""
# The image has both buses, and dbus-broker's package has made it the one that starts.
USE_DBUS_DAEMON = """
    chroot "$2" systemctl --quiet disable dbus-broker.service
    chroot "$2" systemctl --quiet --global disable dbus-broker.service
"""
# The release's code name follows this text.
ADD_PACKAGES = 'sh "$HARNESS/add-packages.sh" "$2" "$(sed "s/#.*//" "$1")" '
SET_UP_DESKTOP = """
    [ ! -d "$1/root" ] || tar -C "$1/root" -c --mode=go-w . |
        tar -C "$2" -x --keep-directory-symlink --no-overwrite-dir --no-same-owner
    chroot "$2" sh <"$1/configure.sh"
"""
INSTALL_PACKAGE = 'cp "$1" "$2/tmp/product.deb"; chroot "$2" dpkg --install /tmp/product.deb >/dev/null'
# Each Debian release has another libcbor. If the laptop lacks the one that the package needs, it gets this machine's.
ADD_LIBCBOR = """
    library=$(dpkg-deb --field "$1" Depends | grep -o 'libcbor[0-9.]*')
    if ! chroot "$2" dpkg-query --status "$library" >/dev/null 2>&1; then
      mkdir -p "$2/tmp/library/DEBIAN"
      dpkg-query --status "$library" | grep -v '^Status:' >"$2/tmp/library/DEBIAN/control"
      dpkg-query --listfiles "$library" | grep '/libcbor.so' | xargs cp --no-dereference --parents -t "$2/tmp/library"
      dpkg-deb --build "$2/tmp/library" >/dev/null
      chroot "$2" dpkg --install /tmp/library.deb >/dev/null
    fi
"""
# Debug builds do not contain the Swift runtime, so it is copied too, and so is this machine's libcbor.
INSTALL_TREE = """
    tar -C "$1" -c . | tar -C "$2" -x --keep-directory-symlink --no-overwrite-dir --no-same-owner
    find "$1" -type f -executable -exec ldd {} + 2>/dev/null | awk '$3 ~ "/swift/|/libcbor" { print $3 }' | sort -u |
        xargs -r cp -t "$2/usr/lib"
    SYSTEMD_LOG_LEVEL=warning chroot "$2" systemd-sysusers
"""


def chosen_system() -> System:
    """The system that `make` was given as SYSTEM."""
    return parse_system(os.environ.get("FINGERKEY_SYSTEM", ""))


def disk(product: Path | None) -> list[Path]:
    """The layers of a laptop, lowest first. `product` is our .deb, or a tree from `make install DESTDIR=`."""
    return _with_product(_configured_debian(chosen_system()), product)


def desktop_disk(
    product: Path | None, system: System, image: Path, graphical_seat: bool = False, additions: Iterable[Path] = ()
) -> list[Path]:
    """The layers of a laptop with a real desktop.

    The folder `image` has the list `packages.txt`, and a folder `setup` with `configure.sh` and the files in `root`.
    With `graphical_seat`, logind has a seat that a display manager accepts, and the X displays :8 and :9 start at boot.
    `additions` are more such folders, which go on top.
    """
    layers = _with_image(_configured_debian(system), system, image, graphical_seat)
    for addition in additions:
        layers = _with_image(layers, system, addition, graphical_seat=False)
    return _with_product(layers, product)


def _with_image(below: list[Path], system: System, image: Path, graphical_seat: bool) -> list[Path]:
    layers = list(below)
    layers.append(_layer(f"{image.name}.packages", layers, image / "packages.txt", ADD_PACKAGES + system.code_name))
    if graphical_seat:
        layers.append(_layer(f"{image.name}.seat", layers, HERE / "graphical-seat", SET_UP_DESKTOP))
    layers.append(_layer(f"{image.name}.setup", layers, image / "setup", SET_UP_DESKTOP))
    return layers


def tools_disk(packages: Path) -> list[Path]:
    """The layers of a Debian with the packages that a file lists, and without the laptop's accounts and reader."""
    system = chosen_system()
    layers = [_debian(system)]
    return [*layers, _layer("tools", layers, packages, ADD_PACKAGES + system.code_name)]


def build_on_sid(archive: Path, build_depends: list[str], work: Path) -> None:
    """Builds the Debian source and binary packages of a source archive, and leaves them in `work`/build."""
    _isolated("unshare", "--net", "sh", HERE / "build-package.sh", _builder(build_depends), archive, work)


def _builder(build_depends: list[str]) -> Path:
    """A Debian sid that has only what a package build may count on."""
    packages = " ".join(sorted(["build-essential", *build_depends]))

    def build(target: Path) -> None:
        print("Building an image of Debian sid with the Build-Depends. This takes a few minutes, once.",
              file=sys.stderr)
        _isolated("sh", HERE / "build-image.sh", target, "sid", packages, "")

    return _cached("builder", [platform.machine().encode(), packages.encode()], build)


def _configured_debian(system: System) -> list[Path]:
    layers = [_debian(system)]
    choose_bus = USE_DBUS_DAEMON if system.bus == "dbus-daemon" else ""
    return [*layers, _layer("setup", layers, HERE / "setup", SET_UP + choose_bus)]


def _with_product(below: list[Path], product: Path | None) -> list[Path]:
    layers = list(below)
    if product is not None:
        layers.append(_layer("product", layers, product, INSTALL_TREE if product.is_dir() else INSTALL_PACKAGE))
        desktop = desktop_package(product)
        if desktop != product and desktop.exists():
            layers.append(_layer("desktop", layers, desktop, INSTALL_PACKAGE))
        passkeys = passkeys_package(product)
        if passkeys != product and passkeys.exists():
            layers.append(_layer("passkeys", layers, passkeys, ADD_LIBCBOR + INSTALL_PACKAGE))
    return layers


def desktop_package(main_package: Path) -> Path:
    """`make deb` writes the desktop's package beside the main one."""
    return main_package.with_name(main_package.name.replace("fingerkey_", "fingerkey-desktop_"))


def passkeys_package(main_package: Path) -> Path:
    """`make deb` writes the passkey device's package beside the main one."""
    return main_package.with_name(main_package.name.replace("fingerkey_", "fingerkey-passkeys_"))


def _debian(system: System) -> Path:
    packages = _package_list("packages.txt")
    downloads = _package_list("downloads.txt")

    def build(target: Path) -> None:
        print(f"Building the test laptop's image of Debian {system.release}. This takes a few minutes, once.",
              file=sys.stderr)
        _isolated("sh", HERE / "build-image.sh", target, system.code_name, packages, downloads)

    inputs = [word.encode() for word in (platform.machine(), packages, downloads)]
    return _cached(system.code_name, inputs, build)


def _package_list(file_name: str) -> str:
    return " ".join(sorted(re.sub("#.*", "", (HERE / file_name).read_text()).split()))


def _layer(name: str, below: list[Path], source: Path, script: str) -> Path:
    """Runs a script on top of the layers below, and returns its changes as a new layer."""

    def build(target: Path) -> None:
        work = target.with_name("work")
        root = target.with_name("root")
        work.mkdir()
        root.mkdir()
        options = f"lowerdir={overlay(below)},upperdir={target},workdir={work}"
        mounts = 'mount -t overlay overlay -o "$3" "$2"; mount -t proc proc "$2/proc"; mount -t tmpfs none "$2/tmp"\n'
        _isolated("sh", "-ec", mounts + script, "sh", source, root, options)

    files = sorted(path for path in source.rglob("*") if path.is_file()) if source.is_dir() else [source]
    inputs = [overlay(below).encode(), script.encode()]
    for path in files:
        inputs += [bytes(path.relative_to(source)), path.read_bytes()]
    return _cached(name, inputs, build)


def overlay(layers: list[Path]) -> str:
    """The layers as overlayfs lists them: highest first."""
    return ":".join(str(layer) for layer in reversed(layers))


def _isolated(*command: str | Path) -> None:
    """Runs a build step whose mounts and processes end with it."""
    unshare = ["unshare", "--mount", "--uts", "--pid", "--fork", "--kill-child", "--mount-proc"]
    environment = {name: value for name, value in os.environ.items() if name.lower().endswith("_proxy")}
    subprocess.run(
        [*unshare, *command],
        check=True,
        stdin=subprocess.DEVNULL,
        stdout=sys.stderr,
        umask=0o022,
        env={**environment, "PATH": PATH, "HARNESS": str(HERE)},
    )


def _cached(name: str, inputs: Iterable[bytes], build: Callable[[Path], None]) -> Path:
    hashes = b"".join(hashlib.sha256(part).digest() for part in inputs)
    key = hashlib.sha256(hashes).hexdigest()[:16]
    entry = CACHE / f"{name}-{key}"
    # Only root may read the cache, because the image has setuid programs and accounts with known passwords.
    CACHE.mkdir(mode=0o700, parents=True, exist_ok=True)
    with open(CACHE / f"{name}.lock", "w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not (entry / "done").exists():
            _remove_unused(name)
            shutil.rmtree(entry, ignore_errors=True)
            (entry / "files").mkdir(parents=True)
            (entry / "files").chmod(0o755)
            build(entry / "files")
        (entry / "done").touch()
    return entry / "files"


def _remove_unused(name: str) -> None:
    for entry in CACHE.glob(f"{name}-*"):
        done = entry / "done"
        if not done.exists() or time.time() - done.stat().st_mtime > UNUSED_LAYER_LIFETIME:
            shutil.rmtree(entry)
