"""Lasting tokens and SSH keys, from the command line."""

import json
from datetime import datetime, timedelta

from harness import PASSWORDS
from released_state import set_service_date
from steps import APP, GET, get_token, refusal, refused_without_a_scan, run_with_touch, status
from tpm_support import USE_TPM, extend_pcr, start_tpm

PASSWORD = PASSWORDS["alice"].encode()
STORE = f"fingerkey token store {APP} --lasting"


def listed(laptop, kind):
    return [json.loads(line) for line in laptop.run(f"fingerkey {kind} list --json", "alice").out.splitlines()]


def test_a_new_finger_and_a_year_lose_nothing(laptop, alice):
    assert "never expires" in run_with_touch(laptop, STORE, b"only copy").out
    run_with_touch(laptop, "fingerkey ssh create work")
    ordinary = run_with_touch(laptop, "fingerkey token store ordinary", b"copy").out
    assert "If it is not used, it is erased on" in ordinary and "A change of fingers" in ordinary

    alice.start("fingerkey enroll left-thumb")
    erased, suspended = alice.expect("[y/N]").split("does not erase these")
    assert "the token of ordinary" in erased and APP not in erased
    assert f"the lasting token of {APP}" in suspended and "the SSH key work" in suspended
    alice.type("n")
    alice.finish()

    laptop.enroll(name="left-thumb", finger="thumb")
    assert refused_without_a_scan(laptop, GET) == (3, "enrollment-changed")
    said = laptop.run(GET, "alice", check=False).err
    assert "`fingerkey trust`" in said and "--password" in said
    assert laptop.run(f"{GET} --password", "alice", PASSWORD).stdout == b"only copy"
    assert refusal(laptop.run(f"{GET} --password --json", "alice", b"wrong", check=False)) == (5, "wrong-password")
    assert [key["suspended"] for key in listed(laptop, "ssh")] == ["enrollment-changed"]
    assert status(laptop)["suspended"] == 2

    trust = run_with_touch(laptop, "fingerkey trust", PASSWORD)
    assert "<- NEW" in trust.err and "the SSH key work" in trust.err
    assert get_token(laptop) == b"only copy"
    assert laptop.run("fingerkey trust", "alice").out == "Nothing is suspended.\n"
    assert status(laptop)["sign_in"] == "revoked"

    set_service_date(laptop, datetime.now() + timedelta(days=365))
    assert refused_without_a_scan(laptop, GET) == (3, "idle")
    laptop.run("fingerkey unlock", "alice", PASSWORD)
    assert get_token(laptop) == b"only copy"
    assert status(laptop)["suspended"] == 0


def test_a_firmware_update_loses_nothing_and_another_tpm_erases_nothing(laptop, alice):
    start_tpm(laptop)
    laptop.configure(USE_TPM)
    assert "clearing that" in run_with_touch(laptop, STORE, b"only copy").out
    extend_pcr(laptop, 7)
    assert get_token(laptop) == b"only copy"

    start_tpm(laptop, "second")
    refused = laptop.run(f"{GET} --json", "alice", check=False)
    assert refusal(refused) == (3, "key-lost") and "nothing is erased" in refused.out
    start_tpm(laptop)
    assert get_token(laptop) == b"only copy"


def test_the_password_opens_it_without_fprintd_or_its_prints(laptop, alice):
    run_with_touch(laptop, STORE, b"only copy")
    laptop.run("systemctl mask --now fprintd; rm -r /var/lib/fprint; touch /var/lib/fprint")
    assert laptop.run(f"{GET} --password", "alice", PASSWORD).stdout == b"only copy"


def test_an_ssh_key_is_one_that_openssh_reads_and_is_erased_only_on_purpose(laptop, alice):
    run_with_touch(laptop, "fingerkey ssh create work")
    key, = listed(laptop, "ssh")
    read = laptop.run("fingerkey ssh public work | ssh-keygen -lf -", "alice").out
    assert read == f"256 {key['fingerprint']} work (ECDSA)\n"
    assert refused_without_a_scan(laptop, "fingerkey ssh create work") == (5, "not-allowed")
    assert refused_without_a_scan(laptop, "fingerkey ssh create 'two words'") == (2, "invalid")

    alice.start("fingerkey ssh delete work")
    alice.expect("no other copy")
    alice.type("n")
    assert alice.finish().status == 130
    assert listed(laptop, "ssh") == [key]
    assert alice.run("fingerkey ssh delete work --yes").status == 0
    assert refused_without_a_scan(laptop, "fingerkey ssh public work") == (4, "not-enabled")


def test_the_log_names_the_program_that_ran_the_command(laptop, alice):
    run_with_touch(laptop, STORE, b"only copy")
    run_with_touch(laptop, f"timeout 60 {GET}")
    last = json.loads(laptop.run("journalctl --sync; fingerkey log --json --user alice").out.splitlines()[-1])
    assert (last["program"], last["started_by"]) == ("/usr/bin/fingerkey", "/usr/bin/timeout")
