"""What a user sees whose language is not English."""

import json
import re

import polib
import pytest
from desktop_support import Desktop, Program
from languages import LOCALES, add_locales, translated
from pam_support import PASSWORD, PROMPT, install, start_sudo
from steps import run_with_touch

GERMAN = f"LANG={LOCALES['de']}"
SWIPE = "finger.right-index-swipe"


@pytest.fixture
def shell(laptop, alice):
    add_locales(laptop)
    return alice


def sudos_own_prompt(shell, locale):
    """With -S, sudo asks by itself."""
    output = shell.run(f"LANG={locale} sudo -S true </dev/null").output
    return re.search(r"\[sudo\][^:]*: ", output)[0]


@pytest.mark.parametrize("language", LOCALES)
def test_sudo_speaks_the_users_language_and_keeps_its_own_prompt(laptop, shell, language):
    prompt = sudos_own_prompt(shell, LOCALES[language])
    assert prompt != PROMPT

    shell.start(f"LANG={LOCALES[language]} sudo id -un")
    shell.expect(translated(language, SWIPE))
    shell.expect(prompt)
    for tries_left in [2, 1]:
        laptop.touch("thumb")
        shell.expect(translated(language, "reader.miss", count=tries_left))
    laptop.touch("thumb")
    shell.type(PASSWORD)
    assert shell.finish().output.endswith("root\n")

    shell.run("fingerkey lock")
    shell.start(f"LANG={LOCALES[language]} sudo id -un")
    shell.expect(translated(language, "refusal.locked-out"))
    shell.expect(prompt)
    shell.type(PASSWORD)
    assert shell.finish().status == 0


def test_a_host_keeps_its_locale_and_a_caller_cannot_choose_the_catalogue(laptop, shell):
    # The program prints its locale when it ends. It sets one only if it is told to.
    host = """python3 -c 'import atexit, locale, os, runpy, sys
if "SET_LOCALE" in os.environ: locale.setlocale(locale.LC_ALL, "")
atexit.register(lambda: print("locale:", locale.setlocale(locale.LC_MESSAGES)))
sys.argv = ["pam-host", "kde-fingerprint", "alice"]
runpy.run_path("/usr/local/bin/pam-host", run_name="__main__")'"""
    install(laptop, "pam-host")
    laptop.write("/etc/pam.d/kde-fingerprint", "auth required pam_fingerkey.so\n")
    english = "Swipe your right index finger across the reader."

    forged = polib.POFile()
    forged.metadata = {"Content-Type": "text/plain; charset=UTF-8"}
    forged.append(polib.POEntry(msgctxt=SWIPE, msgid=english, msgstr="forged"))
    laptop.write("/tmp/de/LC_MESSAGES/fingerkey.mo", forged.to_binary())
    laptop.run("cp -r /tmp/de /usr/share/locale/xx")
    elsewhere = "LANGUAGE=../../../tmp/de TEXTDOMAINDIR=/tmp NLSPATH=/tmp/%l/LC_MESSAGES/%N.mo"

    for variables, expected, locale in [
        (GERMAN, english, "C"),
        (f"{GERMAN} SET_LOCALE=1 OUTPUT_CHARSET=UTF-16", translated("de", SWIPE), LOCALES["de"]),
        # The forged catalogue works where only root can put it.
        (f"{GERMAN} SET_LOCALE=1 LANGUAGE=xx", "forged", LOCALES["de"]),
        (f"{GERMAN} SET_LOCALE=1 {elsewhere}", english, LOCALES["de"]),
    ]:
        job = laptop.start(f"{variables} {host}", "alice")
        laptop.touch()
        lines = job.wait().out.splitlines()
        assert (lines[0], lines[-1]) == (f"info: {expected}", f"locale: {locale}")

    start_sudo(laptop, shell, f"{GERMAN} {elsewhere} sudo id -un")
    laptop.touch()
    assert "forged" not in shell.finish().output


def test_the_commands_are_translated_but_not_their_json_or_the_journal(laptop, shell):
    for app in ["日本語のアプリ", "plain"]:
        run_with_touch(laptop, f"fingerkey token store {app}", b"secret")
    rows = laptop.run(f"{GERMAN} fingerkey token list", "alice").out.splitlines()
    starts = [row.index("20") for row in rows[1:]]
    # Each of the seven wide characters takes two columns.
    assert starts[0] - starts[1] == 7

    for language, locale in LOCALES.items():
        page = laptop.run(f"LANG={locale} fingerkey --help; LANG={locale} fingerkey token store --help", "alice").out
        assert translated(language, "help.options-heading") in page
        assert max(map(len, page.splitlines())) <= 80

    shell.start(f"{GERMAN} fingerkey delete --all")
    shell.expect("[j/N]")
    shell.type("nein")
    assert shell.finish().status == 130

    laptop.run(f"{GERMAN} fingerkey lock", "alice")
    refused = json.loads(laptop.run(f"{GERMAN} fingerkey verify --json", "alice", check=False).out)
    assert (refused["reason"], refused["message"]) == ("locked-out", translated("de", "refusal.locked-out"))
    assert 'fallback_to_password user="alice"' in laptop.run("journalctl --unit=fingerkeyd").out


def test_the_windows_and_the_desktop_files_are_translated(laptop, shell):
    if laptop.run("test -e /usr/bin/fingerkey-prompt", check=False).status != 0:
        pytest.skip("needs the desktop programs")
    assert "\nName[nb]=" in laptop.read("/usr/share/applications/org.fingerkey.Settings.desktop").decode()
    desktop = Desktop(laptop, shell)
    shell.run(f"export {GERMAN}")
    prompt = desktop.start_prompt()
    job = laptop.start("fingerkey verify", "alice")
    prompt.do(f"see:{translated('de', SWIPE)}", f"see:{translated('de', 'prompt-window.asked-by')}")
    laptop.touch()
    assert job.wait().status == 0
    settings = Program(desktop, "fingerkey-settings")
    settings.do(f"see:{translated('de', 'finger.right-index-title')}")
