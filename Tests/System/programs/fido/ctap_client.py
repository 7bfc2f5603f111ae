"""Does with the laptop's only security key what a browser does, with python-fido2's transport and cryptography."""

import os
import time
from collections.abc import Sequence
from hashlib import sha256
from typing import Any

from fido2 import cbor
from fido2.ctap import CtapError
from fido2.ctap2.pin import PinProtocolV1, PinProtocolV2
from fido2.hid import CTAPHID, CtapHidDevice, list_descriptors, open_connection
from relying_party import Ceremony, is_signed_by

# CTAP 2.1, section 6. The keys of requests and replies are the numbers that it gives them.
MAKE_CREDENTIAL, GET_ASSERTION, CLIENT_PIN, GET_NEXT_ASSERTION = 1, 2, 6, 8
GET_KEY_AGREEMENT, GET_TOKEN_USING_UV = 2, 6
MAY_CREATE, MAY_SIGN_IN = 1, 2
ES256 = -7
FLAGS_OFFSET = 32
PROTOCOLS = {1: PinProtocolV1, 2: PinProtocolV2}
Passkey = dict[str, Any]


def _descriptors(passkeys: Sequence[Passkey]) -> list[dict[str, Any]]:
    return [{"type": "public-key", "id": passkey["id"]} for passkey in passkeys]


class CancelFile:
    """While this file exists, python-fido2 cancels the request that it is waiting for."""

    def is_set(self) -> bool:
        return os.path.exists("/tmp/cancel-ctap")


class CtapClient:
    """An open device. `verification` is how a request asks for the user:

    "token" gets a token first, as browsers do. "last token" uses the one from before. "option" sets `uv` in the
    request, and "none" asks only for presence.
    """

    def __init__(self) -> None:
        descriptor, = list_descriptors()
        self._connection = open_connection(descriptor)
        self._device = CtapHidDevice(descriptor, self._connection)
        self._protocol = PinProtocolV2()
        self._token = b""

    def close(self) -> None:
        self._device.close()

    # Reports and single commands

    def write_reports(self, reports: list[bytes]) -> None:
        for report in reports:
            self._connection.write_packet(report)

    def read_report(self) -> bytes:
        return bytes(self._connection.read_packet())

    def encode(self, value: Any) -> bytes:
        return bytes(cbor.encode(value))

    def command(self, code: int, request: dict[int, Any] | None = None) -> Any:
        present = {key: value for key, value in (request or {}).items() if value not in (None, [], {})}
        message = bytes([code]) + (cbor.encode(present) if present else b"")
        reply = self._device.call(CTAPHID.CBOR, message, CancelFile())
        if reply[0] != 0:
            raise CtapError(reply[0])
        if len(reply) == 1:
            return None
        value = cbor.decode(reply[1:])
        assert cbor.encode(value) == reply[1:], "The reply is not canonical CBOR."
        return value

    def get_token(self, site: str, permissions: int, protocol: int = 2) -> None:
        self._protocol = PROTOCOLS[protocol]()
        key, secret = self._agree_on_secret()
        reply = self.command(CLIENT_PIN, {1: protocol, 2: GET_TOKEN_USING_UV, 3: key, 9: permissions, 10: site})
        self._token = self._protocol.decrypt(secret, reply[2])

    # Whole ceremonies, which the relying party verifies

    def create(
        self, site: str, account: str = "ann", discoverable: bool = True, exclude: Sequence[Passkey] = (),
        extensions: dict[str, Any] | None = None, verification: str = "token", protocol: int = 2,
        site_name: str = "A site",
    ) -> Passkey:
        ceremony = Ceremony(site, f"https://{site}")
        client_data = ceremony.client_data("webauthn.create")
        if verification == "token":
            self.get_token(site, MAY_CREATE | MAY_SIGN_IN, protocol)
        reply = self.command(MAKE_CREDENTIAL, {
            1: sha256(client_data).digest(),
            2: {"id": site, "name": site_name},
            3: {"id": sha256(account.encode()).digest(), "name": account, "displayName": account},
            4: [{"type": "public-key", "alg": ES256}],
            5: _descriptors(exclude),
            6: extensions,
            7: {"rk": discoverable, **({"uv": True} if verification == "option" else {})},
            **self._proof(verification, client_data, 8),
        })
        attestation = cbor.encode({"fmt": reply[1], "authData": reply[2], "attStmt": reply[3]})
        data = ceremony.verify_registration(client_data, attestation)
        return {
            "id": bytes(data.credential_data.credential_id),
            "stored": bytes(data.credential_data),
            "format": reply[1],
            "extensions": dict(data.extensions or {}),
        }

    def sign_in(
        self, site: str, known: Sequence[Passkey], allow: Sequence[Passkey] = (), salts: bytes = b"",
        verification: str = "token", protocol: int = 2,
    ) -> list[dict[str, Any]]:
        """Returns every assertion that the device offers. Each must be from one of the `known` passkeys."""
        ceremony = Ceremony(site, f"https://{site}")
        client_data = ceremony.client_data("webauthn.get")
        if verification == "token":
            self.get_token(site, MAY_SIGN_IN, protocol)
        secret, extensions = self._ask_for_hmac(salts) if salts else (b"", {})
        first = self.command(GET_ASSERTION, {
            1: site,
            2: sha256(client_data).digest(),
            3: _descriptors(allow),
            4: extensions,
            5: {"uv": True} if verification == "option" else None,
            **self._proof(verification, client_data, 6),
        })
        replied_at = time.perf_counter()
        replies = [first] + [self.command(GET_NEXT_ASSERTION) for _ in range(first.get(5, 1) - 1)]
        stored = [passkey["stored"] for passkey in known]
        assertions = []
        for reply in replies:
            data = ceremony.verify_sign_in(stored, reply[1]["id"], client_data, reply[2], reply[3])
            assertions.append({
                "id": reply[1]["id"],
                "account": reply.get(4, {}).get("name"),
                "hmac": self._protocol.decrypt(secret, data.extensions["hmac-secret"]) if salts else None,
                "replied_at": replied_at,
            })
        return assertions

    def probe(self, site: str, passkey: Passkey, salts: bytes = b"") -> dict[str, Any]:
        """Asks with `up: false` whether the device has a passkey, and says what the answer would be good for."""
        ceremony = Ceremony(site, f"https://{site}")
        client_data_hash = sha256(ceremony.client_data("webauthn.get")).digest()
        _, extensions = self._ask_for_hmac(salts) if salts else (b"", {})
        reply = self.command(
            GET_ASSERTION, {1: site, 2: client_data_hash, 3: _descriptors([passkey]), 4: extensions, 5: {"up": False}})
        is_signed = is_signed_by(passkey["stored"], reply[2] + client_data_hash, reply[3])
        return {"flags": reply[2][FLAGS_OFFSET], "is_signed": is_signed}

    def _agree_on_secret(self) -> Any:
        reply = self.command(CLIENT_PIN, {1: self._protocol.VERSION, 2: GET_KEY_AGREEMENT})
        return self._protocol.encapsulate(reply[1])

    def _ask_for_hmac(self, salts: bytes) -> tuple[bytes, dict[str, Any]]:
        key, secret = self._agree_on_secret()
        encrypted = self._protocol.encrypt(secret, salts)
        request = {1: key, 2: encrypted, 3: self._protocol.authenticate(secret, encrypted)}
        if self._protocol.VERSION != 1:
            request[4] = self._protocol.VERSION
        return secret, {"hmac-secret": request}

    def _proof(self, verification: str, client_data: bytes, key: int) -> dict[int, Any]:
        """The request's pinUvAuthParam under `key`, and its pinUvAuthProtocol under the next key."""
        if verification in ("option", "none"):
            return {}
        proof = self._protocol.authenticate(self._token, sha256(client_data).digest())
        return {key: proof, key + 1: self._protocol.VERSION}
