"""What `make test-source-package` built on sid, with Debian's own Swift and no network."""

import re
from contextlib import closing
from pathlib import Path

import pytest
from harness import Laptop, tools_disk

TOOLS = Path(__file__).with_name("tools.txt")
AUTOPKGTESTS = ["password-sign-in", "finger-sign-in", "desktop-programs-start"]


@pytest.fixture
def folder(product):
    if not list(product.parent.glob("fingerkey_*.dsc")):
        pytest.skip("needs the source package, which `make test-source-package` builds")
    return product.parent


@pytest.fixture
def test_bed(folder):
    """A laptop with Debian's tools for testing packages, and the build's files in /srv."""
    with closing(Laptop(tools_disk(TOOLS))) as laptop:
        for file in folder.glob("fingerkey*"):
            laptop.copy_in(file, f"/srv/{file.name}")
        yield laptop


def run_slow(laptop, command, user="root"):
    """Returns a command's output and then its status. It may take longer than `laptop.run` allows."""
    options = f"--quiet --pipe --wait --uid={user} --property=RuntimeMaxSec=600"
    return laptop.peek(f"systemd-run {options} {command} 2>&1; echo status=$?")


def test_lintian_has_no_error_or_warning_for_the_source_or_the_binaries(test_bed):
    output = run_slow(test_bed, "lintian --no-cfg --fail-on error,warning /srv/*.changes", "nobody")
    assert output == "status=0\n", output


@pytest.mark.parametrize("name", AUTOPKGTESTS)
def test_an_autopkgtest_passes(test_bed, name):
    # The laptop is a container that is thrown away, but autopkgtest's `null` cannot know that.
    options = f"--ignore-restrictions=breaks-testbed,isolation-container --test-name={name} --summary=/tmp/summary"
    output = run_slow(test_bed, f"autopkgtest {options} /srv/*.changes -- null")
    assert re.match(f"{name} +PASS", test_bed.read("/tmp/summary").decode()), output


def test_debians_linker_flags_reach_every_link(folder):
    log = (folder / "build.log").read_text()
    programs = ["fingerkey", "fingerkeyd", "fingerkey-desktop", "fingerkey-passkeys"]
    for product in [*programs, "libpam_fingerkey.so"]:
        assert re.search(rf"/clang .*-Wl,-z,relro -Wl,-z,now .*-o \S+/{re.escape(product)}$", log, re.MULTILINE)


def test_the_package_names_the_swift_that_it_contains(folder, laptop):
    field = laptop.run("dpkg-query --show --showformat='${Static-Built-Using}' fingerkey").out
    assert field.startswith("swiftlang (= ")
