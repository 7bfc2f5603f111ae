"""The bus interface as authors of other clients meet it: its XML, gdbus-codegen, its version and the Python example."""

import subprocess
from xml.etree import ElementTree

from bus_calls import RELEASED_MEMBERS, SERVICE
from examples import ROOT
from steps import APP, run_with_touch, store_token

XML = ROOT / f"dbus-policy/{SERVICE}.xml"
EXAMPLE = ROOT / "Examples/remember.py"
CODEGEN = f"gdbus-codegen --interface-prefix org.fingerkey. --c-namespace Fingerkey {XML}"
MEMBERS = ElementTree.parse(XML).findall("interface/*")


def annotation(element, name):
    found = element.find(f"annotation[@name='org.gtk.GDBus.{name}']")
    return None if found is None else found.get("value")


def test_exactly_the_members_that_were_not_released_are_marked_as_newer():
    unmarked = {f"{member.tag} {member.get('name')}" for member in MEMBERS if annotation(member, "Since") is None}
    assert unmarked == set(RELEASED_MEMBERS)


def test_no_byte_array_becomes_a_c_string():
    arrays = [argument for member in MEMBERS for argument in member if argument.get("type") in ("ay", "aay")]
    assert {annotation(argument, "C.ForceGVariant") for argument in arrays} == {"true"}


def test_the_generated_documentation_describes_every_member_and_argument(tmp_path):
    subprocess.run(f"{CODEGEN} --generate-docbook doc", shell=True, cwd=tmp_path, check=True)
    page = ElementTree.parse(tmp_path / f"doc-{SERVICE}.xml")
    sections = page.findall(".//refsect2")
    assert len(sections) == len(MEMBERS)
    for section in sections:
        paragraphs = [section.find("para"), *section.findall(".//listitem/para")]
        assert all("".join(paragraph.itertext()).strip() for paragraph in paragraphs), section.findtext("title")


def test_the_manual_shows_the_python_example_of_ten_lines():
    assert f"```python\n{EXAMPLE.read_text()}```" in (ROOT / "docs/apps.md").read_text()
    assert len(EXAMPLE.read_text().splitlines()) <= 10


def test_the_python_example_and_a_generated_c_client_work(laptop, tmp_path):
    laptop.enroll()
    laptop.login()
    scans = laptop.reader.scans
    example = laptop.start("python3", "alice", EXAMPLE.read_bytes())
    for earlier_scans in scans, scans + 1:
        laptop.reader.wait_for_scan_after(earlier_scans)
        laptop.touch()
    assert (example.wait().status, example.wait().out.splitlines()[-1]) == (0, "my token")

    source = ROOT / "Tests/System/programs/generated_client.c"
    libraries = "$(pkg-config --cflags --libs gio-unix-2.0)"
    compiler = f"cc -Wall -Werror -I. -o client {source} fingerkey.c {libraries}"
    subprocess.run(f"{CODEGEN} --generate-c-code fingerkey && {compiler}", shell=True, cwd=tmp_path, check=True)
    laptop.write("/usr/local/bin/client", (tmp_path / "client").read_bytes(), 0o755)
    store_token(laptop, b"cut\0here")
    assert run_with_touch(laptop, f"client {APP}").stdout == b"2\ncut\0here"
