#!/usr/bin/python3
"""Usage: pam-attempts [keep-failures]

Reads a JSON list of [SERVICE, USER, PASSWORD], and runs the auth and account stacks for each with no delay after a
failure. A null password breaks the question off. Prints a JSON list of [whether it opened, the number of questions].
pam_faillock's counts are cleared after each attempt, unless `keep-failures` is given.
"""

import ctypes
import json
import os
import pwd
import sys
from pathlib import Path
from typing import Any

from pam_host import (PAM_CONV_ERR, PAM_ESTABLISH_CRED, PAM_PROMPT_ECHO_OFF, PAM_SUCCESS, Conversation, Converse,
                      Response, libc, libpam)

PAM_FAIL_DELAY = 10
NO_DELAY = ctypes.CFUNCTYPE(None, ctypes.c_int, ctypes.c_uint, ctypes.c_void_p)(lambda *_: None)


def attempt(service: str, user: str, password: str | None) -> tuple[bool, int]:
    questions = 0

    def converse(count: int, messages: Any, result: Any, _: int) -> int:
        nonlocal questions
        responses = (Response * count).from_address(libc.calloc(count, ctypes.sizeof(Response)))
        for index in range(count):
            if messages[index].contents.style != PAM_PROMPT_ECHO_OFF:
                continue
            questions += 1
            if password is None:
                return PAM_CONV_ERR
            responses[index].text = libc.strdup(password.encode())
        result[0] = ctypes.addressof(responses)
        return PAM_SUCCESS

    conversation = Conversation(Converse(converse), None)
    handle = ctypes.c_void_p()
    status = (
        libpam.pam_start(service.encode(), user.encode(), ctypes.byref(conversation), ctypes.byref(handle))
        or libpam.pam_set_item(handle, PAM_FAIL_DELAY, NO_DELAY)
        or libpam.pam_authenticate(handle, 0)
        or libpam.pam_acct_mgmt(handle, 0)
        or libpam.pam_setcred(handle, PAM_ESTABLISH_CRED)
    )
    libpam.pam_end(handle, status)
    return status == PAM_SUCCESS, questions


def main() -> None:
    own_uid = os.getuid()
    results = []
    for service, user, password in json.load(sys.stdin):
        # su asks root for no password, so it is run as the setuid program is when alice starts it.
        os.setresuid(pwd.getpwnam("alice").pw_uid if service == "su" else own_uid, -1, -1)
        results.append(attempt(service, user, password))
        if "keep-failures" not in sys.argv[1:]:
            for count in Path("/run/faillock").glob("*"):
                count.write_bytes(b"")
    print(json.dumps(results))


if __name__ == "__main__":
    main()
