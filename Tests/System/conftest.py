"""Fixtures: every test gets a freshly booted laptop, except that the tests of PAM layouts share one."""

from collections import Counter
from collections.abc import Callable, Generator, Iterator
from contextlib import closing
from pathlib import Path
from random import Random
from typing import Any

import pytest
from harness import PASSWORDS, Laptop, System, Terminal, chosen_system, disk
from layout_laptop import LayoutLaptop, LayoutLaptops
from layouts.layout import Layout, Owner
from passkey_support import PasskeyDesktop, enable_passkeys, passkey_disk
from real_desktop import DesktopLaptops

pytest.register_assert_rewrite("layout_checks")

END_OF_JOURNAL = (
    "journalctl --lines=60 --output=short-precise --no-hostname _PID=1 UNIT=fingerkeyd.service"
    " + _SYSTEMD_UNIT=fingerkeyd.service + _COMM=fprintd + _COMM=sudo + _COMM=login"
    " + SYSLOG_IDENTIFIER=fingerkey-ssh-agent + _SYSTEMD_UNIT=fingerkey-passkeys.service"
    " + _PID=1 UNIT=fingerkey-passkeys.service + _SYSTEMD_UNIT=fake-uhid.service"
)
DESKTOP_LAPTOPS = pytest.StashKey[DesktopLaptops]()


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.addoption("--product", type=Path, help="our .deb, or a tree from `make install DESTDIR=`")
    parser.addoption("--released", type=Path, help="the released .deb, for the upgrade tests")
    parser.addoption("--screenshots", type=Path, default=Path(".build/screenshots"),
                     help="the folder for pictures of the desktops of failed tests")
    parser.addoption("--stress", action="store_true", help="run the stress tests at full length")
    parser.addoption("--all-layouts", action="store_true", help="run setup on every variant of the PAM layouts")
    parser.addoption("--seed", type=int, default=1, help="the seed for the stress tests' random choices")


def pytest_report_header() -> str:
    return f"laptop: Debian {chosen_system().release} with {chosen_system().bus}"


def pytest_terminal_summary(terminalreporter: Any, config: pytest.Config) -> None:
    """Prints the figures and the totals of the stress tests, which parallel jobs cannot print themselves."""
    if not config.getoption("stress"):
        return
    counts: Counter[str] = Counter()
    terminalreporter.section("figures")
    # The reports of set-ups and teardowns that passed have no category.
    for report in terminalreporter.getreports(""):
        for name, value in report.user_properties if report.when == "teardown" else []:
            if name == "totals":
                counts.update(value)
            else:
                terminalreporter.line(value)
    terminalreporter.section("totals")
    for name, count in sorted(counts.items()):
        terminalreporter.line(f"{count:7,} {name}")
    operations = sum(count for name, count in counts.items() if name.startswith("operations"))
    kills = sum(count for name, count in counts.items() if name.startswith("kills"))
    terminalreporter.line(f"In all: {operations:,} operations and {kills:,} kills")


def pytest_runtest_makereport(item: pytest.Item) -> Generator[None, Any, None]:
    """Takes the pictures of a failed test while its desktop is still running."""
    report: pytest.TestReport = (yield).get_result()
    laptops = item.stash.get(DESKTOP_LAPTOPS, None)
    if laptops is not None and report.failed and report.when != "teardown":
        lines = laptops.save_screenshots(item.config.getoption("screenshots"), item.name)
        report.sections.append(("Screenshots", "\n".join(lines)))


# As a decorator this would hide the function's types, because Debian 12's pytest has none for it.
pytest.hookimpl(hookwrapper=True)(pytest_runtest_makereport)


@pytest.fixture(scope="session")
def system() -> System:
    return chosen_system()


@pytest.fixture(scope="session")
def product(pytestconfig: pytest.Config) -> Path:
    path: Path | None = pytestconfig.getoption("product")
    if path is None:
        pytest.exit("Name what to test with --product=PATH, or run `make laptop-test`.", returncode=2)
    return path.resolve()


@pytest.fixture
def full_length(pytestconfig: pytest.Config) -> bool:
    return bool(pytestconfig.getoption("stress"))


@pytest.fixture
def report(record_property: Callable[[str, object], None]) -> Callable[[str], None]:
    """Keeps a measured figure, which a full-length run prints at its end."""
    return lambda text: record_property("figure", text)


@pytest.fixture
def totals(record_property: Callable[[str, object], None]) -> Iterator[Counter[str]]:
    """What a stress test has done. The names of what is summed start with "operations" or "kills"."""
    counts: Counter[str] = Counter()
    yield counts
    record_property("totals", dict(counts))


@pytest.fixture
def chance(pytestconfig: pytest.Config) -> Random:
    return Random(pytestconfig.getoption("seed"))


@pytest.fixture(scope="session")
def installed_disk(product: Path) -> list[Path]:
    return disk(product)


@pytest.fixture
def laptop(installed_disk: list[Path]) -> Iterator[Laptop]:
    """fingerkey is installed, and nothing more: no PAM setup, no finger, nobody signed in."""
    yield from _boot(installed_disk)


@pytest.fixture
def bare_laptop() -> Iterator[Laptop]:
    """fingerkey is not installed."""
    yield from _boot(disk(None))


@pytest.fixture
def alice(laptop: Laptop) -> Terminal:
    """The shell of alice, who is at `laptop`. She has enrolled the finger "index", and sign-in is set up and on."""
    laptop.enroll()
    terminal = laptop.login()
    laptop.run("fingerkey setup --yes")
    terminal.start("fingerkey enable --yes")
    terminal.expect("Password for alice: ")
    terminal.type(PASSWORDS["alice"])
    laptop.touch()
    outcome = terminal.finish()
    assert outcome.status == 0, outcome.output
    return terminal


@pytest.fixture
def passkeys(product: Path) -> Iterator[PasskeyDesktop]:
    """A laptop of its own, with the stand-in for uhid. alice has enrolled the finger "index" and enabled passkeys."""
    for booted in _boot(passkey_disk(product)):
        booted.enroll()
        yield enable_passkeys(booted, booted.login())


@pytest.fixture
def desktop_laptops(product: Path, request: pytest.FixtureRequest) -> Iterator[DesktopLaptops]:
    """Boots laptops that have a real desktop."""
    with closing(DesktopLaptops(product)) as laptops:
        request.node.stash[DESKTOP_LAPTOPS] = laptops
        yield laptops
        for booted in laptops.booted:
            print(booted.run(END_OF_JOURNAL).out)


@pytest.fixture(scope="module")
def layout_laptops(product: Path, system: System) -> Iterator[LayoutLaptops]:
    with closing(LayoutLaptops(product, system)) as laptops:
        yield laptops


@pytest.fixture
def with_layout(
    layout_laptops: LayoutLaptops, system: System, request: pytest.FixtureRequest
) -> Iterator[Callable[[Layout], LayoutLaptop]]:
    """Puts a PAM layout on a laptop that the file's tests share. After a failure, the next test gets a new laptop."""

    def install(layout: Layout) -> LayoutLaptop:
        if layout.owner is Owner.AUTHSELECT and system.is_older_than("13"):
            pytest.skip("Debian 12 has no authselect.")
        return layout_laptops.with_layout(layout)

    failures = request.session.testsfailed
    yield install
    if request.session.testsfailed > failures and layout_laptops.booted is not None:
        with closing(layout_laptops):
            print(layout_laptops.booted.laptop.run(END_OF_JOURNAL).out)


def _boot(layers: list[Path]) -> Iterator[Laptop]:
    with closing(Laptop(layers)) as booted:
        yield booted
        # pytest shows this only for a test that failed.
        print(booted.run(END_OF_JOURNAL).out)
