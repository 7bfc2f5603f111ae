"""The relying party http://localhost:8000. It prints a line of JSON for each registration or sign-in.

Each press of the page's button starts the ceremony that the file /run/web-site/next describes, as a JSON object with
`action` ("register" or "sign-in"), `verification`, and perhaps `account`, `discoverable`, `allow` and `salt`.
"""

import json
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

from fido2.utils import websafe_decode, websafe_encode
from relying_party import Ceremony

PORT = 8000
NEXT = Path("/run/web-site/next")
PAGE = Path(__file__).with_name("web_site.html")


class Site:
    def __init__(self) -> None:
        self._stored: list[bytes] = []

    def begin(self) -> dict[str, Any]:
        """The options for the browser, in WebAuthn's JSON form."""
        self._wish = json.loads(NEXT.read_text())
        self._ceremony = Ceremony("localhost", f"http://localhost:{PORT}", self._wish["verification"])
        options = self._creation_options() if self._wish["action"] == "register" else self._request_options()
        options.update(challenge=websafe_encode(self._ceremony.challenge), timeout=120_000)
        return {"action": self._wish["action"], "options": options}

    def finish(self, answer: dict[str, Any]) -> dict[str, Any]:
        if "error" in answer:
            return answer
        try:
            data = self._verify(websafe_decode(answer["id"]), answer["response"])
        except Exception as error:
            return {"error": repr(error)}
        return {
            "id": answer["id"],
            "user_verified": data.is_user_verified(),
            "account": websafe_decode(answer["response"].get("userHandle") or "").decode(),
            "prf": answer["clientExtensionResults"].get("prf"),
        }

    def _verify(self, credential_id: bytes, response: dict[str, str]) -> Any:
        client_data = websafe_decode(response["clientDataJSON"])
        if self._wish["action"] == "register":
            data = self._ceremony.verify_registration(client_data, websafe_decode(response["attestationObject"]))
            self._stored.append(bytes(data.credential_data))
            return data
        signed = websafe_decode(response["authenticatorData"]), websafe_decode(response["signature"])
        return self._ceremony.verify_sign_in(self._stored, credential_id, client_data, *signed)

    def _creation_options(self) -> dict[str, Any]:
        account = self._wish["account"]
        is_discoverable = self._wish["discoverable"]
        return {
            "rp": {"id": "localhost", "name": "Example"},
            "user": {"id": websafe_encode(account.encode()), "name": account, "displayName": account},
            "pubKeyCredParams": [{"type": "public-key", "alg": algorithm} for algorithm in (-8, -7, -257)],
            "authenticatorSelection": {
                "residentKey": "required" if is_discoverable else "discouraged",
                "userVerification": self._wish["verification"],
            },
            "extensions": {"prf": {}} if is_discoverable else {},
        }

    def _request_options(self) -> dict[str, Any]:
        salt = websafe_encode(self._wish.get("salt", "").encode())
        return {
            "rpId": "localhost",
            "allowCredentials": [{"type": "public-key", "id": name} for name in self._wish.get("allow", [])],
            "userVerification": self._wish["verification"],
            "extensions": {"prf": {"eval": {"first": salt}}} if salt else {},
        }


class Handler(BaseHTTPRequestHandler):
    site = Site()

    def do_GET(self) -> None:
        self._reply("text/html", PAGE.read_bytes())

    def do_POST(self) -> None:
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        if self.path == "/begin":
            self._reply("application/json", json.dumps(self.site.begin()).encode())
            return
        outcome = json.dumps(self.site.finish(body))
        print("outcome", outcome, flush=True)
        self._reply("application/json", outcome.encode())

    def _reply(self, content_type: str, body: bytes) -> None:
        self.send_response(200)
        self.send_header("Content-Type", content_type)
        self.end_headers()
        self.wfile.write(body)


if __name__ == "__main__":
    server = ThreadingHTTPServer(("127.0.0.1", PORT), Handler)
    print("listening", flush=True)
    server.serve_forever()
