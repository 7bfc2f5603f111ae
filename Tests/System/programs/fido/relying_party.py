"""A web site's checks, by python-fido2's server. Its calls differ between 0.9, 1 and 2."""

import json
import os
from importlib.metadata import version
from typing import Any

from cryptography.exceptions import InvalidSignature
from fido2 import client, ctap2, webauthn
from fido2.attestation import Attestation
from fido2.server import Fido2Server
from fido2.utils import websafe_encode

MAJOR_VERSION = int(version("fido2").partition(".")[0])
structures = ctap2 if MAJOR_VERSION == 0 else webauthn
ClientData = client.ClientData if MAJOR_VERSION == 0 else webauthn.CollectedClientData


def _verify_attestation(attestation: Any, client_data_hash: bytes) -> None:
    statement = attestation.att_statement if MAJOR_VERSION == 0 else attestation.att_stmt
    Attestation.for_type(attestation.fmt)().verify(statement, attestation.auth_data, client_data_hash)


class Ceremony:
    """One registration or sign-in, with a challenge of its own. A response that is not right raises an error."""

    def __init__(self, site: str, origin: str, user_verification: str = "required") -> None:
        self.challenge = os.urandom(32)
        self._origin = origin
        self._state = {"challenge": websafe_encode(self.challenge), "user_verification": user_verification}
        self._server = Fido2Server({"id": site, "name": site}, "direct", origin.__eq__, _verify_attestation)

    def client_data(self, kind: str) -> bytes:
        """What a browser would have the authenticator sign."""
        return json.dumps({"type": kind, "challenge": self._state["challenge"], "origin": self._origin}).encode()

    def verify_registration(self, client_data: bytes, attestation: bytes) -> Any:
        """Returns the authenticator data. Its `credential_data` is what the site stores."""
        if MAJOR_VERSION < 2:
            parts = ClientData(client_data), structures.AttestationObject(attestation)
            return self._server.register_complete(self._state, *parts)
        credential_id = webauthn.AttestationObject(attestation).auth_data.credential_data.credential_id
        response = _as_json(credential_id, clientDataJSON=client_data, attestationObject=attestation)
        return self._server.register_complete(self._state, response)

    def verify_sign_in(
        self, stored: list[bytes], credential_id: bytes, client_data: bytes, signed_data: bytes, signature: bytes
    ) -> Any:
        """Returns the authenticator data."""
        credentials = [structures.AttestedCredentialData(data) for data in stored]
        authenticator_data = structures.AuthenticatorData(signed_data)
        if MAJOR_VERSION < 2:
            parts = credential_id, ClientData(client_data), authenticator_data, signature
            self._server.authenticate_complete(self._state, credentials, *parts)
            return authenticator_data
        response = _as_json(
            credential_id, clientDataJSON=client_data, authenticatorData=signed_data, signature=signature)
        self._server.authenticate_complete(self._state, credentials, response)
        return authenticator_data


def is_signed_by(stored: bytes, message: bytes, signature: bytes) -> bool:
    try:
        structures.AttestedCredentialData(stored).public_key.verify(message, signature)
    except InvalidSignature:
        return False
    return True


def _as_json(credential_id: bytes, **fields: bytes) -> dict[str, Any]:
    name = websafe_encode(credential_id)
    return {"id": name, "rawId": name, "response": {key: websafe_encode(value) for key, value in fields.items()}}
