"""Lasting tokens and SSH keys in the two GTK programs."""

import base64
import json

from cli_steps import answer_polkit
from desktop_support import GIVE_PASSWORD, Desktop, press, start_polkit_agent
from pam_support import install
from steps import APP, run_with_touch, status, store_token

LONG_NAME = "deploy-" + "x" * 57
SUSPENDED = "Suspended. The enrolled fingers changed, so only your account password opens it for now."
# The laptop has no clipboard tool, so this asks GTK itself.
PASTE = """import ctypes
gtk = ctypes.CDLL("libgtk-4.so.1")
pointer = ctypes.c_void_p
gtk.gdk_display_get_default.restype = gtk.gdk_display_get_clipboard.restype = pointer
gtk.gdk_clipboard_read_text_finish.restype = ctypes.c_char_p
gtk.gtk_init()
clipboard = pointer(gtk.gdk_display_get_clipboard(pointer(gtk.gdk_display_get_default())))
texts = []
receive = ctypes.CFUNCTYPE(None, pointer, pointer, pointer)(
    lambda _, result, __: texts.append(gtk.gdk_clipboard_read_text_finish(clipboard, pointer(result), None)))
while not any(texts):
    count = len(texts)
    gtk.gdk_clipboard_read_text_async(clipboard, None, receive, None)
    while len(texts) == count:
        gtk.g_main_context_iteration(None, True)
print(texts[-1].decode())
"""


def ssh_strings(*texts):
    return b"".join(len(text).to_bytes(4, "big") + text for text in texts)


def public_key(laptop, name):
    return laptop.run(f"fingerkey ssh public {name}", "alice").out.strip()


def start_login(laptop, name, user, **options):
    """Asks the service to sign what `ssh` would send to log in."""
    key_type, blob, _ = public_key(laptop, name).split()
    host_key = ssh_strings(b"ssh-ed25519", bytes(32))
    data = ssh_strings(bytes(32))
    data += b"\x32" + ssh_strings(user.encode(), b"ssh-connection", b"publickey-hostbound-v00@openssh.com")
    data += b"\x01" + ssh_strings(key_type.encode(), base64.b64decode(blob), host_key)
    options["host-key"] = host_key
    call = dict(method="SignSSH", signature="saya{sv}", arguments=[name, data], options=options, send_next_at=None)
    install(laptop, "bus-client")
    return laptop.start("bus-client", "alice", json.dumps([call], default=list).encode())


def error_of(job):
    reply, = json.loads(job.wait().out)
    return reply["error"]


def names(nodes, role="label"):
    return [node["name"] for node in nodes if role in node["role"]]


def description_of_focus(nodes):
    focused, = [node for node in nodes if node["focused"]]
    return focused["description"]


def test_the_window_lists_suspends_resumes_and_removes_lasting_credentials(laptop, alice):
    store_token(laptop, b"secret")
    run_with_touch(laptop, "fingerkey token store '<b>API' --lasting", b"only copy")
    run_with_touch(laptop, "fingerkey ssh create work")
    key = json.loads(laptop.run("fingerkey ssh list --json", "alice").out)
    desktop = Desktop(laptop, alice)
    settings = desktop.open_settings()
    nodes = settings.read("see:SSH key work created", "see:/usr/bin/fingerkey, run by /usr/", "see:if it is not used")
    descriptions = {node["name"]: node["description"] for node in nodes if "button" in node["role"]}
    assert descriptions["Remove the token of <b>API"].endswith("\nLasting: it stays until you remove it")
    assert descriptions["Remove the SSH key work"].startswith(f"{key['fingerprint']}\nSealed on disk, without a TPM")
    assert "Resume…" not in descriptions

    settings.do(*press("Copy the public key of work"), "see:Public Key Copied", *press("Close"), "gone:Key Copied")
    laptop.write("/tmp/paste.py", PASTE, 0o644)
    assert desktop.run("python3 /tmp/paste.py").strip() == key["public_key"]

    # A new finger erases one token and suspends the rest, and the window goes on to turn sign-in on again.
    agent = start_polkit_agent(settings)
    labels = names(settings.read(*press("Add Finger…"), "see:Choose the finger"))
    start = labels.index("Any change to the fingers revokes and erases")
    assert labels[start + 1:start + 6] == [
        "Fingerprint sign-in, until you turn it on again", f"The token of {APP}",
        "A change only suspends the finger for", "The lasting token of <b>API", "The SSH key work"]
    settings.do(*press("Start"))
    answer_polkit(agent)
    laptop.reader.finish_enrollment("index")
    nodes = settings.read("see:Turn On Fingerprint Sign-In", "tab:Account password")
    assert "Each of them will also open\nThe lasting token of <b>API\nThe SSH key work" in description_of_focus(nodes)

    # Resuming leaves sign-in off.
    nodes = settings.read("key:Escape", "gone:Account password", "see:opens 2 lasting tokens or SSH keys")
    assert len([name for name in names(nodes) if name.endswith(SUSPENDED)]) == 2
    settings.do(*press("Resume…"), "see:(new)", "see:Each of them will open", *GIVE_PASSWORD)
    laptop.touch()
    settings.do("see:Finger trusted again for the SSH key work", "gone:Is Suspended", "gone:Suspended.")
    assert status(laptop)["sign_in"] == "revoked"
    assert run_with_touch(laptop, "fingerkey token get '<b>API'").stdout == b"only copy"

    labels = names(settings.read(*press("Remove the right index finger"), "see:A change only suspends"))
    assert "Any change to the fingers revokes and erases" not in labels
    settings.do("key:Escape", "gone:Remove This Finger?")
    settings.do(*press("Remove the token of <b>API"), "see:may be your only copy", *press("Remove"), "gone:Lasting:")
    settings.do(*press("Remove the SSH key work"), "see:no other copy", *press("Remove"), "see:fingerkey ssh create")
    assert laptop.run("fingerkey ssh list --json", "alice").out == ""


def test_the_prompt_says_what_an_ssh_key_is_asked_to_sign(laptop, alice):
    prompt = Desktop(laptop, alice).start_prompt()
    job = laptop.start(f"timeout 40 fingerkey ssh create {LONG_NAME}", "alice")
    nodes = prompt.read("see:Create an SSH Key", f"see:New SSH key {LONG_NAME}", "see:tries left")
    assert {"fingerkey, run by timeout", "/usr/bin/fingerkey", "/usr/bin/timeout"} <= set(names(nodes))
    assert names(nodes, "button") == ["Cancel"]
    laptop.touch()
    assert job.wait().status == 0

    host = "<i>" + "h" * 49 + ".example.org"
    job = start_login(laptop, LONG_NAME, "<b>" + "u" * 200, **{"forwarded": True, "host-name": host})
    nodes = prompt.read("see:Forwarded SSH Request", "see:tries left", "tab:Use Password Instead")
    request, = [name for name in names(nodes) if "wants to log in" in name]
    assert request.startswith("This request is forwarded from another machine. python3")
    assert f'on "{host}" (SHA256:' in request and request.endswith(f"with the SSH key {LONG_NAME}.")
    assert description_of_focus(nodes).startswith(request)
    assert "In its own words" not in names(nodes)
    prompt.do("key:space", "gone:Asked by")
    assert error_of(job).endswith("PasswordChosen")

    # The service's clock jumps by a year, so the key needs the password once.
    laptop.write("/run/systemd/system/fingerkeyd.service.d/date.conf",
                 "[Service]\nEnvironment=LD_PRELOAD=/usr/local/lib/date.so WRONG_DAYS=365\n")
    laptop.run("systemctl daemon-reload; systemctl stop fingerkeyd")
    assert error_of(start_login(laptop, LONG_NAME, "git")).endswith("Idle")
    prompt.do("see:An SSH key was unused for long", "see:nothing is lost", *GIVE_PASSWORD, "gone:Password Is Needed")
    job = start_login(laptop, LONG_NAME, "git")
    prompt.do("see:Use an SSH Key", 'see:log in as "git" on the host SHA256:')
    laptop.touch()
    assert error_of(job) is None
