"""A token is released after its owner's touch, to its owner, and at no other time."""

import base64
import random

from steps import APP, get_token, refusal, refused_without_a_scan, store_token

MARK = b"a-token-that-no-file-may-hold"
BINARY = b"\0\n" + MARK + bytes(range(256)) + b"\r\n\n"
LIMIT = 64 * 1024


def test_a_binary_token_comes_back_after_a_restart_and_a_reboot(laptop, alice):
    store_token(laptop, BINARY)
    laptop.run("systemctl restart fingerkeyd")
    assert get_token(laptop) == BINARY
    laptop.reboot()
    laptop.login()
    laptop.reader.wait_until_idle()
    assert get_token(laptop) == BINARY


def test_a_token_is_nowhere_on_disk_in_the_clear(laptop, alice):
    store_token(laptop, MARK)
    assert get_token(laptop) == MARK
    laptop.write("/var/tmp/control", MARK)
    laptop.run("journalctl --output=export >/var/tmp/journal")  # Its own files may be compressed.
    forms = b"\n".join([MARK, MARK.hex().encode(), base64.b64encode(MARK).rstrip(b"=")])
    found = laptop.run("grep -rlaFi -D skip -f - /etc /home /root /run /tmp /var /dev/shm", stdin=forms, check=False)
    assert found.out == "/var/tmp/control\n"


def test_only_root_can_read_the_state(laptop, alice):
    store_token(laptop, MARK)
    assert laptop.run("stat -c '%U %a' /var/lib/fingerkey").out == "root 700\n"
    assert set(laptop.run("stat -c '%U %a' /var/lib/fingerkey/*").out.splitlines()) <= {"root 600", "root 400"}


def test_a_wrong_finger_releases_nothing(laptop, alice):
    store_token(laptop, MARK)
    assert get_token(laptop) == MARK
    job = laptop.start(f"fingerkey token get {APP}", "alice")
    for _ in range(3):
        laptop.touch("thumb")
    result = job.wait()
    assert (result.status, result.stdout) == (3, b"")


def test_another_user_gets_nothing(laptop, alice):
    store_token(laptop, MARK)
    assert get_token(laptop) == MARK
    assert APP in laptop.run("fingerkey token list", "alice").out
    laptop.enroll("bob", finger="bobs")
    laptop.login("bob")

    assert refused_without_a_scan(laptop, f"fingerkey token get {APP}", "bob") == (4, "not-enabled")
    assert APP not in laptop.run("fingerkey token list", "bob").out
    for command in [f"token get {APP}", f"token delete {APP}", "token list"]:
        assert refused_without_a_scan(laptop, f"fingerkey {command} --user alice", "bob") == (5, "not-allowed")
    laptop.run(f"fingerkey token delete {APP}", "bob", check=False)

    alice.run("loginctl activate")
    assert get_token(laptop) == MARK


def test_a_deleted_token_is_gone_without_a_touch(laptop, alice):
    store_token(laptop, MARK)
    laptop.run(f"fingerkey token delete {APP}", "alice")
    assert refused_without_a_scan(laptop, f"fingerkey token get {APP}") == (4, "not-enabled")


def test_a_secret_may_fill_the_limit_but_not_pass_it(laptop, alice):
    largest = random.Random(1).randbytes(LIMIT)
    store_token(laptop, largest)
    assert refused_without_a_scan(laptop, f"fingerkey token store {APP}", stdin=largest + b"!") == (2, "too-large")
    assert get_token(laptop) == largest


def test_an_empty_secret_is_refused_before_any_touch(laptop, alice):
    store_token(laptop, b"1")
    assert refused_without_a_scan(laptop, f"fingerkey token store {APP}") == (2, "invalid")
    assert get_token(laptop) == b"1"


def test_an_endless_secret_is_refused_in_bounded_memory(laptop, alice):
    store_token(laptop, MARK)
    command = f"ulimit -d 65536; yes | fingerkey token store {APP}"
    assert refused_without_a_scan(laptop, command) == (2, "too-large")
    assert get_token(laptop) == MARK


def test_a_refused_store_leaves_the_old_token_whole(laptop, alice):
    store_token(laptop, BINARY)
    job = laptop.start(f"fingerkey token store {APP} --attempts 1 --json", "alice", b"new")
    laptop.touch("thumb")
    assert refusal(job.wait()) == (3, "too-many-attempts")
    assert get_token(laptop) == BINARY


def test_a_cancelled_store_leaves_the_old_token_whole(laptop, alice):
    store_token(laptop, BINARY)
    alice.start(f"echo new | fingerkey token store {APP}")
    laptop.reader.wait_until_armed()
    alice.send("\x03")
    assert alice.finish().status == 130
    laptop.reader.wait_until_idle()
    assert get_token(laptop) == BINARY


def test_a_store_whose_caller_is_killed_leaves_the_old_token_whole(laptop, alice):
    store_token(laptop, BINARY)
    job = laptop.start(f"fingerkey token store {APP}", "alice", b"new")
    laptop.reader.wait_until_armed()
    laptop.run(f"systemctl kill --signal=KILL {job.unit}")
    laptop.reader.wait_until_idle()
    assert get_token(laptop) == BINARY
