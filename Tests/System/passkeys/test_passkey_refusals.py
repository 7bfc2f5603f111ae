"""What the passkey device never does. Each refusal stands beside the same request being allowed."""

from desktop_support import ENVIRONMENT
from passkey_support import DEVICE, MAY_CREATE, MAY_SIGN_IN, SITE, Client, Status, listed
from passkey_support import wait_for_device, wait_for_no_device
from steps import set_locked

GET_ASSERTION, RESET, GET_NEXT_ASSERTION = 2, 7, 8
OTHER_SITE = "example.net"


def test_one_touch_allows_one_operation_for_one_site(passkeys):
    laptop, client = passkeys.laptop, passkeys.client
    passkey = client.with_touch("create", SITE, extensions={"hmac-secret": True})
    other = client.with_touch("create", OTHER_SITE)

    def use_last_token(method, *arguments):
        return client.status_without_scan(method, *arguments, verification="last token")

    with client.holding_the_device():
        assert use_last_token("sign_in", SITE, [passkey]) == Status.PIN_AUTH_INVALID

        client.with_touch("get_token", SITE, MAY_SIGN_IN)
        # A probe does not use the touch up.
        assert client.call("probe", SITE, passkey) == {"flags": 0, "is_signed": False}
        assert use_last_token("sign_in", SITE, [passkey]) == Status.OK
        assert use_last_token("sign_in", SITE, [passkey]) == Status.PIN_AUTH_INVALID

        client.with_touch("get_token", SITE, MAY_SIGN_IN)
        assert use_last_token("sign_in", OTHER_SITE, [other]) == Status.PIN_AUTH_INVALID
        client.with_touch("get_token", SITE, MAY_SIGN_IN)
        assert use_last_token("create", SITE, "ben") == Status.PIN_AUTH_INVALID

        client.with_touch("get_token", SITE, MAY_CREATE | MAY_SIGN_IN)
        assert use_last_token("create", OTHER_SITE, "ben") == Status.PIN_AUTH_INVALID
        # The prompt has said "create", so this touch must not sign in.
        client.with_touch("get_token", SITE, MAY_CREATE | MAY_SIGN_IN)
        assert use_last_token("sign_in", SITE, [passkey]) != Status.OK
        client.with_touch("get_token", SITE, MAY_CREATE | MAY_SIGN_IN)
        assert use_last_token("create", SITE, "ben") == Status.OK
        assert use_last_token("create", SITE, "cat") == Status.PIN_AUTH_INVALID

        client.with_touch("get_token", SITE, MAY_SIGN_IN)
        set_locked(laptop, True)
        assert use_last_token("sign_in", SITE, [passkey]) in (Status.NOT_ALLOWED, Status.PIN_AUTH_INVALID)
        set_locked(laptop, False)
        assert use_last_token("sign_in", SITE, [passkey]) == Status.PIN_AUTH_INVALID

    assert client.call("probe", SITE, passkey) == {"flags": 0, "is_signed": False}
    assert client.status_without_scan("probe", SITE, passkey, salts=bytes(32)) != Status.OK
    assert client.status_without_scan("command", RESET) in (Status.OPERATION_DENIED, Status.NOT_ALLOWED)
    assert client.status_without_scan("create", "io.systemd.cryptsetup") != Status.OK
    assert listed(laptop) == [(OTHER_SITE, "ann"), (SITE, "ann"), (SITE, "ben")]

    laptop.configure("timeout = 1s")
    client.start_scan("sign_in", SITE, [passkey])
    assert client.status() == Status.USER_ACTION_TIMEOUT


def test_it_serves_only_the_user_who_is_at_an_unlocked_screen_with_a_prompt(passkeys):
    passkey = passkeys.client.with_touch("create", SITE)
    nothing_behind_a_locked_screen(passkeys, passkey)
    nothing_while_a_remote_program_holds_the_device(passkeys, passkey)
    nothing_without_the_prompt(passkeys, passkey)
    another_user_gets_a_new_device_and_other_passkeys(passkeys, passkey)


def is_refused(client, passkey):
    statuses = [
        client.status_without_scan("sign_in", SITE, [passkey]),
        client.status_without_scan("sign_in", SITE, [passkey], verification="none"),
        client.status_without_scan("create", SITE, "ben"),
    ]
    return statuses == [Status.NOT_ALLOWED] * 3


def nothing_behind_a_locked_screen(passkeys, passkey):
    laptop, client = passkeys.laptop, passkeys.client
    client.start_scan("sign_in", SITE, [passkey])
    set_locked(laptop, True)
    assert client.status() == Status.NOT_ALLOWED
    laptop.reader.wait_until_idle()
    assert is_refused(client, passkey)
    set_locked(laptop, False)
    assert client.signs_in(passkey)

    for account in ["ann", "ben", "cat"]:
        client.with_touch("create", OTHER_SITE, account)
    with client.holding_the_device():
        client.with_touch("command", GET_ASSERTION, {1: OTHER_SITE, 2: bytes(32)})
        assert client.status_without_scan("command", GET_NEXT_ASSERTION) == Status.OK
        set_locked(laptop, True)
        assert client.status_without_scan("command", GET_NEXT_ASSERTION) == Status.NOT_ALLOWED
    set_locked(laptop, False)


def nothing_while_a_remote_program_holds_the_device(passkeys, passkey):
    laptop, local = passkeys.laptop, passkeys.client
    remote = Client(laptop, shell=laptop.ssh())
    assert is_refused(remote, passkey)
    with remote.holding_the_device():
        assert is_refused(local, passkey)

    # A program that opens the device only while the prompt waits would read the reply too.
    latecomer = laptop.ssh()
    for verification in ["token", "none"]:
        local.start_scan("sign_in", SITE, [passkey], verification=verification)
        assert latecomer.run(f"exec 3<{DEVICE}").status == 0
        laptop.touch()
        assert local.status() == Status.NOT_ALLOWED
        latecomer.run("exec 3<&-")
    assert local.signs_in(passkey)


def nothing_without_the_prompt(passkeys, passkey):
    passkeys.prompt.kill()
    # The service waits a few seconds for a prompt, so this asks only once.
    assert passkeys.client.status_without_scan("sign_in", SITE, [passkey]) == Status.NOT_ALLOWED
    passkeys.prompt = passkeys.desktop.start_prompt()
    assert passkeys.client.signs_in(passkey)


def another_user_gets_a_new_device_and_other_passkeys(passkeys, passkey):
    laptop, alices = passkeys.laptop, passkeys.client
    laptop.enroll("bob", finger="bobs")
    alices.call("open")
    alices.start_scan("sign_in", SITE, [passkey])
    bob = laptop.login("bob")
    wait_for_no_device(laptop)
    assert alices.reply()[0] != Status.OK
    laptop.reader.wait_until_idle()

    assert bob.run("fingerkey passkey enable").status == 0
    wait_for_device(laptop, "bob")
    assert laptop.run(f"test -r {DEVICE}", "alice", check=False).status == 1
    alices.start("read_report")
    assert alices.reply() == (Status.OK, b""), "The old descriptor must be at its end."
    alices.call("close")

    bob.run(f"{ENVIRONMENT}; fingerkey-prompt 2>/dev/null &")
    laptop.run("until busctl list --unique | grep -q 'fingerkey-promp.* bob '; do :; done")
    bobs = Client(laptop, "bob")
    assert bobs.status_without_scan("probe", SITE, passkey) == Status.NO_CREDENTIALS
    bobs.start_scan("sign_in", SITE, [passkey], allow=[passkey])
    assert [laptop.touch("index"), laptop.touch("bobs")] == ["verify-no-match", "verify-match"]
    assert bobs.status() == Status.NO_CREDENTIALS

    passkeys.shell.run("loginctl activate")
    wait_for_device(laptop, "alice")
    assert alices.signs_in(passkey)
