"""The real Chromium and Firefox in the real GNOME, with the passkey device."""

import pytest
from browser_support import Browser
from desktop_support import GIVE_PASSWORD, press
from gnome_desktop import Gnome
from graphical_login import SESSION_DISPLAY
from passkey_support import FOLDER, IMAGE, install_fido_programs, listed, wait_for_device
from real_desktop import IMAGES, operate, wait_until
from stress_support import misses

BROWSERS = ["chromium", "firefox"]
CREATE = "to create a passkey for"
SOFTWARE_KEY_TOUCHED = "/run/software-key/touched"


@pytest.fixture
def gnome(desktop_laptops):
    gnome = Gnome(desktop_laptops, [IMAGES / "browsers", IMAGE])
    install_fido_programs(gnome.laptop)
    gnome.log_in_by_password()
    gnome.wait_for_prompt_program()
    assert gnome.run_app("fingerkey passkey enable").wait().status == 0
    wait_for_device(gnome.laptop)
    return gnome


def dialog_is_in_front(gnome):
    """GNOME may keep a new window behind the one that has the focus."""
    top = "global.display.sort_windows_by_stacking(global.display.list_all_windows()).at(-1)"
    return "fingerkey" in gnome.desktop.evaluate(f"{top}.get_wm_class() ?? ''").lower()


def in_dialog(gnome, *steps):
    operate(gnome.laptop, SESSION_DISPLAY, "fingerkey-prompt", *steps)


def see_dialog(gnome, text):
    in_dialog(gnome, f"see:{text}")
    wait_until(lambda: dialog_is_in_front(gnome), "our dialog was in front of the browser")


@pytest.mark.parametrize("name", BROWSERS)
def test_a_browser_registers_and_signs_in_with_one_touch_each(gnome, name, pytestconfig):
    laptop = gnome.laptop
    browser = Browser(gnome, name)

    def with_one_touch(action, **wishes):
        scans = laptop.reader.scans
        browser.start(action, **wishes)
        see_dialog(gnome, CREATE if action == "register" else "to sign in to localhost")
        # The manual's picture is one of these.
        pictures = pytestconfig.getoption("screenshots")
        pictures.mkdir(parents=True, exist_ok=True)
        (pictures / f"passkey-{name}-{scans}.png").write_bytes(gnome.desktop.png())
        assert laptop.touch() == "verify-match"
        outcome = browser.outcome()
        assert outcome["user_verified"]
        assert laptop.reader.scans == scans + 1
        return outcome

    ann = with_one_touch("register", account="ann@example.org", discoverable=True)
    assert ann["prf"]["enabled"]
    signed_in = with_one_touch("sign-in", salt="first")
    assert (signed_in["id"], signed_in["account"]) == (ann["id"], "ann@example.org")
    secret = signed_in["prf"]["results"]["first"]
    assert with_one_touch("sign-in", allow=[ann["id"]], salt="first")["prf"]["results"]["first"] == secret
    assert with_one_touch("sign-in", allow=[ann["id"]], salt="second")["prf"]["results"]["first"] != secret

    ben = with_one_touch("register", account="ben", discoverable=False, verification="discouraged")
    assert with_one_touch("sign-in", allow=[ben["id"]], verification="discouraged")["id"] == ben["id"]
    assert listed(laptop) == [("localhost", "ann@example.org"), ("localhost", "ben")]

    browser.start("sign-in", allow=[ann["id"]], salt="first")
    in_dialog(gnome, "see:tries left", *press("Use Password Instead"), "see:Account password", *GIVE_PASSWORD)
    assert browser.outcome()["prf"]["results"]["first"] == secret


@pytest.mark.parametrize("name", BROWSERS)
def test_our_dialog_closes_when_another_security_key_answers_first(gnome, name):
    laptop = gnome.laptop
    laptop.start(f"python3 {FOLDER}/software_key.py")
    wait_for_device(laptop, device="/dev/hidraw1")
    browser = Browser(gnome, name)

    def with_the_other_key(action, **wishes):
        browser.start(action, "preferred", **wishes)
        see_dialog(gnome, "tries left")
        laptop.reader.wait_until_armed()
        laptop.write(SOFTWARE_KEY_TOUCHED, "")
        outcome = browser.outcome()
        laptop.run(f"rm {SOFTWARE_KEY_TOUCHED}")
        wait_until(lambda: not dialog_is_in_front(gnome), "our dialog had closed")
        laptop.reader.wait_until_idle()
        assert not outcome["user_verified"], "Only our device verifies the user."
        return outcome

    registered = with_the_other_key("register", account="ann", discoverable=False)
    assert with_the_other_key("sign-in", allow=[registered["id"]])["id"] == registered["id"]
    assert (listed(laptop), misses(laptop)) == ([], 0)

    # The finger still works beside that key. Firefox first asks every key which one the user means.
    scans = laptop.reader.scans
    browser.start("register", "preferred", account="ben", discoverable=False)
    questions = {"chromium": [CREATE], "firefox": ["as the security key", CREATE]}[name]
    for question in questions:
        see_dialog(gnome, question)
        laptop.touch()
    assert browser.outcome()["user_verified"]
    assert laptop.reader.scans == scans + len(questions)
