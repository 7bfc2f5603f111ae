"""The code in docs/apps.md works exactly as written."""

import pytest
from examples import install_example, recipe
from steps import APP, store_token

ASKPASS = "SSH_ASKPASS=fingerkey-askpass SSH_ASKPASS_REQUIRE=force"


@pytest.fixture(autouse=True)
def seated(laptop):
    """Apps need neither `setup` nor `enable`."""
    laptop.enroll()
    return laptop.login()


def touched(laptop, command, stdin=""):
    job = laptop.start(command, "alice", stdin.encode())
    laptop.touch()
    result = job.wait()
    assert result.status == 0, result.err
    return result.out


def untouched(laptop, command, stdin=""):
    scans = laptop.reader.scans
    result = laptop.run(command, "alice", stdin.encode(), check=False)
    assert laptop.reader.scans == scans
    return result


def test_the_opening_lines_store_a_secret_and_get_it_back(laptop):
    install_example(laptop, "UsesFingerKey")
    assert len(recipe("Apps").splitlines()) <= 10
    assert "hello" not in touched(laptop, "UsesFingerKey")
    assert touched(laptop, "UsesFingerKey") == "Swipe your right index finger across the reader.\nhello\n"


def test_the_fprint_program_lists_the_fingers(laptop, seated):
    install_example(laptop, "UsesFprint")
    assert seated.run("UsesFprint").output.endswith(' ["right-index"]\n')


def test_the_scripted_service_leaves_the_real_one_alone(laptop):
    install_example(laptop, "UsesFingerKeyTesting")
    assert untouched(laptop, "UsesFingerKeyTesting").out == "true\n"
    assert APP not in untouched(laptop, "fingerkey token list").out


def test_python_gets_the_token_or_the_sentence_for_the_user(laptop):
    laptop.write("/tmp/recipe.py", recipe("A refusal in Python"))
    store_token(laptop, b"secret")
    assert touched(laptop, "python3 recipe.py") == "secret"
    laptop.run(f"fingerkey token delete {APP}", "alice")
    result = untouched(laptop, "python3 recipe.py")
    assert (result.status, result.out) == (1, "")
    assert result.err.startswith("This app has no token here")


def test_a_touch_unlocks_an_ssh_key_and_answers_no_other_question(laptop):
    laptop.write("/usr/local/bin/fingerkey-askpass", recipe("SSH_ASKPASS"), 0o755)
    laptop.run("ssh-keygen -q -t ed25519 -N 'a passphrase' -C the-key -f key", "alice")
    touched(laptop, "fingerkey token store ssh-key", "a passphrase")
    assert "the-key" in touched(laptop, f"{ASKPASS} ssh-agent sh -c 'ssh-add key && ssh-add -l'")
    result = untouched(laptop, "fingerkey-askpass '(alice@git.example) Enter passphrase for key: '")
    assert (result.status, result.out) == (1, "")
