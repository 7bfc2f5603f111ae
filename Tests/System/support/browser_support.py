"""A real browser on alice's GNOME desktop, at the web site of programs/fido/web_site.py."""

import json
import re
from typing import Any

from gnome_desktop import Gnome
from passkey_support import FOLDER
from real_desktop import wait_until

ADDRESS = "http://localhost:8000/"
FOCUSED_PAGE = "Sign in to Example"
COMMANDS = {
    # Chromium's own sandbox does not start in a container.
    "chromium": "chromium --ozone-platform=wayland --no-sandbox --test-type --no-first-run --disable-gpu"
                " --password-store=basic --start-maximized",
    "firefox": "firefox-esr",
}


class Browser:
    def __init__(self, gnome: Gnome, name: str) -> None:
        self._gnome = gnome
        self._site = gnome.laptop.terminal(f"exec python3 {FOLDER}/web_site.py 2>/dev/null")
        self._site.expect("listening")
        gnome.run_app(f"with-hidraw {COMMANDS[name]} {ADDRESS} >/tmp/browser.log 2>&1")

    def start(self, action: str, verification: str = "required", **wishes: Any) -> None:
        """Presses the page's button. web_site.py describes the arguments."""
        wishes.update(action=action, verification=verification)
        self._gnome.laptop.write("/run/web-site/next", json.dumps(wishes))
        wait_until(lambda: FOCUSED_PAGE in self._focused_title(), "the page had the focus")
        self._gnome.desktop.press("space")

    def outcome(self) -> dict[str, Any]:
        """What the site has found in the browser's response, once it has verified that."""
        line = self._site.expect(re.compile(r"outcome .*\n"))
        outcome: dict[str, Any] = json.loads(line.partition("outcome ")[2])
        assert "error" not in outcome, outcome["error"]
        return outcome

    def _focused_title(self) -> str:
        return str(self._gnome.desktop.evaluate("global.display.focus_window?.title ?? ''"))
