"""Sealing and signing with swtpm, a software TPM, through the sandboxed service."""

import json

import pytest
from steps import (APP, GET, check_signature, create_key, doctor_problems, get_token, refusal,
                   refused_without_a_scan, sign, store_token, sudo_by_touch)
from tpm_support import EXTEND, USE_TPM, extend_pcr, start_tpm

TOOLS = "export TPM2TOOLS_TCTI=swtpm:path=/run/tpm/socket; "
# Passes commands on to swtpm, but extends a PCR just before each of the first two unseals.
TPM_PROXY = f"""
import os, socket, subprocess
os.symlink("socket.ctrl", "/run/tpm/proxy.ctrl")
server = socket.socket(socket.AF_UNIX)
server.bind("/run/tpm/proxy")
server.listen()
print("listening", flush=True)
extensions = 0
while True:
    with server.accept()[0] as client:
        if not (command := client.recv(4096)):
            continue
        if command[6:10] == bytes.fromhex("0000015e") and extensions < 2:
            subprocess.run(["python3", "-", "10"], input={EXTEND!r}.encode(), check=True)
            extensions += 1
        with socket.socket(socket.AF_UNIX) as tpm:
            tpm.connect("/run/tpm/socket")
            tpm.sendall(command)
            reply = tpm.recv(4096)
        print("code", reply[6:10].hex(), flush=True)
        client.sendall(reply)
"""


def persist_storage_key(laptop, algorithm, owner_password=""):
    """With "ecc256", it is the key that systemd makes; with "rsa2048", one like Windows'."""
    attributes = "fixedtpm|fixedparent|sensitivedataorigin|userwithauth|noda|restricted|decrypt"
    laptop.run(f"""set -e; {TOOLS}
        tpm2_createprimary -C o -P '{owner_password}' -G {algorithm}:aes128cfb -a '{attributes}' -c key
        tpm2_evictcontrol -C o -P '{owner_password}' -c key 0x81000001; tpm2_flushcontext -t""")


def protection(laptop, kind):
    return json.loads(laptop.run(f"fingerkey {kind} list --json", "alice").out).get("protection")


def refused(laptop, command, stdin=b""):
    """The TPM is asked while the reader is being armed, so a scan may start. Nobody touches."""
    return refusal(laptop.run(f"{command} --json", "alice", stdin, check=False))


@pytest.fixture
def tpm(laptop, alice):
    start_tpm(laptop)
    laptop.configure(USE_TPM)


def test_a_token_and_a_key_are_held_by_the_tpm_across_a_reboot(laptop, tpm):
    store_token(laptop, b"\0secret\xff")
    create_key(laptop, "--require-hardware")
    assert (protection(laptop, "token"), protection(laptop, "key")) == ("tpm", "tpm")
    assert "sealed with the TPM" in laptop.run("fingerkey status", "alice").out
    laptop.reboot()
    start_tpm(laptop)
    laptop.login()
    assert get_token(laptop) == b"\0secret\xff"
    pem = laptop.run(f"fingerkey key public {APP}", "alice").out
    assert check_signature(laptop, sign(laptop, "nonce"), pem)[1]["nonce"] == "nonce"


def test_a_refreshed_token_stays_in_the_tpm(laptop, tpm):
    store_token(laptop, b"old")
    job = laptop.start(f"fingerkey token refresh {APP} -- sed s/old/new/", "alice")
    laptop.touch()
    assert job.wait().status == 0
    assert get_token(laptop) == b"new"
    extend_pcr(laptop, 7)
    assert refused(laptop, GET) == (3, "key-lost")


@pytest.mark.parametrize("change", [lambda laptop: extend_pcr(laptop, 7), lambda laptop: start_tpm(laptop, "second")],
                         ids=["changed PCR", "another TPM"])
def test_a_tpm_that_refuses_the_seal_revokes_and_storing_again_works(laptop, alice, tpm, change):
    store_token(laptop, b"old")
    create_key(laptop)
    extend_pcr(laptop, 8)
    assert get_token(laptop) == b"old"
    change(laptop)
    assert refused(laptop, GET) == (3, "key-lost")
    assert refused(laptop, f"fingerkey key sign {APP}", b"n") == (3, "key-lost")
    assert protection(laptop, "token") is None
    laptop.reader.wait_until_idle()
    store_token(laptop, b"new")
    assert get_token(laptop) == b"new"
    sudo_by_touch(laptop, alice)


def test_a_secret_keeps_the_pcrs_that_it_was_sealed_to(laptop, tpm):
    laptop.configure(USE_TPM, "tpm-pcrs = 8, 15")
    store_token(laptop, b"secret")
    laptop.configure(USE_TPM)
    extend_pcr(laptop, 7)
    assert get_token(laptop) == b"secret"
    extend_pcr(laptop, 15)
    assert refused(laptop, GET) == (3, "key-lost")


@pytest.mark.parametrize("algorithm", ["ecc256", "rsa2048"])
def test_an_owner_password_is_named_and_the_persistent_key_avoids_it(laptop, tpm, algorithm):
    assert doctor_problems(laptop) == {}
    laptop.run(TOOLS + "tpm2_changeauth -c owner word")
    assert "owner password" in laptop.run(f"fingerkey token store {APP}", "alice", b"secret", check=False).err
    assert "owner password" in doctor_problems(laptop)["tpm-fault"]
    persist_storage_key(laptop, algorithm, "word")
    assert doctor_problems(laptop) == {}
    store_token(laptop, b"secret")
    create_key(laptop)
    assert get_token(laptop) == b"secret"
    pem = laptop.run(f"fingerkey key public {APP}", "alice").out
    assert check_signature(laptop, sign(laptop, "nonce"), pem)[1]["nonce"] == "nonce"


def test_what_the_derived_key_wrapped_survives_a_persistent_key_and_an_owner_password(laptop, tpm):
    store_token(laptop, b"secret")
    create_key(laptop)
    persist_storage_key(laptop, "rsa2048")
    assert get_token(laptop) == b"secret" and sign(laptop, "nonce")
    laptop.run(TOOLS + "tpm2_changeauth -c owner word")
    assert refused(laptop, GET) == (4, "key-unavailable")
    laptop.reader.wait_until_idle()
    assert "owner password" in doctor_problems(laptop)["tpm-fault"]
    laptop.run(TOOLS + "tpm2_evictcontrol -C o -P word -c 0x81000001")
    persist_storage_key(laptop, "ecc256", "word")
    assert get_token(laptop) == b"secret" and sign(laptop, "nonce")


def test_a_persistent_key_that_is_gone_erases_only_if_the_tpm_was_cleared(laptop, tpm):
    persist_storage_key(laptop, "rsa2048")
    store_token(laptop, b"secret")
    laptop.run(TOOLS + "tpm2_evictcontrol -C o -c 0x81000001 && tpm2_changeauth -c owner word")
    assert "storage key was removed" in laptop.run(GET, "alice", check=False).err
    laptop.reader.wait_until_idle()
    persist_storage_key(laptop, "rsa2048", "word")
    assert get_token(laptop) == b"secret"
    laptop.run(TOOLS + "tpm2_clear")
    assert refused(laptop, GET) == (3, "key-lost")


def test_another_pcr_that_is_extended_during_an_unseal_loses_nothing(laptop, tpm):
    store_token(laptop, b"secret")
    laptop.write("/tmp/proxy.py", TPM_PROXY)
    proxy = laptop.terminal("exec python3 /tmp/proxy.py")
    proxy.expect("listening")
    laptop.configure("tpm = swtpm:path=/run/tpm/proxy")
    assert get_token(laptop) == b"secret"
    proxy.expect("code 00000128")


def test_an_unreachable_tpm_loses_nothing_and_does_not_delay_sign_in(laptop, alice, tpm):
    store_token(laptop, b"secret")
    laptop.run("systemctl stop tpm")
    assert refused(laptop, GET) == (4, "key-unavailable")
    assert refused(laptop, f"fingerkey token store {APP}", b"other") == (4, "key-unavailable")
    laptop.reader.wait_until_idle()
    assert list(doctor_problems(laptop)) == ["tpm-fault"]
    sudo_by_touch(laptop, alice)
    start_tpm(laptop)
    assert get_token(laptop) == b"secret"


@pytest.mark.parametrize("move", ["systemd-id128 new >/etc/machine-id", "rm /var/lib/fingerkey/host.key"],
                         ids=["another machine id", "no host key"])
def test_state_from_another_machine_is_revoked_and_storing_again_works(laptop, alice, move):
    store_token(laptop, b"old")
    laptop.run(f"systemctl stop fingerkeyd; umount /etc/machine-id; {move}")
    assert refused_without_a_scan(laptop, GET) == (3, "key-lost")
    assert refused_without_a_scan(laptop, "fingerkey verify") == (3, "key-lost")
    store_token(laptop, b"new")
    assert get_token(laptop) == b"new"


def test_hardware_can_be_required_and_host_key_tokens_survive_a_new_tpm(laptop, alice):
    store_token(laptop, b"secret")
    store = f"fingerkey token store {APP}"
    unavailable = (4, "key-unavailable")
    assert refused_without_a_scan(laptop, f"{store} --require-hardware", stdin=b"x") == unavailable
    assert refused_without_a_scan(laptop, f"fingerkey key create {APP} --require-hardware") == unavailable
    laptop.configure("require-tpm = yes")
    assert refused_without_a_scan(laptop, store, stdin=b"x") == unavailable
    assert refused_without_a_scan(laptop, GET) == unavailable
    start_tpm(laptop)
    laptop.configure(USE_TPM)
    assert get_token(laptop) == b"secret"
    assert protection(laptop, "token") == "host-key"


def test_the_sandbox_lets_the_service_open_the_tpm_device(laptop):
    """Another device replaces the chip. A container does not enforce the device list: it is only read."""
    assert "/dev/tpmrm0 rw" in laptop.run("systemctl show fingerkeyd --property=DeviceAllow").out
    laptop.run("mknod -m 660 /dev/tpmrm0 c 10 229; chown nobody:nogroup /dev/tpmrm0")
    for tighter, opens in [("", True), ("CapabilityBoundingSet=~CAP_DAC_OVERRIDE", False)]:
        laptop.write("/run/systemd/system/fingerkeyd.service.d/open.conf",
                     f"[Service]\nExecStartPre=/bin/sh -c 'exec 3<>/dev/tpmrm0'\n{tighter}\n")
        started = laptop.run("systemctl daemon-reload; systemctl restart fingerkeyd", check=False)
        assert (started.status == 0) == opens
