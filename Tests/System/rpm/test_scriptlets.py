"""The RPMs' scripts, run by the real rpm on a Debian laptop. authselect and Fedora's SELinux macros are stand-ins."""

import subprocess
from contextlib import closing
from pathlib import Path

import pytest
from harness import Laptop, chosen_system, desktop_disk, desktop_package, passkeys_package
from passkeys_unit import UNIT, add_silent_uhid, running_pid, unit_property

IMAGE = Path(__file__).parent / "images/selinux"
REPOSITORY = Path(__file__).resolve().parents[3]
PAM_FILES = "cd /etc/pam.d && sha256sum *"
MAIN = "/srv/rpms/fingerkey-[0-9]*.rpm"
PASSKEYS = "/srv/rpms/fingerkey-passkeys-*.rpm"
MODULES = "semodule --store default --list-modules=full"

# Debian's policy store is called "default".
SELINUX_MACROS = """\
%selinux_modules_install(s:) semodule --noreload --store default --priority 200 --install %*
%selinux_modules_uninstall(s:) semodule --noreload --store default --priority 200 --remove %*
%selinux_relabel_pre(s:) echo save labels of %{-s*} >>/srv/calls
%selinux_relabel_post(s:) echo relabel %{-s*} >>/srv/calls
"""

# As on Fedora, the command is in one package and the profiles are in another. Here both are empty.
AUTHSELECT_SPEC = """\
Name: authselect
Version: %{number}
Release: 1
Summary: Stand-in
License: MIT
BuildArch: noarch
%description
%package libs
Summary: Stand-in
%description libs
%preun
echo authselect is removed >>/srv/calls
%files
%files libs
"""

# The .debs' programs replace the build, which would take minutes.
BUILD = """set -e
    cd /srv; mkdir built rpms; export SCRATCH=/srv/built
    for deb in *.deb; do dpkg-deb --extract $deb debs; done
    install -D -t built/release debs/usr/bin/* debs/usr/libexec/*
    cp $(find debs -name pam_fingerkey.so) built/release/libpam_fingerkey.so
    mv built/release/fingerkey-settings built/release/fingerkey-desktop
    touch built/release.stamp built/release-desktop.stamp built/release-passkeys.stamp
    build() { rpmbuild -bb --nodeps -D '_topdir /srv/top' -D '_sourcedir /srv' -D '_binary_payload w0.ufdio' "$@"; }
    build -D 'debug_package %{nil}' fingerkey.spec
    build -D 'number 1' authselect.spec
    build -D 'number 2' authselect.spec
    cp top/RPMS/*/*.rpm rpms"""


@pytest.fixture(scope="module")
def rpms(product, tmp_path_factory):
    """A tar archive of the folder /srv/rpms."""
    if product.is_dir():
        pytest.skip("needs the .deb, which `make test-rpm` builds")
    debian_version = product.name.split("_")[1]
    version = debian_version.split("-")[0]
    archive = tmp_path_factory.mktemp("source") / f"fingerkey-{version}.tar.gz"
    subprocess.run(["make", "dist", f"ARCHIVE={archive}"], cwd=REPOSITORY, env={"PATH": "/usr/bin:/bin"}, check=True)
    debs = [product, desktop_package(product), passkeys_package(product)]
    with closing(Laptop(desktop_disk(None, chosen_system(), IMAGE))) as builder:
        for file in [archive, *debs, REPOSITORY / "packaging/rpm/fingerkey.spec"]:
            builder.copy_in(file, f"/srv/{file.name}")
        builder.write("/etc/rpm/macros.selinux", SELINUX_MACROS)
        builder.write("/srv/authselect.spec", AUTHSELECT_SPEC)
        builder.run(BUILD)
        return builder.run("tar --create --directory /srv rpms").stdout


@pytest.fixture
def laptop(rpms):
    """The RPMs are in /srv/rpms, and version 1 of authselect is installed."""
    with closing(Laptop(desktop_disk(None, chosen_system(), IMAGE))) as booted:
        booted.run("tar --extract --directory /srv", stdin=rpms)
        rpm(booted, "--install /srv/rpms/authselect-*1-1.*")
        yield booted


def rpm(laptop, arguments):
    """Runs a transaction in which no script may fail. Returns the calls that the stand-ins got."""
    laptop.write("/srv/calls", "")
    result = laptop.run(f"rpm --nodeps {arguments}")
    assert "scriptlet failed" not in result.err, result.err
    return laptop.read("/srv/calls").decode().splitlines()


def install_with_stand_in(laptop, status=0):
    rpm(laptop, f"--install {MAIN}")
    laptop.write("/usr/bin/fingerkey", f'#!/bin/sh\necho fingerkey "$@" >>/srv/calls\nexit {status}\n', 0o755)


def select_profile(laptop, answer, status=0):
    script = f'#!/bin/sh\n[ "$*" = "current --raw" ] || exit 64\necho "{answer}"\nexit {status}\n'
    laptop.write("/usr/bin/authselect", script, 0o755)


def upgrade_authselect(laptop):
    calls = rpm(laptop, "--upgrade /srv/rpms/authselect-*2-1.*")
    return [call for call in calls if call.startswith("fingerkey")]


def test_installing_adds_one_pam_file_and_runs_no_setup(laptop):
    select_profile(laptop, "custom/fingerkey")
    # The package does not replace a command that comes earlier on the scripts' PATH.
    laptop.write("/usr/sbin/fingerkey", '#!/bin/sh\necho fingerkey "$@" >>/srv/calls\n', 0o755)
    before = set(laptop.run(PAM_FILES).out.splitlines())
    assert rpm(laptop, f"--install {MAIN}") == []
    assert rpm(laptop, f"--reinstall {MAIN}") == []
    changed = before ^ set(laptop.run(PAM_FILES).out.splitlines())
    assert [line.split()[1] for line in changed] == ["fingerkey"]
    assert upgrade_authselect(laptop) == ["fingerkey setup --yes"]


def test_the_package_brings_the_module_along_but_not_authselect(laptop):
    def query(option):
        return laptop.run(f"rpm --query --package --{option} {MAIN}").out

    assert "authselect" in query("suggests")
    assert "authselect" not in query("requires") + query("recommends")
    assert " if selinux-policy-targeted)" in query("requires")


@pytest.mark.parametrize("answer, status, calls", [
    ("custom/fingerkey", 0, ["fingerkey setup --yes"]),
    ("custom/fingerkey with-faillock with-mkhomedir", 0, ["fingerkey setup --yes"]),
    ("local with-fingerprint", 0, []),
    ("custom/fingerkey-of-my-own", 0, []),
    ("No existing configuration detected.", 2, []),
])
def test_an_upgrade_of_authselect_refreshes_only_our_selected_profile(laptop, answer, status, calls):
    install_with_stand_in(laptop)
    select_profile(laptop, answer, status)
    assert upgrade_authselect(laptop) == calls


def test_removing_authselect_refreshes_nothing(laptop):
    install_with_stand_in(laptop)
    select_profile(laptop, "custom/fingerkey")
    assert rpm(laptop, "--erase authselect authselect-libs") == ["authselect is removed"]


@pytest.mark.parametrize("packages", ["authselect authselect-libs fingerkey", "fingerkey authselect authselect-libs"])
def test_removal_undoes_the_setup_while_authselect_is_still_there(laptop, packages):
    install_with_stand_in(laptop)
    assert rpm(laptop, f"--erase {packages}") == ["fingerkey setup --undo --yes", "authselect is removed"]


def test_a_failing_setup_blocks_neither_an_upgrade_nor_the_removal(laptop):
    install_with_stand_in(laptop, status=1)
    select_profile(laptop, "custom/fingerkey")
    assert upgrade_authselect(laptop) == ["fingerkey setup --yes"]

    laptop.write("/var/lib/fingerkey/state.db", "credentials")
    assert rpm(laptop, "--erase fingerkey") == ["fingerkey setup --undo --yes"]
    laptop.run("! rpm --query fingerkey && test ! -e /usr/libexec/fingerkeyd")
    assert laptop.read("/var/lib/fingerkey/state.db") == b"credentials"


def test_only_the_passkeys_package_needs_libcbor_and_it_brings_the_prompt_along(laptop):
    requires = laptop.run(f"rpm --query --package --requires {PASSKEYS}").out
    assert "libcbor" in requires and "fingerkey-desktop" in requires
    assert "cbor" not in laptop.run(f"rpm --query --package --requires {MAIN}").out


def test_the_passkeys_unit_runs_at_boot_restarts_on_upgrade_and_stops_on_removal(laptop):
    add_silent_uhid(laptop)
    rpm(laptop, f"--install {MAIN} {PASSKEYS}")
    laptop.run(f"systemctl start {UNIT}")
    first_pid = running_pid(laptop)
    rpm(laptop, f"--reinstall {PASSKEYS}")
    assert running_pid(laptop) != first_pid

    laptop.reboot()
    laptop.run("systemctl start multi-user.target")
    running_pid(laptop)
    rpm(laptop, "--erase fingerkey-passkeys")
    assert unit_property(laptop, "MainPID") == "0"


def test_the_selinux_package_adds_and_removes_the_module(laptop):
    relabel = ["save labels of targeted", "relabel targeted"]
    assert rpm(laptop, "--install /srv/rpms/fingerkey-selinux-*.noarch.rpm") == relabel
    assert "200 fingerkey " in laptop.run(MODULES).out
    assert rpm(laptop, "--erase fingerkey-selinux") == relabel
    assert "fingerkey" not in laptop.run(MODULES).out
