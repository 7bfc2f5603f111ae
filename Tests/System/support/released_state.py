"""One of each thing that the release can store: how to make it, and how to check that it still works."""

import base64
import json
import math
import time
from datetime import datetime, timezone
from pathlib import Path

from bus_calls import Call, call_service
from harness import PASSWORDS, Laptop, Terminal
from pam_support import unpack
from saved_files import SavedFiles, read_from_laptop
from steps import APP, enable, refused_without_a_scan, run_with_touch, sign, status, sudo_by_touch

RELEASED = Path(__file__).resolve().parents[2] / "Released"

FIXTURES_MADE = datetime(2020, 1, 1, tzinfo=timezone.utc)
"""The service's date when the fixtures are made. It is long past, so a test that depends on today fails at once."""

WALLET_APP = "org.example.Wallet"
REVOKED_APP = "org.example.Revoked"
DECLINING_APP = "org.example.Declined"
SECRET = bytes(range(256)) + b"\n"
CONTEXT = {"role": "admin"}
WALLET_SECRET = b"the wallet's key"
PASSWORD = PASSWORDS["alice"].encode()

PAM_PATHS = [
    "/etc/pam.d",
    "/usr/share/pam-configs",
    "/var/lib/pam",
    "/var/lib/fingerkey/setup-record",
]

# The times in the signature come from the service's date, which is not today's.
VERIFY_SIGNATURE = """
import json, jwt, sys
signature, key, app = json.load(sys.stdin)
options = {"verify_exp": False, "verify_iat": False}
print(json.dumps(jwt.decode(signature, key, ["ES256"], audience=app, options=options)))
"""


def set_service_date(laptop: Laptop, date: datetime) -> None:
    """From its next start, the service's clock shows a time in the 24 hours after `date`."""
    days = math.ceil((date.timestamp() - time.time()) / 86400)
    laptop.write(
        "/run/systemd/system/fingerkeyd.service.d/date.conf",
        f"[Service]\nEnvironment=LD_PRELOAD=/usr/local/lib/date.so WRONG_DAYS={days}\n",
    )
    laptop.run("systemctl daemon-reload && systemctl stop fingerkeyd")


def add_other_pam_users(laptop: Laptop) -> None:
    """Turns pam_fprintd on and adds GDM's stacks, so that `fingerkey setup` makes every kind of change."""
    unpack(laptop, "gdm3")
    laptop.run("DEBIAN_FRONTEND=noninteractive pam-auth-update --enable fprintd")


def pam_files(laptop: Laptop) -> SavedFiles:
    """Every file that `fingerkey setup` may change."""
    files = read_from_laptop(laptop, PAM_PATHS)
    return {path: file for path, file in files.items() if file.content is not None}


def make_state(laptop: Laptop) -> str:
    """alice must be signed in and have a finger. Returns the public half of her new key, as PEM."""
    run_with_touch(laptop, f"fingerkey token store {REVOKED_APP}", b"revoked")
    laptop.run("fingerkey revoke --user alice")

    enable(laptop)
    run_with_touch(laptop, f"fingerkey token store {APP} --account ann --context '{json.dumps(CONTEXT)}'", SECRET)
    run_with_touch(laptop, f"fingerkey key create {APP} --account ann")
    store_wallet = Call("StoreToken", [WALLET_APP, WALLET_SECRET], {"lifetime": 0, "allow-password": True})
    decline = Call("UpdateApp", [DECLINING_APP], {"last-account": "bea", "declined": True})
    replies = call_service(laptop, store_wallet, decline, touches=["index"])
    assert [reply.error for reply in replies] == [None, None]

    miss = laptop.start("fingerkey verify --attempts 1", "alice")
    laptop.touch("thumb")
    miss.wait()
    return laptop.run(f"fingerkey key public {APP}", "alice").out


def check_state(laptop: Laptop, alice: Terminal, public_key: str, protection: str) -> None:
    """Uses all that `make_state` made. PAM must be set up."""
    before = status(laptop)
    assert before["sign_in"] == "on"
    assert before["misses"] == 1
    assert [finger["change"] for finger in before["fingers"]] == ["same"]
    sudo_by_touch(laptop, alice)

    _check_token(laptop, protection)
    _check_key(laptop, public_key, protection)
    check_wallet(laptop)
    assert refused_without_a_scan(laptop, f"fingerkey token get {REVOKED_APP}") == (3, "revoked")

    [reply] = call_service(laptop, Call("GetApp", [DECLINING_APP]))
    assert reply.values[0]["last-account"] == "bea"
    assert reply.values[0]["declined"] is True


def check_wallet(laptop: Laptop) -> None:
    """This token has no end date, and the account password opens it too."""
    [reply] = call_service(laptop, Call("GetToken", [WALLET_APP], {"password": PASSWORD}))
    assert reply.error is None
    assert bytes(reply.values[0]) == WALLET_SECRET
    assert "expires" not in reply.values[1]


def _check_token(laptop: Laptop, protection: str) -> None:
    assert run_with_touch(laptop, f"fingerkey token get {APP}").stdout == SECRET
    token = json.loads(run_with_touch(laptop, f"fingerkey token get {APP} --json").out)
    assert base64.b64decode(token["secret_base64"]) == SECRET
    assert token["account"] == "ann"
    assert token["context"] == CONTEXT
    assert token["protection"] == protection


def _check_key(laptop: Laptop, public_key: str, protection: str) -> None:
    assert laptop.run(f"fingerkey key public {APP}", "alice").out == public_key
    assert json.loads(laptop.run("fingerkey key list --json", "alice").out)["protection"] == protection

    signature = sign(laptop, "challenge")
    laptop.write("/tmp/verify.py", VERIFY_SIGNATURE)
    verified = laptop.run("python3 /tmp/verify.py", stdin=json.dumps([signature, public_key, APP]).encode())
    claims = json.loads(verified.out)
    assert claims["nonce"] == "challenge"
    assert claims["sub"] == "ann"
