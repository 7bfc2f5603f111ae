"""The released methods, signals, options and result keys of the bus interface. Additions do not fail these tests."""

from bus_calls import RELEASED_MEMBERS, SERVICE, Call, call_service, members, replies_of, start_calls
from released_state import PASSWORD
from steps import APP, sudo_by_password

INVALID = "org.fingerkey.Error.Invalid"

TOUCH = {"user": "alice", "timeout": 20, "attempts": 2, "reader": "virtual", "reason": "To test"}
FROM_PAM = {"user": "alice", "remote-host": "", "terminal": "/dev/pts/0", "peer-uid": 1000, "peer-pid": 1}
CREATE = {**TOUCH, "account": "ann", "lifetime": 0, "require-hardware": False, "allow-password": True}
USER = {"user": "alice"}

# Each method with valid arguments, and with a valid value for each of its options.
METHODS = [
    Call("GetStatus", [], {**USER, "readers": False}),
    Call("Enable", [PASSWORD], {**TOUCH, "enrollment": "00"}),
    Call("Disable", [PASSWORD], USER),
    Call("Lock", [], USER),
    Call("Unlock", [PASSWORD], {**FROM_PAM, "service": "sudo"}),
    Call("Revoke", ["alice"], {}),
    Call("Verify", [], TOUCH),
    Call("SignIn", ["sudo"], {**TOUCH, **FROM_PAM}),
    Call("NoteSignIn", ["sudo"], {**FROM_PAM, "can-show": True}),
    Call("NotePasswordChange", [], USER),
    Call("Cancel", [], {"password-chosen": True}),
    Call("StoreToken", [APP, b"secret"], {**CREATE, "context": "{}"}),
    Call("GetToken", [APP], {**TOUCH, "account": "ann", "password": PASSWORD, "refresh": True}),
    Call("ReplaceToken", [APP, b"secret"], {**USER, "context": "{}"}),
    Call("DeleteToken", [APP], USER),
    Call("CreateKey", [APP], {**CREATE, "challenge": "nonce"}),
    Call("Sign", [APP, "nonce"], {**TOUCH, "account": "ann", "password": PASSWORD, "action": "register"}),
    Call("DeleteKey", [APP], USER),
    Call("GetApp", [APP], USER),
    Call("UpdateApp", [APP], {**USER, "last-account": "ann", "declined": True}),
    Call("ListCredentials", [], USER),
    Call("GetLog", [], {**USER, "limit": 1000}),
    Call("GetStatistics", [], USER),
    Call("Subscribe", [], {"prompts": True}),
    Call("Dismiss", [1], {"password-chosen": True}),
]

CREDENTIAL = {"kind": "s", "created": "x", "last-used": "x", "allows-password": "b"}
APP_CREDENTIAL = {**CREDENTIAL, "app": "s", "account": "s", "protection": "s"}
TOKEN = {**APP_CREDENTIAL, "expires": "x"}
KEY = {**APP_CREDENTIAL, "public-key": "s", "jwk": "s", "key-id": "s"}
WAITING = {"message": "s", "reader": "s", "tries-left": "u", "swipe": "b", "finger": "s"}
MISS = {"message": "s", "tries-left": "u"}


def assert_includes(actual, released):
    assert {key: actual.get(key) for key in released} == released


def detail_types(reply, signal_name):
    """The types of a signal's details, by event."""
    signals = [signal for signal in reply.signals if signal["name"] == signal_name]
    return {signal["values"][-2]: signal["types"][-1] for signal in signals}


def test_the_service_and_the_installed_description_have_every_released_method_and_signal(laptop):
    live = laptop.run(f"busctl introspect --xml-interface {SERVICE} /org/fingerkey/Service1").out
    assert_includes(members(live), RELEASED_MEMBERS)
    installed = laptop.read(f"/usr/share/dbus-1/interfaces/{SERVICE}.xml").decode()
    assert_includes(members(installed), RELEASED_MEMBERS)


def test_every_released_option_is_accepted(laptop):
    released_methods = {name for name in RELEASED_MEMBERS if name.startswith("method")}
    assert {f"method {call.method}" for call in METHODS} == released_methods
    # With no reader, no call waits for a touch. The options are checked before the reader is looked for.
    laptop.use_readers()
    laptop.login()
    for method in METHODS:
        unknown = Call(method.method, method.arguments, {"unknown": True})
        known = [Call(method.method, method.arguments, {name: value}) for name, value in method.options.items()]
        unknown_reply, *known_replies = call_service(laptop, unknown, *known)
        assert unknown_reply.error == INVALID, unknown
        for call, reply in zip(known, known_replies):
            assert reply.error != INVALID, call
            assert reply.error is None or reply.error.startswith("org.fingerkey.Error."), call


def test_the_status_has_the_released_keys(laptop, alice):
    [reply] = call_service(laptop, Call("GetStatus"))
    assert_includes(reply.types[0], {
        "user": "s", "sign-in": "s", "support": "s", "readers": "as", "misses": "u", "tries-left": "u",
        "needs-password": "b", "enrollment": "s", "protection": "s", "list-keys": "b",
    })
    assert_includes(reply.values[0], {"sign-in": "on", "support": "ready", "protection": "host-key"})
    assert_includes(reply.types[0]["fingers"][0], {"finger": "s", "enrolled": "x", "change": "s"})
    assert_includes(reply.values[0]["fingers"][0], {"finger": "right-index-finger", "change": "same"})

    laptop.configure("attempts = many")
    [reply] = call_service(laptop, Call("GetStatus"))
    assert_includes(reply.types[0], {"reason": "s", "message": "s", "settings-error": "s"})


def test_tokens_keys_and_apps_have_the_released_keys(laptop, alice):
    stored, released, replaced, created, signed, updated, app = call_service(
        laptop,
        Call("StoreToken", [APP, b"old"], {"account": "ann", "context": "{}"}),
        Call("GetToken", [APP], {"refresh": True}),
        Call("ReplaceToken", [APP, b"new"]),
        Call("CreateKey", [APP], {"account": "ann", "challenge": "nonce"}),
        Call("Sign", [APP, "nonce"]),
        Call("UpdateApp", [APP], {"last-account": "ann"}),
        Call("GetApp", [APP]),
        touches=["index"] * 4,
    )
    assert_includes(stored.types[0], TOKEN)
    assert bytes(released.values[0]) == b"old"
    assert_includes(released.types[1], {**TOKEN, "context": "s"})
    assert replaced.error is None
    assert_includes(created.types[0], {**KEY, "signature": "s"})
    assert signed.types == ["s"]
    assert updated.error is None
    assert_includes(app.types[0], {"last-account": "s", "declined": "b"})
    assert sorted(credential["kind"] for credential in app.values[0]["credentials"]) == ["key", "token"]

    [listed] = call_service(laptop, Call("ListCredentials"))
    kinds = [credential["kind"] for credential in listed.values[0]]
    types_by_kind = dict(zip(kinds, listed.types[0]))
    assert_includes(types_by_kind["sign-in"], CREDENTIAL)
    assert_includes(types_by_kind["token"], TOKEN)
    assert_includes(types_by_kind["key"], KEY)

    [revoked] = call_service(laptop, Call("Revoke", ["alice"]), user="root")
    assert revoked.values == [3]
    [listed] = call_service(laptop, Call("ListCredentials"))
    assert_includes(listed.types[0][0], {"revoked": "s", "message": "s"})


def test_the_advice_for_a_pam_host_has_the_released_keys(laptop):
    laptop.enroll()
    laptop.login()
    [reply] = call_service(laptop, Call("NoteSignIn", ["sudo"], {"can-show": True}))
    assert_includes(reply.types[0], {"wants-password": "b", "notice": "s"})


def test_the_log_and_the_statistics_have_the_released_keys_and_events(laptop, alice):
    sudo_by_password(alice)
    call_service(
        laptop,
        Call("StoreToken", [APP, b"old"]),
        Call("GetToken", [APP], {"refresh": True}),
        Call("ReplaceToken", [APP, b"new"]),
        Call("DeleteToken", [APP]),
        Call("Lock"),
        Call("Verify"),
        Call("Unlock", [PASSWORD]),
        Call("Unlock", [b"wrong"]),
        touches=["thumb", "index", "index"],
    )
    laptop.run("fingerkey revoke --user alice && journalctl --sync")

    log, statistics = call_service(laptop, Call("GetLog"), Call("GetStatistics"))
    assert {event["event"] for event in log.values[0]} >= {
        "biometric_enabled", "biometric_disabled", "biometric_login_success", "biometric_login_failed",
        "fallback_to_password", "biometric_invalidated", "biometric_locked", "biometric_unlocked", "token_refreshed",
        "password_login", "password_rejected",
    }
    types_in_any_event = {}
    for types in log.types[0]:
        assert_includes(types, {"time": "x", "event": "s", "program": "s"})
        types_in_any_event.update(types)
    assert_includes(types_in_any_event, {
        "kind": "s", "service": "s", "app": "s", "reason": "s", "misses": "u", "milliseconds": "u",
    })
    assert_includes(statistics.types[0], {
        "matches": "u", "misses": "u", "failures": "u", "fallbacks": "u", "finger-sign-ins": "u",
        "password-sign-ins": "u", "match-milliseconds": "t",
    })


def test_the_signals_have_the_released_events_and_keys(laptop, alice):
    job = start_calls(
        laptop,
        Call("Subscribe", [], {"prompts": True}),
        Call("StoreToken", [APP, b"secret"], {"reason": "To test", "attempts": 2}),
        Call("SignIn", ["sudo"]),
        Call("GetStatus"),
    )
    laptop.reader.answer("RETRY 1")
    for finger in ["thumb", "thumb", "index"]:
        laptop.touch(finger)
    _, refused_store, sign_in, last = replies_of(job)

    progress = detail_types(refused_store, "Progress")
    assert_includes(progress["accepted"], {"timeout": "u", "enabled": "b", "skip-note": "b"})
    assert_includes(progress["waiting"], {**WAITING, "on-desktop": "b"})
    assert_includes(progress["retry"], {"message": "s", "on-desktop": "b"})
    assert_includes(progress["miss"], {**MISS, "on-desktop": "b"})

    prompt = detail_types(refused_store, "Prompt")
    assert_includes(prompt["opened"], {
        "style": "s", "program": "s", "sandboxed": "b", "kind": "s", "creates": "b", "app": "s", "reason": "s",
    })
    assert_includes(prompt["waiting"], WAITING)
    assert_includes(prompt["retry"], {"message": "s"})
    assert_includes(prompt["miss"], MISS)

    # A prompt may be closed just before or just after the reply to its call.
    prompt_during_sign_in = detail_types(sign_in, "Prompt")
    closed = prompt.get("closed") or prompt_during_sign_in["closed"]
    assert_includes(closed, {"reason": "s", "message": "s"})
    assert_includes(prompt_during_sign_in["opened"], {"service": "s"})
    assert "Changed" in [signal["name"] for signal in sign_in.signals + last.signals]
