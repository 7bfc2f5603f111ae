"""The Debian package, from installing to purging."""

import re
import subprocess

import pytest
from pam_support import start_sudo
from steps import APP, finish_sudo_by_password, get_token, store_token, sudo_by_password, sudo_by_touch

PROGRAMS = ["/usr/bin/fingerkey", "/usr/libexec/fingerkeyd", "/usr/libexec/fingerkey-passkeys",
            "/usr/lib/*/security/pam_fingerkey.so"]
PAM_FILES = "cd /etc/pam.d && sha256sum *"
SERVICE_PID = "systemctl show --value -p MainPID fingerkeyd"


@pytest.fixture
def package(product):
    if product.is_dir():
        pytest.skip("needs the .deb, which `make test` builds")
    return product


def test_installing_adds_one_pam_file_and_changes_none(package, bare_laptop):
    before = set(bare_laptop.run(PAM_FILES).out.splitlines())
    bare_laptop.copy_in(package, "/tmp/fingerkey.deb")
    bare_laptop.run("dpkg --install /tmp/fingerkey.deb")
    changed = before ^ set(bare_laptop.run(PAM_FILES).out.splitlines())
    assert [line.split()[1] for line in changed] == ["fingerkey"]
    sudo_by_password(bare_laptop.login())

    assert bare_laptop.run(SERVICE_PID).out == "0\n"
    bare_laptop.run("fingerkey token list", "alice")
    assert bare_laptop.run(SERVICE_PID).out != "0\n"


def test_the_package_and_the_command_have_one_version(package, laptop):
    version = laptop.run("dpkg-query --show --showformat='${Version}' fingerkey").out
    assert version.split("-")[0] in laptop.run("fingerkey --version").out.split()


def test_the_main_and_desktop_packages_install_at_most_30_mib(package):
    desktop = package.with_name(package.name.replace("fingerkey_", "fingerkey-desktop_"))
    kibibytes = [int(subprocess.check_output(["dpkg-deb", "--field", path, "Installed-Size"]))
                 for path in (package, desktop)]
    assert sum(kibibytes) <= 30 * 1024


def test_only_the_desktop_package_needs_gtk(package, laptop):
    depends = "dpkg-query --show --showformat='${Depends}' "
    assert re.search("gtk|adwaita|glib", laptop.run(depends + "fingerkey-desktop").out)
    assert not re.search("gtk|adwaita|glib", laptop.run(depends + "fingerkey").out)


def test_reinstalling_and_upgrading_restart_the_service_and_keep_the_credentials(package, laptop, alice):
    store_token(laptop, b"secret")
    laptop.copy_in(package, "/tmp/same.deb")
    laptop.run("dpkg-deb --raw-extract same.deb tree && sed -i '/^Version:/s/$/.1/' tree/DEBIAN/control"
               " && dpkg-deb -Znone --build tree newer.deb && dpkg --remove fingerkey-passkeys fingerkey-desktop")
    pam_files = laptop.run(PAM_FILES).out
    for deb in ["same.deb", "newer.deb"]:
        before = laptop.run(SERVICE_PID).out
        laptop.run(f"dpkg --unpack {deb}")
        sudo_by_password(alice)
        laptop.run("dpkg --configure fingerkey")
        assert laptop.run(SERVICE_PID).out not in [before, "0\n"]
        assert laptop.run(PAM_FILES).out == pam_files
        sudo_by_password(alice)
        sudo_by_touch(laptop, alice)
        assert get_token(laptop) == b"secret"


def test_a_prompt_survives_the_removal_and_the_credentials_wait_for_a_new_install(package, laptop, alice):
    store_token(laptop, b"secret")
    start_sudo(laptop, alice)
    laptop.run("dpkg --remove fingerkey-passkeys fingerkey-desktop fingerkey")
    laptop.reader.wait_until_idle()
    finish_sudo_by_password(alice)
    assert laptop.run(SERVICE_PID).out == "0\n"

    laptop.copy_in(package, "/tmp/fingerkey.deb")
    laptop.run("dpkg --install /tmp/fingerkey.deb")
    sudo_by_password(alice)
    assert get_token(laptop) == b"secret"
    laptop.run("fingerkey setup --yes")
    sudo_by_touch(laptop, alice)


def test_a_database_from_a_newer_release_is_refused_untouched(laptop, alice):
    def change_version(step):
        laptop.run("systemctl stop fingerkeyd")
        laptop.run("python3", stdin=f"""import sqlite3
database = sqlite3.connect("/var/lib/fingerkey/state.db")
version, = database.execute("PRAGMA user_version").fetchone()
database.execute("PRAGMA user_version = %d" % (version + {step}))
database.close()""".encode())

    store_token(laptop, b"secret")
    change_version(+1)
    state = laptop.run("sha256sum /var/lib/fingerkey/*").out
    scans = laptop.reader.scans
    result = laptop.run(f"fingerkey token get {APP}", "alice", check=False)
    assert (result.status, result.stdout) == (4, b"") and "newer release" in result.err
    sudo_by_password(alice)
    assert laptop.reader.scans == scans
    laptop.run("systemctl stop fingerkeyd")
    assert laptop.run("sha256sum /var/lib/fingerkey/*").out == state

    change_version(-1)
    assert get_token(laptop) == b"secret"


def test_removing_undoes_setup_and_purging_erases_the_state(package, laptop, alice, bare_laptop):
    sudo_by_touch(laptop, alice)
    laptop.run("dpkg --remove fingerkey-passkeys fingerkey-desktop fingerkey")
    assert laptop.read("/etc/pam.d/common-auth") == bare_laptop.read("/etc/pam.d/common-auth")
    assert laptop.run(SERVICE_PID).out == "0\n"
    assert laptop.run("ls /var/lib/fingerkey").out != ""
    sudo_by_password(alice)

    laptop.run("dpkg --purge fingerkey-passkeys fingerkey-desktop fingerkey")
    assert laptop.run(PAM_FILES).out == bare_laptop.run(PAM_FILES).out
    assert laptop.run("find /etc /usr/share /var/lib -name '*fingerkey*'").out == ""
    sudo_by_password(alice)


def test_the_programs_are_hardened_and_need_no_swift_runtime(package, laptop):
    for program in PROGRAMS:
        headers = laptop.run(f"readelf --wide --file-header --program-headers --dynamic {program}").out
        assert re.search(r"Type: +DYN", headers) and "GNU_RELRO" in headers and re.search(r"FLAGS.*NOW", headers)
        assert re.search(r"GNU_STACK.* RW ", headers)
        assert not re.search(r"RUNPATH|RPATH|NEEDED.*(swift|Foundation|dispatch)", headers)


def test_the_service_is_sandboxed(laptop):
    laptop.run("systemctl start fingerkeyd")
    status = laptop.read(f"/proc/{laptop.run(SERVICE_PID).out.strip()}/status").decode()
    assert "NoNewPrivs:\t1" in status and "Seccomp:\t2" in status
    assert laptop.run("systemd-analyze security --threshold=25 fingerkeyd", check=False).status == 0


def test_the_service_cannot_dump_core_even_if_its_unit_allows_it(laptop):
    laptop.write("/etc/systemd/system/fingerkeyd.service.d/core.conf", "[Service]\nLimitCORE=infinity\n")
    laptop.run("systemctl daemon-reload && systemctl start fingerkeyd")
    assert laptop.run("systemctl show --value -p LimitCORE fingerkeyd").out == "infinity\n"
    limits = laptop.read(f"/proc/{laptop.run(SERVICE_PID).out.strip()}/limits").decode()
    assert re.search("Max core file size +0 +0 ", limits)
    assert int(laptop.read(f"/proc/{laptop.run(SERVICE_PID).out.strip()}/coredump_filter"), 16) == 0
