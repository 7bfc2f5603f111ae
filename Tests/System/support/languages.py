"""Our translations by their ids, and locales on the laptop."""

from functools import cache
from pathlib import Path
from typing import Any

import polib
from harness import Laptop

PO = Path(__file__).parents[3] / "po"
LOCALES = {"de": "de_DE.UTF-8", "nb": "nb_NO.UTF-8"}


@cache
def catalogue(language: str) -> Any:
    return polib.pofile(str(PO / f"{language}.po"))


def translated(language: str, message_id: str, **arguments: str | int) -> str:
    entry = next(entry for entry in catalogue(language) if entry.msgctxt == message_id)
    # Both languages have the plurals of English.
    template: str = entry.msgstr_plural[int(arguments["count"] != 1)] if entry.msgid_plural else entry.msgstr
    assert template not in ("", entry.msgid), f"{message_id} has no translation of its own."
    return template.format(**arguments)


def add_locales(laptop: Laptop) -> None:
    """gettext goes by a locale's name alone, so a copy of C.UTF-8 will do."""
    laptop.run("; ".join(f"cp -r /usr/lib/locale/C.utf8 /usr/lib/locale/{name}" for name in LOCALES.values()))
