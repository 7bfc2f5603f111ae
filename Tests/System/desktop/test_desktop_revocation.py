"""The notification after another program has changed the fingers."""

import json
import shlex

from desktop_support import GIVE_PASSWORD, Desktop, press
from steps import enable, run_with_touch, status

# dunst lets a menu program choose among the actions. This one chooses "Turn On Again" or "Review and Resume".
DUNST_SETTINGS = "[global]\nmarkup = full\ndmenu = /usr/bin/grep -e Again -e Resume\n"
ALLOW_ENROLLING = """polkit.addRule(function(action) {
  if (action.id == "net.reactivated.fprint.device.enroll") return polkit.Result.YES;
});"""
SIGN_IN_IS_OFF = "Fingerprint sign-in was turned off"
CAUSE = "A finger was added, replaced or removed."
REVIEW = "Review your fingers in the settings to use them again."


def wait_for_notifications(desktop, count):
    desktop.run(f"until [ $(dunstctl count displayed) = {count} ]; do sleep 0.1; done")


def closed_notifications(desktop):
    """The summary and the body of each, oldest first."""
    history = json.loads(desktop.run("dunstctl history"))["data"][0]
    return [(entry["summary"]["data"], entry["body"]["data"]) for entry in reversed(history)]


def in_settings(desktop, *steps):
    """Operates the settings window that the prompt has started."""
    desktop.run(f"screen fingerkey-settings {shlex.join(steps)}")


def store_token(laptop, app):
    run_with_touch(laptop, f"fingerkey token store '{app}'", b"secret")


def turn_on_from_the_notification(laptop, desktop):
    desktop.run("dunstctl context")
    in_settings(desktop, "see:(new)", *GIVE_PASSWORD)
    laptop.touch()
    wait_for_notifications(desktop, 0)
    assert status(laptop)["sign_in"] == "on"


def remove_a_finger_in_our_window(desktop):
    in_settings(desktop, *press("Remove the left thumb"), *press("Remove"), "see:Turn On Again")
    in_settings(desktop, "tab:Add Finger…", "key:ctrl+w", "gone:Add Finger")


def replace_the_finger_with_our_command(laptop):
    job = laptop.start("fingerkey enroll --replace --yes --json", "alice")
    laptop.reader.finish_enrollment("index")
    assert job.wait().status == 0


def test_a_change_to_the_fingers_is_announced_once_unless_our_own_programs_made_it(laptop, alice):
    laptop.write("/etc/polkit-1/rules.d/enroll.rules", ALLOW_ENROLLING)
    laptop.write("/tmp/dunstrc", DUNST_SETTINGS)
    laptop.use_readers("chip")
    laptop.run("fprintd-delete alice; rm -rf /var/lib/fprint/alice /usr/share/dbus-1/services/*dunst*")
    laptop.enroll()
    enable(laptop)
    store_token(laptop, "<b>Notes</b> & more")
    desktop = Desktop(laptop, alice)
    prompt = desktop.start_prompt()

    # The daemon comes late, as it can in a login. Nobody but the prompt asks the service.
    laptop.run("systemctl stop fingerkeyd")
    laptop.enroll(name="left-thumb", finger="thumb")
    laptop.run("until journalctl -u fingerkeyd | grep -q 'biometric_invalidated.*fingerkey-prompt'; do sleep 0.1; done")
    alice.run("dunst -config /tmp/dunstrc 2>/dev/null &")
    wait_for_notifications(desktop, 1)
    turn_on_from_the_notification(laptop, desktop)

    remove_a_finger_in_our_window(desktop)
    enable(laptop)
    replace_the_finger_with_our_command(laptop)
    prompt.kill()
    desktop.start_prompt()

    # fprintd announces no deletion, so this one is noticed when fprintd exits.
    store_token(laptop, "Mail")
    laptop.run("fprintd-delete alice && systemctl stop fprintd")
    wait_for_notifications(desktop, 1)
    desktop.run("dunstctl close-all")
    assert closed_notifications(desktop) == [
        (SIGN_IN_IS_OFF, f"{CAUSE} The token of &lt;b&gt;Notes&lt;/b&gt; &amp; more was revoked."),
        ("Fingerprint was turned off for your apps", f"{CAUSE} The token of Mail was revoked."),
    ]


def test_a_user_with_only_an_ssh_key_is_told_once_of_each_suspension(laptop):
    laptop.write("/etc/polkit-1/rules.d/enroll.rules", ALLOW_ENROLLING)
    laptop.write("/tmp/dunstrc", DUNST_SETTINGS)
    laptop.run("rm -f /usr/share/dbus-1/services/*dunst*")
    laptop.enroll()
    alice = laptop.login()
    run_with_touch(laptop, "fingerkey ssh create work")
    desktop = Desktop(laptop, alice)
    alice.run("dunst -config /tmp/dunstrc 2>/dev/null &")
    desktop.run("until busctl --user status org.freedesktop.Notifications; do sleep 0.1; done")
    prompt = desktop.start_prompt()

    def resume():
        in_settings(desktop, "see:Each of them will open", *GIVE_PASSWORD)
        prompt.do("see:Resume Fingerprint", "see:each enrolled finger opens your suspended", "gone:Use Password")
        laptop.touch()
        in_settings(desktop, "gone:Is Suspended")
        wait_for_notifications(desktop, 0)

    laptop.enroll()
    wait_for_notifications(desktop, 1)
    desktop.run("dunstctl context")
    resume()

    # Our own change is not announced, even after a restart.
    replace_the_finger_with_our_command(laptop)
    prompt.kill()
    prompt = desktop.start_prompt()
    in_settings(desktop, *press("Resume…"))
    resume()

    laptop.enroll()
    wait_for_notifications(desktop, 1)
    desktop.run("dunstctl close-all")
    body = f"{CAUSE} The SSH key work is kept, but needs your password for now. {REVIEW}"
    assert closed_notifications(desktop) == [("Fingerprint was suspended", body)] * 2
