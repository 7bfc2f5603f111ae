"""Key pairs from the command line. PyJWT, which shares no code with us, checks the signatures."""

import json

import pytest
from steps import APP, check_signature, create_key, refused_without_a_scan, sign, store_token


def test_a_signature_verifies_against_the_pem_and_the_jwk_and_no_other_key(laptop, alice):
    create_key(laptop, "--account ann")
    pem = laptop.run(f"fingerkey key public {APP}", "alice").out
    jwk = laptop.run(f"fingerkey key public {APP} --json", "alice").out
    challenge = 'a "quoted" \\ challenge, naïve\tand\nlong' + "x" * 4000
    signature = sign(laptop, challenge + "\n")
    header, claims = check_signature(laptop, signature, pem)
    assert check_signature(laptop, signature, jwk) == (header, claims)
    assert header == {"alg": "ES256", "typ": "JWT", "kid": json.loads(jwk)["kid"]}
    assert claims == {"nonce": challenge, "aud": APP, "sub": "ann", "action": "sign-in", "iat": claims["iat"],
                      "exp": claims["iat"] + 300}
    assert check_signature(laptop, sign(laptop, "n", "--action revoke"), pem)[1]["action"] == "revoke"

    create_key(laptop, "--account ann --yes")
    with pytest.raises(AssertionError, match="InvalidSignature"):
        check_signature(laptop, sign(laptop, "n"), pem)


@pytest.mark.parametrize("challenge, reason", [
    (b"", "invalid"), (b"\n", "invalid"), (b"\xff\x00", "invalid"), (b"x" * 4097, "too-large"),
], ids=["empty", "newline", "binary", "long"])
def test_a_bad_challenge_is_refused_before_any_touch(laptop, alice, challenge, reason):
    create_key(laptop)
    assert sign(laptop, "x" * 4096)
    assert refused_without_a_scan(laptop, f"fingerkey key sign {APP}", stdin=challenge) == (2, reason)


def test_a_second_account_is_refused_until_the_key_is_deleted(laptop, alice):
    create_key(laptop, "--account ann")
    assert refused_without_a_scan(laptop, f"fingerkey key create {APP} --account ann") == (2, "invalid")  # No --yes.
    assert refused_without_a_scan(laptop, f"fingerkey key create {APP} --account bea") == (5, "account-mismatch")
    assert refused_without_a_scan(laptop, f"fingerkey key sign {APP} --account bea", stdin=b"n") == (
        5, "account-mismatch")
    laptop.run(f"fingerkey key delete {APP}", "alice")
    create_key(laptop, "--account bea")
    assert "bea" in laptop.run("fingerkey key list", "alice").out


def test_a_key_survives_its_apps_token_but_not_a_change_of_fingers(laptop, alice):
    create_key(laptop)
    store_token(laptop, b"session")
    laptop.run(f"fingerkey token delete {APP}", "alice")
    assert sign(laptop, "n")
    laptop.enroll(name="left-thumb", finger="thumb")
    assert refused_without_a_scan(laptop, f"fingerkey key sign {APP}", stdin=b"n") == (3, "enrollment-changed")
    assert refused_without_a_scan(laptop, f"fingerkey key public {APP}") == (3, "enrollment-changed")
