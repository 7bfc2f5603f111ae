"""What a distribution gets: the source archive, `make install`, and the recipes for Debian, RPM and Arch."""

import re
import shutil
import subprocess
from pathlib import Path

import pytest

REPOSITORY = Path(__file__).resolve().parents[3]
PACKAGES = ["fingerkey", "fingerkey-desktop", "fingerkey-passkeys"]
# Where distributions differ on purpose.
SAME_PLACE = {
    r"^/(usr/)?lib[^/]*(/[^/]+)?/security/": "PAMDIR/",
    r"^/usr/lib(exec)?/(?=fingerkeyd|fingerkey-ssh-agent|fingerkey-passkeys)": "LIBEXECDIR/",
    r"^/lib/": "/usr/lib/", "zsh/vendor-completions": "zsh/site-functions", r"\.gz$": "",
}
# Debian makes the link in multi-user.target.wants at installation.
DISTRIBUTION_FILES = re.compile(r"/(copyright|changelog.Debian.gz|LICENSE)$|/lintian/|/\.build-id/|\.target\.wants/")


def run(*command, cwd=None):
    # The outer make's variables would send the inner one to the outer build.
    environment = {"PATH": "/usr/bin:/bin:/usr/sbin:/sbin", "LC_ALL": "C.UTF-8"}
    result = subprocess.run(command, cwd=cwd, env=environment, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


def files_in(tree):
    return {f"/{path.relative_to(tree)}" for path in tree.rglob("*") if not path.is_dir()}


def comparable(paths):
    paths = {path for path in paths if not DISTRIBUTION_FILES.search(path)}
    for pattern, place in SAME_PLACE.items():
        paths = {re.sub(pattern, place, path) for path in paths}
    return paths


@pytest.fixture(scope="module")
def debs(product):
    if product.is_dir():
        pytest.skip("needs the .deb, which `make test` builds")
    return {name: product.with_name(product.name.replace("fingerkey", name)) for name in PACKAGES}


@pytest.fixture(scope="module")
def version(debs):
    return run("dpkg-deb", "--field", debs["fingerkey"], "Version").split("-")[0]


@pytest.fixture(scope="module")
def unpacked(debs, tmp_path_factory):
    folder = tmp_path_factory.mktemp("debs")
    for name, deb in debs.items():
        run("dpkg-deb", "--extract", deb, folder / name)
    return folder


@pytest.fixture
def source(version, unpacked, tmp_path):
    """The unpacked source archive. The .debs' programs replace its build, which would take minutes."""
    run("make", "dist", f"ARCHIVE={tmp_path}/source.tar.gz", cwd=REPOSITORY)
    run("tar", "--extract", "--file", "source.tar.gz", cwd=tmp_path)
    tree = tmp_path / f"fingerkey-{version}"
    built = tree / ".build/release"
    built.mkdir(parents=True)
    for program in [*unpacked.glob("*/usr/bin/*"), *unpacked.glob("*/usr/libexec/*")]:
        shutil.copy(program, built)
    shutil.copy(built / "fingerkey-settings", built / "fingerkey-desktop")
    shutil.copy(next(unpacked.rglob("pam_fingerkey.so")), built / "libpam_fingerkey.so")
    run("touch", "release.stamp", "release-desktop.stamp", "release-passkeys.stamp", cwd=built.parent)
    return tree


@pytest.fixture
def make(tmp_path):
    """Runs make with a Swift that builds empty files. Returns the arguments that Swift got for each product."""
    swift = tmp_path / "swift"
    swift.write_text(f"""#!/bin/sh
        echo "$* " >>{tmp_path}/calls
        mkdir -p {tmp_path}/build/release && cd {tmp_path}/build/release
        touch fingerkey fingerkeyd libpam_fingerkey.so fingerkey-desktop fingerkey-passkeys""")
    swift.chmod(0o755)

    def run_make(*arguments, environment=(), products=5):
        places = [f"SWIFT={swift}", f"SCRATCH={tmp_path}/build", f"DESTDIR={tmp_path}/root"]
        run("env", *environment, "make", *places, *arguments, cwd=REPOSITORY)
        calls = (tmp_path / "calls").read_text().splitlines()
        assert len(calls) == products
        return calls

    return run_make


def test_a_packagers_flags_reach_swift(make):
    flags = ["CPPFLAGS=-DFROM_CPP", "CFLAGS=-I /opt/include -ffile-prefix-map=/src=.", "LDFLAGS=-Wl,-O1 -L/opt/lib",
             "SWIFTFLAGS=--jobs 1"]
    for call in make(environment=flags):
        assert " -Xcc -DFROM_CPP -Xcc -I/opt/include " in call
        assert " -Xswiftc -file-prefix-map -Xswiftc /src=. " in call
        assert " -Xswiftc -Xclang-linker -Xswiftc -Wl,-O1 -Xswiftc -Xclang-linker -Xswiftc -L/opt/lib " in call
        assert " --jobs 1 " in call


def test_flags_that_swift_cannot_use_are_left_out(make):
    flags = ["CPPFLAGS=-D_FORTIFY_SOURCE=2 -Wp,-D_FORTIFY_SOURCE=3", "CFLAGS=-ffat-lto-objects", "LDFLAGS=-specs=gcc"]
    for call in make(*flags):
        assert not re.search("FORTIFY|fat-lto|specs|-Xcc|-Xclang-linker", call)


def test_the_chosen_pkg_config_finds_the_libraries_and_pams_folder(make, tmp_path):
    pkg_config = tmp_path / "pkg-config"
    pkg_config.write_text('#!/bin/sh\ncase $1 in *=libdir) echo /opt/lib;; *=pc_path) echo /opt/a:/opt/b;; esac\n')
    pkg_config.chmod(0o755)
    for call in make("install", f"PKG_CONFIG={pkg_config}"):
        assert " --pkg-config-path /opt/a --pkg-config-path /opt/b " in call
    assert "/opt/lib/security/pam_fingerkey.so" in files_in(tmp_path / "root")


@pytest.mark.parametrize("variables, expected", [
    ("prefix=/p", "/p/bin/fingerkey /p/libexec/fingerkeyd /p/share/man/man1/fingerkey.1"),
    ("prefix=/p PREFIX=/q", "/q/bin/fingerkey /q/lib/systemd/system/fingerkeyd.service"),
    ("exec_prefix=/e datarootdir=/r", "/e/bin/fingerkey /e/libexec/fingerkeyd /r/doc/fingerkey/README.md"),
    ("bindir=/b libexecdir=/x libdir=/l", "/b/fingerkey-prompt /x/fingerkeyd /l/security/pam_fingerkey.so"),
    ("datadir=/d mandir=/m docdir=/o", "/d/zsh/site-functions/_fingerkey /m/man8/fingerkeyd.8 /o/README.md"),
    ("sysconfdir=/s", "/s/xdg/autostart/org.fingerkey.Prompt.desktop /etc/pam.d/fingerkey"),
    ("BINDIR=/b SHAREDIR=/d UNITDIR=/u", "/b/fingerkey /d/man/man1/fingerkey.1 /u/fingerkeyd.service"),
    ("USERUNITDIR=/u", "/u/fingerkey-ssh-agent.socket /u/fingerkey-ssh-agent.service"),
    ("UNITDIR=/u SYSUSERSDIR=/s", "/u/multi-user.target.wants/fingerkey-passkeys.service /s/fingerkey-passkeys.conf"),
    ("MANDIR=/m DOCDIR=/o ZSHDIR=/z", "/m/man1/fingerkey.1 /o/README.md /z/_fingerkey"),
])
def test_install_and_uninstall_honour_the_usual_folders(make, tmp_path, variables, expected):
    make("install", *variables.split())
    assert set(expected.split()) <= files_in(tmp_path / "root")
    make("uninstall", *variables.split())
    assert files_in(tmp_path / "root") == set()


def test_passkeys_can_be_left_out_and_then_need_no_libcbor(make, tmp_path):
    assert "libcbor" in run("make", "--dry-run", f"SCRATCH={tmp_path}/build", cwd=REPOSITORY)
    assert "libcbor" not in run("make", "--dry-run", f"SCRATCH={tmp_path}/build", "PASSKEYS=no", cwd=REPOSITORY)
    make("install", "PASSKEYS=no", products=4)
    assert [path for path in files_in(tmp_path / "root") if re.search("fingerkey-passkeys|Passkeys1", path)] == []


def test_the_chosen_install_program_copies_every_file(make, tmp_path):
    make("install", "INSTALL=install --preserve-timestamps")
    copy = tmp_path / "root/etc/pam.d/fingerkey"
    assert copy.stat().st_mtime == (REPOSITORY / "packaging/pam/fingerkey").stat().st_mtime
    make("install", "INSTALL_PROGRAM=install -m 700", "INSTALL_DATA=install -m 600")
    modes = {path.stat().st_mode & 0o777 for path in (tmp_path / "root").rglob("*") if path.is_file()}
    assert modes == {0o700, 0o600}


def test_the_manifest_the_manual_and_the_recipes_name_the_same_oldest_swift():
    oldest = re.match(r"// swift-tools-version: (\S+)", (REPOSITORY / "Package.swift").read_text())[1]
    phrases = {
        "README.md": f"Swift {oldest} or later",
        "docs/apps.md": f"Swift {oldest} or later",
        "docs/packaging.md": f"Swift {oldest} or later",
        "packaging/debian/control": f"swiftlang (>= {oldest})",
        "packaging/rpm/fingerkey.spec": f"swift-lang >= {oldest}\n",
        "packaging/arch/PKGBUILD": f"Swift {oldest} or later",
    }
    assert [name for name, phrase in phrases.items() if phrase not in (REPOSITORY / name).read_text()] == []


def test_lintian_has_no_error_or_warning(debs):
    assert run("lintian", "--allow-root", "--no-cfg", "--fail-on", "error,warning", *debs.values()) == ""


def test_the_archive_has_every_file_of_the_repository(source):
    if not (REPOSITORY / ".git").exists():
        pytest.skip("needs a git checkout to compare with")
    tracked = run("git", "-c", f"safe.directory={REPOSITORY}", "ls-files", cwd=REPOSITORY).splitlines()
    assert "Package.swift" in tracked
    assert [name for name in tracked if not (source / name).exists()] == []


def test_install_honours_its_variables_and_uninstall_reverses_it(source, tmp_path):
    root = tmp_path / "a root"
    places = [f"DESTDIR={root}", "PREFIX=/opt/prefix", "LIBEXECDIR=/opt/helpers", "PAMDIR=/opt/pam"]
    run("make", "install", *places, cwd=source)
    files = files_in(root)
    assert {"/opt/prefix/bin/fingerkey", "/opt/helpers/fingerkeyd", "/opt/pam/pam_fingerkey.so"} <= files
    assert all(re.match("/opt/|/etc/|/usr/share/(dbus-1|fingerkey|locale)/", path) for path in files)
    assert "ExecStart=/opt/helpers/fingerkeyd\n" in next(root.rglob("fingerkeyd.service")).read_text()
    agent_unit = next(root.rglob("fingerkey-ssh-agent.service"))
    assert "ExecStart=/opt/helpers/fingerkey-ssh-agent\n" in agent_unit.read_text()
    passkeys_unit = root / "opt/prefix/lib/systemd/system/multi-user.target.wants/fingerkey-passkeys.service"
    assert "ExecStart=/opt/helpers/fingerkey-passkeys\n" in passkeys_unit.read_text()

    (root / "opt/prefix/share/man/man1/other.1").touch()
    run("make", "uninstall", *places, cwd=source)
    assert files_in(root) == {"/opt/prefix/share/man/man1/other.1"}


def test_uninstall_needs_no_build_and_a_dry_run_removes_nothing(source, tmp_path):
    root = tmp_path / "root"
    run("make", "install", f"DESTDIR={root}", cwd=source)
    installed = files_in(root)
    shutil.rmtree(source / ".build")

    run("make", "--dry-run", "uninstall", f"DESTDIR={root}", cwd=source)
    assert files_in(root) == installed
    run("make", "uninstall", f"DESTDIR={root}", "SWIFT=false", cwd=source)
    assert files_in(root) == set()


@pytest.mark.parametrize("target", ["build", "install", "install-desktop", "install-passkeys"])
def test_a_packagers_target_names_a_missing_package_and_installs_none(source, tmp_path, target):
    shutil.rmtree(source / ".build")
    missing = "fingerkey-test-missing"
    variables = [f"DESTDIR={tmp_path}/root", "SWIFT=false", f"TOOLCHAIN_PACKAGES={missing}"]
    with pytest.raises(AssertionError, match=f"not installed.*apt install {missing}") as failure:
        run("make", target, *variables, cwd=source)
    assert "Installing" not in str(failure.value)


def test_the_rpms_have_the_files_of_the_debs(source, unpacked, version):
    run("make", "rpm", cwd=source)
    for name in PACKAGES:
        rpm, = source.glob(f"dist/{name}-{version}-*.rpm")
        listing = run("rpm", "--query", "--queryformat", "[%{FILEMODES:perms} %{FILENAMES}\n]", "--package", rpm)
        files = {line.split(" ", 1)[1] for line in listing.splitlines() if not line.startswith("d")}
        assert comparable(files) == comparable(files_in(unpacked / name))


def test_the_pkgbuild_installs_the_files_of_the_debs(source, unpacked, tmp_path):
    for name in PACKAGES:
        script = f'source "$0"; pkgdir=$1; (build); package_{name}'
        run("bash", "-ec", script, source / "packaging/arch/PKGBUILD", tmp_path / name, cwd=tmp_path)
        assert comparable(files_in(tmp_path / name)) == comparable(files_in(unpacked / name))
