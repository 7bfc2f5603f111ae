"""The released reasons for a refusal, each with its bus error and its exit code."""

import time

from bus_calls import Call, call_service, replies_of, start_calls
from pam_support import install
from released_state import PASSWORD
from steps import APP, enable, refusal, run_with_touch, store_token

PREFIX = "org.fingerkey.Error."

# The bus error without its prefix, the reason in JSON, and the exit code.
REASONS = [
    ("TooLarge", "too-large", 2),
    ("Invalid", "invalid", 2),
    ("NotAllowed", "not-allowed", 5),
    ("DisabledByAdmin", "disabled-by-admin", 4),
    ("AccountLocked", "account-locked", 4),
    ("NotLocal", "not-local", 4),
    ("EnrollmentChanged", "enrollment-changed", 3),
    ("PasswordChanged", "password-changed", 3),
    ("Expired", "expired", 3),
    ("Revoked", "revoked", 3),
    ("KeyLost", "key-lost", 3),
    ("NotEnabled", "not-enabled", 4),
    ("LockedOut", "locked-out", 3),
    ("TooManyAttempts", "too-many-attempts", 3),
    ("Idle", "idle", 3),
    ("FirstLogin", "first-login", 3),
    ("NoReader", "no-reader", 4),
    ("NotEnrolled", "not-enrolled", 4),
    ("LidClosed", "lid-closed", 4),
    ("Busy", "busy", 4),
    ("EnrollmentUnknown", "enrollment-unknown", 4),
    ("KeyUnavailable", "key-unavailable", 4),
    ("ReaderError", "reader-error", 4),
    ("TimedOut", "timed-out", 4),
    ("PasswordChosen", "password-chosen", 4),
    ("ServiceUnavailable", "service-unavailable", 4),
    ("WrongPassword", "wrong-password", 5),
    ("AccountMismatch", "account-mismatch", 5),
    ("Cancelled", "cancelled", 130),
]

VERIFY = Call("Verify")
GET_TOKEN = Call("GetToken", [APP])


def error_of(laptop, *calls, **how):
    """The error of the first call."""
    return call_service(laptop, *calls, **how)[0].error


def test_the_command_gives_each_released_error_its_reason_and_exit_code(laptop):
    install(laptop, "refusing-service")
    laptop.terminal("exec refusing-service").expect("ready")
    for error, reason, exit_code in REASONS:
        result = laptop.run(f"fingerkey token delete {PREFIX}{error} --json", "alice", check=False)
        assert refusal(result) == (exit_code, reason)


def test_the_service_refuses_a_bad_request_with_the_released_errors(laptop, alice):
    assert error_of(laptop, Call("StoreToken", [APP, bytes(64 * 1024 + 1)])) == PREFIX + "TooLarge"
    assert error_of(laptop, Call("StoreToken", [APP, b""])) == PREFIX + "Invalid"
    assert error_of(laptop, Call("Lock", [], {"user": "bob"})) == PREFIX + "NotAllowed"
    assert error_of(laptop, VERIFY, user="bob") == PREFIX + "NotLocal"
    assert error_of(laptop, GET_TOKEN) == PREFIX + "NotEnabled"
    assert error_of(laptop, Call("StoreToken", [APP, b"x"], {"require-hardware": True})) == PREFIX + "KeyUnavailable"
    run_with_touch(laptop, f"fingerkey token store {APP} --account ann", b"secret")
    assert error_of(laptop, Call("GetToken", [APP], {"account": "bea"})) == PREFIX + "AccountMismatch"
    assert error_of(laptop, Call("Unlock", [b"wrong"])) == PREFIX + "WrongPassword"


def test_the_service_ends_a_scan_with_the_released_errors(laptop, alice):
    scan = Call("Verify", send_next_at="waiting")
    assert error_of(laptop, scan, Call("Cancel")) == PREFIX + "Cancelled"
    assert error_of(laptop, scan, Call("Cancel", [], {"password-chosen": True})) == PREFIX + "PasswordChosen"
    assert error_of(laptop, Call("Verify", [], {"timeout": 1})) == PREFIX + "TimedOut"
    laptop.reader.wait_until_idle()

    first = start_calls(laptop, VERIFY)
    laptop.reader.wait_until_armed()
    assert error_of(laptop, VERIFY) == PREFIX + "Busy"
    laptop.reader.answer("ERROR 0")
    assert replies_of(first)[0].error == PREFIX + "ReaderError"
    assert error_of(laptop, Call("Verify", [], {"attempts": 1}), touches=["thumb"]) == PREFIX + "TooManyAttempts"


def test_the_service_names_the_state_of_the_machine_with_the_released_errors(laptop):
    laptop.login()
    assert error_of(laptop, VERIFY) == PREFIX + "NotEnrolled"
    laptop.enroll()
    assert error_of(laptop, Call("Verify", [], {"reader": "no such reader"})) == PREFIX + "NoReader"
    laptop.set_lid(closed=True)
    assert error_of(laptop, VERIFY) == PREFIX + "LidClosed"
    laptop.set_lid(closed=False)
    laptop.run("chown bob /var/lib/fprint/alice")
    assert error_of(laptop, VERIFY) == PREFIX + "EnrollmentUnknown"
    laptop.run("fingerkey lock", "alice")
    assert error_of(laptop, VERIFY) == PREFIX + "LockedOut"
    laptop.run("usermod --lock alice")
    assert error_of(laptop, VERIFY) == PREFIX + "AccountLocked"
    laptop.configure("enabled = no")
    assert error_of(laptop, VERIFY) == PREFIX + "DisabledByAdmin"
    laptop.run("systemctl stop fingerkeyd && yes damaged | head -c 8192 >/var/lib/fingerkey/state.db")
    assert error_of(laptop, Call("ListCredentials")) == PREFIX + "ServiceUnavailable"


def test_the_service_refuses_a_first_login_with_the_released_error(laptop, alice):
    laptop.configure("first-login = password")
    laptop.reboot()
    sign_in = Call("SignIn", ["gdm-fingerprint"], {"user": "alice"})
    assert error_of(laptop, sign_in, user="root") == PREFIX + "FirstLogin"


def test_the_service_refuses_an_ended_credential_with_the_released_errors(laptop, alice):
    laptop.run("fingerkey revoke --user alice")
    assert error_of(laptop, VERIFY) == PREFIX + "Revoked"

    enable(laptop)
    laptop.run("chpasswd", stdin=b"alice:" + PASSWORD)
    assert error_of(laptop, VERIFY) == PREFIX + "PasswordChanged"

    enable(laptop)
    laptop.enroll()
    assert error_of(laptop, VERIFY) == PREFIX + "EnrollmentChanged"

    enable(laptop)
    laptop.run("systemctl stop fingerkeyd && rm /var/lib/fingerkey/host.key")
    assert error_of(laptop, VERIFY) == PREFIX + "KeyLost"

    enable(laptop)
    store_token(laptop, b"secret")
    laptop.configure("idle-limit = 1s")
    time.sleep(1)
    assert error_of(laptop, VERIFY) == PREFIX + "Idle"
    assert error_of(laptop, GET_TOKEN) == PREFIX + "Expired"
