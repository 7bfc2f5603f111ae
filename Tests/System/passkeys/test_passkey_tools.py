"""libfido2's tools and OpenSSH, unmodified, with the passkey device."""

from base64 import b64encode

from desktop_support import press
from passkey_support import DEVICE, SITE, listed

HASH = b64encode(bytes(range(32))).decode()
SALT = b64encode(bytes(32)).decode()
SSH_OPTIONS = "-o StrictHostKeyChecking=accept-new -o IdentitiesOnly=yes -o IdentityAgent=none"


def test_libfido2_and_openssh_work_with_it(passkeys):
    assert passkeys.run_tool("fido2-token -L", touches=0).startswith(f"{DEVICE}: ")
    assert "credMgmt" in passkeys.run_tool(f"fido2-token -I {DEVICE}", touches=0)
    ann = create(passkeys, "ann")
    ben = create(passkeys, "ben")
    fido2_assert_verifies(passkeys, ann)
    fido2_token_lists_renames_and_deletes(passkeys, ann, ben)
    an_ssh_key_logs_in_and_signs(passkeys)


def create(passkeys, account):
    """Returns the passkey's id. The file named after the account has that, and then its public key."""
    passkeys.run_tool(f"printf '%s\\n' {HASH} {SITE} {account} {b64encode(account.encode()).decode()}"
                      f" | fido2-cred -M -r -h {DEVICE} >made; fido2-cred -V -h -i made -o {account}")
    return passkeys.laptop.read(f"/home/alice/{account}").decode().split()[0]


def fido2_assert_verifies(passkeys, ann):
    passkeys.run_tool(f"printf '%s\\n' {HASH} {SITE} {ann} {SALT} | fido2-assert -G -p -h {DEVICE} >signed;"
                      " tail -n +2 ann >ann.pem; fido2-assert -V -p -v -h -i signed ann.pem es256")
    assert passkeys.shell.run("tail -n +2 ben >ben.pem; fido2-assert -V -p -v -h -i signed ben.pem es256").status == 1


def fido2_token_lists_renames_and_deletes(passkeys, ann, ben):
    assert "existing rk(s): 2" in passkeys.run_tool(f"fido2-token -I -c {DEVICE}")
    assert SITE in passkeys.run_tool(f"fido2-token -L -r {DEVICE}")
    accounts = passkeys.run_tool(f"fido2-token -L -k {SITE} {DEVICE}")
    assert ann in accounts and ben in accounts

    user_id = b64encode(b"ann").decode()
    passkeys.run_tool(f"fido2-token -S -c -i {ann} -k {user_id} -n anne -p Anne {DEVICE}", touches=2)
    assert listed(passkeys.laptop) == [(SITE, "anne"), (SITE, "ben")]

    # The touch that lists is not enough to delete.
    delete = f"fido2-token -D -i {ben} {DEVICE}"
    passkeys.shell.start(f"with-hidraw {delete}")
    passkeys.prompt.do("see:wants to see the sites")
    passkeys.laptop.touch()
    passkeys.prompt.do(f'see:delete the passkey of "ben" at {SITE}', *press("Cancel"))
    assert passkeys.shell.finish().status != 0
    assert len(listed(passkeys.laptop)) == 2
    passkeys.run_tool(delete, touches=2)
    assert listed(passkeys.laptop) == [(SITE, "anne")]


def an_ssh_key_logs_in_and_signs(passkeys):
    laptop = passkeys.laptop
    passkeys.run_tool("ssh-keygen -q -t ecdsa-sk -N '' -f key")
    laptop.run("cat /home/alice/key.pub >>/home/bob/.ssh/authorized_keys; systemctl start ssh")
    assert passkeys.run_tool(f"ssh {SSH_OPTIONS} -i key bob@localhost whoami").endswith("bob\n")
    checked = passkeys.run_tool(
        "echo text >text; ssh-keygen -q -Y sign -n file -f key text; echo alice $(cat key.pub) >signers;"
        " ssh-keygen -Y verify -n file -f signers -I alice -s text.sig <text")
    assert 'Good "file" signature for alice with ECDSA-SK key' in checked
