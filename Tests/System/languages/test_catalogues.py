"""The template and the translations in po/. These tests need no laptop."""

import re
import subprocess

import polib
import pytest
from languages import PO, catalogue

LANGUAGES = (PO / "LINGUAS").read_text().split()


def fixed_parts(text):
    """The placeholders, and the commands in backticks."""
    return set(re.findall(r"\{[^{}]*\}", text)), sorted(re.findall(r"`[^`]*`", text))


def mistakes(entries):
    """The ids of the translations that change a fixed part."""
    for entry in entries:
        forms = [(entry.msgid, entry.msgstr)]
        if entry.msgid_plural:
            forms = [(entry.msgid_plural if form else entry.msgid, text) for form, text in entry.msgstr_plural.items()]
        for english, translation in forms:
            if translation and fixed_parts(english) != fixed_parts(translation):
                yield entry.msgctxt


def test_the_template_has_every_message():
    extracted = subprocess.run([PO.parent / "scripts/extract-messages"], check=True, capture_output=True).stdout
    assert extracted == (PO / "fingerkey.pot").read_bytes(), "Run `make generate`."


def test_every_translation_is_listed():
    assert sorted(path.stem for path in PO.glob("*.po")) == sorted(LANGUAGES)


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_translation_fits_the_template_and_keeps_placeholders_and_commands(language):
    path = PO / f"{language}.po"
    subprocess.run(["msgfmt", "--check", "--output-file=/dev/null", path], check=True)
    subprocess.run(["msgcmp", "--use-untranslated", "--use-fuzzy", path, PO / "fingerkey.pot"], check=True)
    assert list(mistakes(catalogue(language).translated_entries())) == []


@pytest.mark.parametrize("translation, is_wrong", [
    ("{user}: `fingerkey doctor`", False),
    ("`fingerkey doctor`", True),
    ("{benutzer}: `fingerkey doctor`", True),
    ("{user} {count}: `fingerkey doctor`", True),
    ("{user}: `fingerkey arzt`", True),
])
def test_a_changed_placeholder_or_command_is_found(translation, is_wrong):
    entry = polib.POEntry(msgctxt="a.b", msgid="Run `fingerkey doctor`, {user}.", msgstr=translation)
    assert list(mistakes([entry])) == ["a.b"] * is_wrong
