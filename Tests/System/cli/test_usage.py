"""A mistyped command line changes nothing and names what was meant."""

from steps import APP, create_key, refusal, run_with_touch, store_token


def test_an_unknown_word_names_the_nearest_valid_one(laptop):
    for command, meant in [
        ("enroll right-indx", "right-index"),
        ("delete left-tumb", "left-thumb"),
        ("status --jsno", "--json"),
        ("enrol", "enroll"),
        ("--usr alice status", "--user"),
    ]:
        result = laptop.run(f"fingerkey {command}", "alice", check=False)
        assert (result.status, result.out) == (2, "")
        assert meant in result.err
    assert laptop.reader.scans == 0


def test_a_mistyped_app_or_key_name_gets_a_suggestion_and_the_same_outcome(laptop):
    laptop.enroll()
    laptop.login()
    store_token(laptop, b"A=b")
    create_key(laptop)
    run_with_touch(laptop, "fingerkey ssh create work")
    scans = laptop.reader.scans

    def run(command, name):
        return laptop.run("fingerkey --json " + command.format(name), "alice", b"challenge", check=False)

    for command in ["token get {}", "token get {} --password", "token refresh {} -- cat", "run {} -- true",
                    "key public {}", "key sign {}", "ssh public {}"]:
        typed, meant = ("wrok", "work") if command.startswith("ssh") else ("org.example.ntoes", APP)
        mistyped, unrelated = run(command, typed), run(command, "other")
        assert refusal(mistyped) == refusal(unrelated) == (4, "not-enabled"), command
        assert f"Did you mean `{meant}`?" in mistyped.out, command
        assert "Did you mean" not in unrelated.out, command

    for group, typed, meant in ("token", "notes", APP), ("key", "org.exmaple.Notes", APP), ("ssh", "Work", "work"):
        result = run(group + " delete {}", typed)
        assert (result.status, result.err) == (0, f"Did you mean `{meant}`?\n")
        assert meant in laptop.run(f"fingerkey {group} list", "alice").out
    assert laptop.reader.scans == scans
