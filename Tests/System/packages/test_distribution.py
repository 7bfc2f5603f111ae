"""What a distribution gets: the source archive, `make install`, and the recipes for Debian, RPM and Arch."""

import re
import shutil
import subprocess
from pathlib import Path

import pytest

REPOSITORY = Path(__file__).resolve().parents[3]
PACKAGES = ["fingerkey", "fingerkey-desktop"]
# Where distributions differ on purpose.
SAME_PLACE = {
    r"^/(usr/)?lib[^/]*(/[^/]+)?/security/": "PAMDIR/", r"^/usr/lib(exec)?/(?=fingerkeyd)": "LIBEXECDIR/",
    r"^/lib/": "/usr/lib/", "zsh/vendor-completions": "zsh/site-functions", r"\.gz$": "",
}
DISTRIBUTION_FILES = re.compile(r"/(copyright|changelog.gz|LICENSE)$|/lintian/|/\.build-id/")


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
    return run("dpkg-deb", "--field", debs["fingerkey"], "Version").strip()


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
    shutil.copy(next(unpacked.rglob("pam_fingerkey.so")), built / "libpam_fingerkey.so")
    run("touch", "release.stamp", "release-desktop.stamp", cwd=built.parent)
    return tree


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
    assert all(re.match("/opt/|/etc/|/usr/share/(dbus-1|fingerkey)/", path) for path in files)
    assert "ExecStart=/opt/helpers/fingerkeyd\n" in next(root.rglob("fingerkeyd.service")).read_text()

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


@pytest.mark.parametrize("target", ["build", "install", "install-desktop"])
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
