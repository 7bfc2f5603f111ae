"""A mistyped command line changes nothing and names what was meant."""


def test_an_unknown_word_names_the_nearest_valid_one(laptop):
    for command, meant in [
        ("enroll right-indx", "right-index"),
        ("delete left-tumb", "left-thumb"),
        ("status --jsno", "--json"),
        ("enrol", "enroll"),
    ]:
        result = laptop.run(f"fingerkey {command}", "alice", check=False)
        assert (result.status, result.out) == (2, "")
        assert meant in result.err
    assert laptop.reader.scans == 0
