"""Creating passkeys and signing in, as a browser does. python-fido2's server verifies every response."""

from pam_support import PASSWORD, miss_three_times
from passkey_support import DEVICE, SITE, Status, listed, wait_for_device, wait_for_no_device
from steps import refusal, run_with_touch

GET_INFO, SELECTION = 4, 11
OTHER_SITE = "example.net"
SALT = bytes(range(32))
OTHER_SALT = bytes(32)
UNKNOWN = {"id": bytes(32)}


def ids(items):
    return [item["id"] for item in items]


def test_each_kind_of_creation_and_sign_in_costs_one_touch(passkeys):
    client = passkeys.client
    info = client.call("command", GET_INFO)
    assert "FIDO_2_1" in info[1] and info[4]["uv"] and "clientPin" not in info[4]

    # These are the ways in which clients ask which of several devices the user means.
    client.with_touch("command", SELECTION)
    for dummy_site in [".dummy", "make.me.blink"]:
        client.status_after_touch("create", dummy_site, discoverable=False, verification="none")
    assert listed(passkeys.laptop) == []

    each_way_to_ask_for_the_user_works(client)
    a_site_gets_its_discoverable_accounts_or_the_passkey_that_it_names(client)
    hmac_secrets_are_stable_and_distinct(client)
    protected_passkeys_are_hidden_until_the_touch(client)


def each_way_to_ask_for_the_user_works(client):
    for options in [{"protocol": 2}, {"protocol": 1}, {"verification": "option"}, {"verification": "none"}]:
        passkey = client.with_touch("create", "ways.example", discoverable=False, **options)
        assert (passkey["format"], passkey["extensions"]) == ("packed", {})
        assertions = client.with_touch("sign_in", "ways.example", [passkey], allow=[passkey], **options)
        assert ids(assertions) == [passkey["id"]]


def a_site_gets_its_discoverable_accounts_or_the_passkey_that_it_names(client):
    ann = client.with_touch("create", SITE, "ann")
    ben = client.with_touch("create", SITE, "ben")
    plain = client.with_touch("create", SITE, "cat", discoverable=False)
    elsewhere = client.with_touch("create", OTHER_SITE, "ann")
    known = [ann, ben, plain, elsewhere]

    offered = client.with_touch("sign_in", SITE, known)
    assert [(one["id"], one["account"]) for one in offered] == [(ben["id"], "ben"), (ann["id"], "ann")]
    assert ids(client.with_touch("sign_in", SITE, known, allow=[UNKNOWN, elsewhere, plain])) == [plain["id"]]
    assert client.status_after_touch("sign_in", SITE, known, allow=[UNKNOWN, elsewhere]) == Status.NO_CREDENTIALS
    assert client.status_after_touch("sign_in", "none.example", known) == Status.NO_CREDENTIALS

    assert client.status_after_touch("create", SITE, "ann", exclude=[UNKNOWN, ann]) == Status.CREDENTIAL_EXCLUDED
    newer_ann = client.with_touch("create", SITE, "ann", exclude=[UNKNOWN, elsewhere])
    assert ids(client.with_touch("sign_in", SITE, [*known, newer_ann])) == ids([newer_ann, ben])
    assert client.signs_in(ann)


def hmac_secrets_are_stable_and_distinct(client):
    def output(passkey, salts, **options):
        assertion, = client.with_touch("sign_in", "prf.example", [passkey], allow=[passkey], salts=salts, **options)
        return assertion["hmac"]

    first, second = [
        client.with_touch("create", "prf.example", account, extensions={"hmac-secret": True})
        for account in ["ann", "ben"]
    ]
    assert first["extensions"] == {"hmac-secret": True}
    secret = output(first, SALT, protocol=2)
    assert len(secret) == 32
    assert output(first, SALT, protocol=1) == secret
    assert output(first, SALT, verification="option") == secret
    other = output(first, OTHER_SALT)
    assert output(first, SALT + OTHER_SALT, protocol=1) == secret + other
    assert len({secret, other, output(second, SALT)}) == 3


def protected_passkeys_are_hidden_until_the_touch(client):
    for level, probe_status in [(1, Status.OK), (2, Status.OK), (3, Status.NO_CREDENTIALS)]:
        passkey = client.with_touch("create", "protected.example", extensions={"credProtect": level})
        assert passkey["extensions"] == {"credProtect": level}
        assert client.status_without_scan("probe", "protected.example", passkey) == probe_status
        assert client.signs_in(passkey, "protected.example")


def test_the_commands_enable_list_delete_and_disable(passkeys):
    laptop, client = passkeys.laptop, passkeys.client
    ann = client.with_touch("create", SITE, "ann")
    ben = client.with_touch("create", SITE, "ben", discoverable=False)
    client.with_touch("create", OTHER_SITE, "ann")
    everything = [(OTHER_SITE, "ann"), (SITE, "ann"), (SITE, "ben")]
    assert listed(laptop) == everything
    assert SITE in laptop.run("fingerkey passkey list", "alice").out
    assert listed(laptop, "bob") == []

    assert "HID_PHYS=fingerkey-passkeys" in laptop.read("/sys/class/hidraw/hidraw0/device/uevent").decode().split()
    assert laptop.run(f"test -r {DEVICE} || test -w /dev/uhid", "bob", check=False).status == 1
    laptop.run("fingerkey passkey disable", "alice")
    wait_for_no_device(laptop)
    assert listed(laptop) == everything
    laptop.run("fingerkey passkey enable", "alice")
    wait_for_device(laptop)
    assert client.signs_in(ann)

    newer_ann = client.with_touch("create", SITE, "ann")
    assert ids(client.with_touch("sign_in", SITE, [ann, newer_ann])) == ids([newer_ann])
    run_with_touch(laptop, f"fingerkey passkey delete {SITE} ann --newest --yes")
    assert ids(client.with_touch("sign_in", SITE, [ann, newer_ann])) == ids([ann])

    deletion = laptop.start(f"fingerkey passkey delete {SITE} ann --yes --json", "alice")
    miss_three_times(laptop)
    assert refusal(deletion.wait()) == (3, "too-many-attempts")
    assert listed(laptop) == everything
    laptop.run(f"fingerkey passkey delete {OTHER_SITE} --yes --password", "alice", PASSWORD.encode())
    laptop.run("fingerkey unlock", "alice", PASSWORD.encode())
    run_with_touch(laptop, f"fingerkey passkey delete {SITE} ann --yes")
    assert listed(laptop) == [(SITE, "ben")]
    assert client.status_after_touch("sign_in", SITE, [ann], allow=[ann]) == Status.NO_CREDENTIALS
    assert client.signs_in(ben)
