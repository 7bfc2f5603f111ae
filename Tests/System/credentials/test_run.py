"""`fingerkey run` gives a stored .env file to a command."""

import json

from command_secrets import finish_with_touches, logged_askers
from harness import PASSWORDS
from steps import APP, run_with_touch

RUN = f"fingerkey run {APP} --"
SAVED_ON_WINDOWS = (
    b"\xef\xbb\xbf# The staging keys\r\n"
    b"export KEY = first # replaced below\r\n"
    b"KEY=s3cret#1\r\n"
    b"TEXT=\"$HOME $(touch /tmp/ran) `touch /tmp/ran`\"\r\n"
    b"PEM='-----BEGIN\r\nZo\xc3\xab\r\n-----END'\r\n"
    b"PATH=/nowhere\r\n"
    b"EMPTY="
)
SHOW_SIGNALS = "grep -E '^Sig(Blk|Ign)' /proc/self/status"


def store(laptop, contents):
    run_with_touch(laptop, f"fingerkey token store {APP} --lasting", contents)


def test_the_command_gets_the_variables_and_takes_the_place_of_fingerkey(laptop, alice):
    store(laptop, SAVED_ON_WINDOWS)
    listing = run_with_touch(laptop, f"KEY=old OTHER=kept {RUN} env -0").out
    variables = dict(entry.split("=", 1) for entry in listing.split("\0")[:-1])
    assert variables.items() >= {
        "KEY": "s3cret#1",
        "TEXT": "$HOME $(touch /tmp/ran) `touch /tmp/ran`",
        "PEM": "-----BEGIN\nZoë\n-----END",
        "PATH": "/nowhere",
        "EMPTY": "",
        "OTHER": "kept",
    }.items()
    assert laptop.run("test -e /tmp/ran", check=False).status == 1

    assert run_with_touch(laptop, f"{RUN} cat", b"first\nsecond").out == "first\nsecond"
    assert run_with_touch(laptop, f"{RUN} printf '%s|' --json --help -- ''").out == "--json|--help|--||"
    shell, command = run_with_touch(laptop, f"echo $$; exec {RUN} sh -c 'echo $$'").out.split()
    assert shell == command
    assert finish_with_touches(laptop, alice, f"{RUN} sh -c 'exit 42'", 1).status == 42
    assert run_with_touch(laptop, f"{RUN} ls /proc/self/fd").out == laptop.run("ls /proc/self/fd", "alice").out
    for signals in ["env --default-signal", "env --ignore-signal=PIPE,HUP --block-signal=TERM,USR1"]:
        expected = laptop.run(f"{signals} {SHOW_SIGNALS}", "alice").out
        assert run_with_touch(laptop, f"{signals} {RUN} {SHOW_SIGNALS}").out == expected

    run_with_touch(laptop, f"timeout 60 {RUN} true")
    assert ("/usr/bin/fingerkey", "/usr/bin/timeout") in logged_askers(laptop, APP)

    alice.start(f"echo piped | fingerkey run {APP} --password -- sh -c 'read -r line; echo $line $KEY'")
    alice.expect("Password for alice: ")
    alice.type(PASSWORDS["alice"])
    assert alice.finish().output.endswith("piped s3cret#1\n")
    no_terminal = laptop.run(f"fingerkey run {APP} --password -- cat", "alice", PASSWORDS["alice"].encode(), False)
    assert (no_terminal.status, no_terminal.out) == (2, "")
    assert "standard input belongs to the command" in no_terminal.err


def test_nothing_runs_after_a_bad_program_a_bad_file_or_a_refusal(laptop, alice):
    store(laptop, b"KEY=s3cret\n")
    laptop.write("/tmp/plain", "touch /tmp/ran\n")
    laptop.write("/tmp/orphan", "#!/no/such/interpreter\n", 0o755)
    for program, touches, status in [("no-such", 0, 127), ("/tmp/plain", 0, 126), ("/tmp/orphan", 1, 127)]:
        outcome = finish_with_touches(laptop, alice, f"{RUN} {program}", touches)
        assert (outcome.status, program in outcome.output) == (status, True)

    alice.start(f"{RUN} touch /tmp/ran")
    laptop.reader.wait_until_armed()
    alice.send("\x03")
    assert alice.finish().status == 130
    laptop.reader.wait_until_idle()

    for contents, cause in [
        (b"A=1\n\nKEY s3cret\n", "Line 3 of the stored file has no `=`"),
        ("KEY=s3cret\n".encode("utf-16"), "is UTF-16"),
    ]:
        store(laptop, contents)
        outcome = finish_with_touches(laptop, alice, f"fingerkey run {APP} --json -- touch /tmp/ran", 1)
        assert outcome.status == 2
        assert cause in json.loads(outcome.output.splitlines()[-1])["message"]
        assert "s3cret" not in outcome.output
    assert laptop.run("test -e /tmp/ran", check=False).status == 1
