"""Misses and invalidation, with the system's own tools making the changes."""

import json

import pytest
from harness import PASSWORDS
from steps import (GET, SUDO_PROMPT, finish_sudo_by_password, forget_keyring, get_token, refusal,
                   refused_without_a_scan, status, store_token, sudo_by_password, sudo_by_touch)


def miss_once(laptop, command="fingerkey verify"):
    job = laptop.start(f"{command} --attempts 1 --json", "alice")
    laptop.touch("thumb")
    return refusal(job.wait())


def test_one_count_runs_across_prompts_apps_restarts_and_reboots(laptop, alice):
    laptop.configure("pause = 1d")
    store_token(laptop, b"secret")
    assert miss_once(laptop) == (3, "too-many-attempts")
    laptop.run("systemctl kill --signal=KILL fingerkeyd")
    assert miss_once(laptop, GET) == (3, "too-many-attempts")
    forget_keyring(laptop)
    laptop.reboot()
    login = laptop.start_login()
    laptop.touch("thumb")
    login.expect("Too many misses")
    login.type(PASSWORDS["alice"])
    assert login.finish().status == 0
    assert status(laptop)["misses"] == 0
    assert get_token(laptop) == b"secret"


def test_a_lock_out_survives_a_reboot_and_a_wrong_password(laptop, alice):
    laptop.configure("lockout-after = 2")
    assert miss_once(laptop) == (3, "too-many-attempts")
    assert miss_once(laptop) == (3, "locked-out")
    laptop.reboot()
    login = laptop.start_login()
    login.expect("The finger is locked")
    login.expect("Password: ")
    login.type("not-the-password")
    login.expect("Login incorrect")
    assert status(laptop)["misses"] == 2
    sudo_by_touch(laptop, laptop.login())


@pytest.mark.parametrize("change", [
    "echo alice:alice-password | chpasswd",
    """usermod -p "$(perl -e 'print crypt("alice-password", q($6$salt))')" alice""",
])
def test_a_new_password_revokes_sign_in_but_no_token(laptop, alice, change):
    store_token(laptop, b"secret")
    laptop.run(f"systemctl stop fingerkeyd; {change}")
    assert "fingerkey enable" in sudo_by_password(alice)
    assert refused_without_a_scan(laptop, "fingerkey verify") == (3, "password-changed")
    assert get_token(laptop) == b"secret"


def test_a_forced_reset_revokes_everything_permanently(laptop, alice):
    store_token(laptop, b"secret")
    laptop.run("chage -d 0 alice")
    assert refused_without_a_scan(laptop, GET) == (3, "password-changed")
    laptop.run("chage -d $(date +%F) alice")
    assert refused_without_a_scan(laptop, GET) == (3, "password-changed")
    assert refused_without_a_scan(laptop, "fingerkey verify") == (3, "password-changed")


@pytest.mark.parametrize("close, reopen", [
    ("passwd -l alice", "passwd -u alice"), ("chage -E 1 alice", "chage -E -1 alice"),
    ("sed -i 's/^alice:x:/alice:!:/' /etc/passwd", "sed -i 's/^alice:!:/alice:x:/' /etc/passwd"),
    ("sed -i 's/^alice:x:/alice:*:/' /etc/passwd", "sed -i 's/^alice:[*]:/alice:x:/' /etc/passwd"),
    ("sed -i 's/^alice:/alice:*/' /etc/shadow", "sed -i 's/^alice:[*]/alice:/' /etc/shadow"),
], ids=["passwd -l", "expired", "! in passwd", "* in passwd", "* in shadow"])
def test_a_locked_or_expired_account_is_refused_and_loses_nothing(laptop, alice, close, reopen):
    store_token(laptop, b"secret")
    laptop.run(close)
    assert refused_without_a_scan(laptop, GET) == (4, "account-locked")
    login = laptop.start_login()
    login.expect("The account is locked")
    laptop.run(reopen)
    assert get_token(laptop) == b"secret"
    sudo_by_touch(laptop, alice)


@pytest.mark.parametrize("uid, reason", [("1500", "not-enabled"), ("$old", "password-changed")])
def test_a_re_created_account_inherits_the_prints_but_not_sign_in(laptop, alice, uid, reason):
    laptop.run(f"old=$(id -u alice); loginctl terminate-user alice; userdel -f -r alice; "
               f"useradd -m -u {uid} -s /bin/bash alice && echo alice:alice-password | chpasswd")
    scans = laptop.reader.scans
    laptop.login()
    assert laptop.reader.scans == scans
    assert (status(laptop)["reason"], status(laptop)["support"]) == (reason, "ready")


def test_deleting_the_last_finger_turns_sign_in_off(laptop, alice):
    laptop.run("fprintd-delete alice")
    assert "enrolled fingers changed" in sudo_by_password(alice)
    assert (status(laptop)["sign_in"], status(laptop)["support"]) == ("revoked", "not-enrolled")


def test_a_finger_added_and_removed_while_the_service_was_down_revokes(laptop, alice):
    store_token(laptop, b"secret")
    laptop.run("systemctl mask --runtime --now fingerkeyd")
    laptop.enroll(name="left-thumb", finger="thumb")
    laptop.run("fprintd-delete alice -f left-thumb; systemctl unmask --runtime fingerkeyd")
    assert [entry["change"] for entry in status(laptop)["fingers"]] == ["same"]
    assert refused_without_a_scan(laptop, GET) == (3, "enrollment-changed")


def test_idleness_ends_a_token_but_sign_in_resumes_after_the_password(laptop, alice):
    store_token(laptop, b"secret")
    laptop.configure("idle-limit = 1s")
    laptop.run("until fingerkey token list --json | grep -q revoked; do sleep 0.2; done", "alice")
    assert refused_without_a_scan(laptop, GET) == (3, "expired")
    laptop.configure()
    assert refused_without_a_scan(laptop, "fingerkey verify") == (3, "idle")
    sudo_by_password(alice)
    sudo_by_touch(laptop, alice)


@pytest.mark.parametrize("days", [-8, 40])
def test_a_wrong_date_that_is_corrected_erases_nothing(laptop, alice, days):
    def set_services_clock(environment):
        laptop.write("/run/systemd/system/fingerkeyd.service.d/date.conf", f"[Service]\nEnvironment={environment}\n")
        laptop.run("systemctl daemon-reload; systemctl stop fingerkeyd")

    store_token(laptop, b"secret")
    set_services_clock(f"LD_PRELOAD=/usr/local/lib/date.so WRONG_DAYS={days}")
    assert refused_without_a_scan(laptop, GET) == (3, "idle")
    assert "the date has jumped" in sudo_by_password(alice)
    assert get_token(laptop) == b"secret"
    set_services_clock("")
    assert get_token(laptop) == b"secret"


def test_revoking_erases_the_sealed_bytes(laptop, alice):
    store_token(laptop, b"secret" * 2000)
    box = laptop.run("systemctl stop fingerkeyd; python3", stdin=b"""import sqlite3, sys
database = sqlite3.connect("/var/lib/fingerkey/state.db")
sys.stdout.buffer.write(database.execute("SELECT box FROM secrets").fetchone()[0])""").stdout
    pieces = [box[start:start + 16] for start in range(0, len(box) - 16, 500)]
    assert any(piece in laptop.run("cat /var/lib/fingerkey/*").stdout for piece in pieces)
    assert get_token(laptop) == b"secret" * 2000
    laptop.run("fingerkey revoke --user alice --yes")
    state = laptop.run("cat /var/lib/fingerkey/*").stdout
    assert not any(piece in state for piece in pieces)


@pytest.mark.parametrize("line, words", [("enabled = no", "administrator"), ("attempts = many", "line 1")])
def test_the_settings_can_turn_the_finger_off_and_lose_nothing(laptop, alice, line, words):
    store_token(laptop, b"secret")
    laptop.configure(line)
    assert refused_without_a_scan(laptop, GET) == (4, "disabled-by-admin")
    sentence = status(laptop)["message"]
    assert words in sentence
    assert sentence in sudo_by_password(alice)
    laptop.configure()
    assert get_token(laptop) == b"secret"


def test_lock_ends_a_prompt_that_is_under_way(laptop, alice):
    alice.start("sudo id -un")
    laptop.reader.wait_until_armed()
    laptop.run("fingerkey lock", "alice")
    alice.expect("The finger is locked")
    laptop.reader.wait_until_idle()
    alice.expect(SUDO_PROMPT)
    finish_sudo_by_password(alice)
    sudo_by_touch(laptop, alice)


def test_the_journal_has_each_event_and_the_log_trusts_no_one_elses(laptop, alice):
    alice.start("sudo id -un")
    laptop.touch("thumb")
    laptop.touch()
    alice.finish()
    sudo_by_password(alice)
    laptop.run("fingerkey revoke --user alice --yes")
    forged = "MESSAGE=x\nFINGERKEY_EVENT=forged\nFINGERKEY_USER=alice\nFINGERKEY_UID=1000\n_UID=0\n"
    for user in ["alice", "root"]:
        laptop.run("logger --journald", user, (forged + "_SYSTEMD_UNIT=fingerkeyd.service\n").encode())
    entries = [json.loads(line) for line in laptop.run("journalctl --sync; journalctl -o json FINGERKEY_USER=alice").out
               .splitlines()]
    seen = {(entry["FINGERKEY_EVENT"], entry.get("FINGERKEY_SERVICE"), entry.get("FINGERKEY_PROGRAM"),
             entry.get("FINGERKEY_REASON")) for entry in entries}
    assert seen >= {
        ("biometric_enabled", None, "/usr/bin/fingerkey", None),
        ("biometric_login_failed", "sudo", "/usr/bin/sudo", "no-match"),
        ("biometric_login_success", "sudo", "/usr/bin/sudo", None),
        ("biometric_invalidated", None, "/usr/bin/fingerkey", "revoked"),
        ("forged", None, None, None),
    }
    log = laptop.run("fingerkey log", "alice").out
    assert "revoked" in log and "forged" not in log


def test_a_password_lifts_a_lock_for_a_user_with_tokens_but_no_sign_in(laptop, alice):
    store_token(laptop, b"secret")
    laptop.run("fingerkey disable && fingerkey lock", "alice", PASSWORDS["alice"].encode())
    assert refused_without_a_scan(laptop, GET) == (3, "locked-out")
    sudo_by_password(alice)
    assert get_token(laptop) == b"secret"
