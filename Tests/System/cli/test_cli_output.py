"""Where the command's output goes, and in what form."""

from cli_steps import objects

CLOSED_PIPE = "python3 -c 'import os, sys; r, w = os.pipe(); os.close(r); os.dup2(w, 1); os.execvp(\"env\", sys.argv)'"


def test_a_usage_error_exits_2_on_standard_error_or_as_json(laptop):
    for arguments, words in [("enrol", "`enroll`"), ("list --raeder", "--reader"), ("enroll rigt-thumb", "right-thumb"),
                             ("token store notes --context '{'", "valid JSON"), (r"token get $'\377'", "UTF-8")]:
        plain = laptop.run(f"fingerkey {arguments}", check=False)
        assert (plain.status, plain.out) == (2, "") and words in plain.err
        machine = laptop.run(f"fingerkey {arguments} --json", check=False)
        [refusal] = objects(machine.out)
        assert (machine.status, machine.err, refusal["reason"]) == (2, "", "invalid") and words in refusal["message"]


def test_colour_is_only_for_a_terminal_that_wants_it(laptop):
    alice = laptop.login()
    for command, is_bold in [("fingerkey readers", True), ("NO_COLOR=1 fingerkey readers", False),
                             ("TERM=dumb fingerkey readers", False), ("fingerkey readers | cat", False)]:
        start = len(alice.shown)
        assert "READER" in alice.run(command).output
        assert (b"\x1b[1mREADER" in alice.shown[start:]) == is_bold


def test_a_closed_pipe_ends_the_command_quietly_and_a_full_disk_does_not(laptop):
    for arguments in ["--help", "readers", "readers --watch --json"]:
        result = laptop.run(f"{CLOSED_PIPE} --default-signal fingerkey {arguments}", check=False)
        assert result.status == 0 and "fingerkey:" not in result.err
    assert laptop.run(f"{CLOSED_PIPE} --default-signal fingerkey enrol --json", check=False).status == 2
    full = laptop.run("fingerkey readers >/dev/full", check=False)
    assert full.status == 1 and "No space left" in full.err
