#!/usr/bin/python3
"""Usage: pam-host SERVICE USER [silent] [mute]

Stands in for a greeter or a locker: runs one PAM stack as they do, and prints the conversation line by line.
`silent` passes PAM_SILENT; `mute` fails every message, as a host with nowhere to show it does.
"""

import ctypes
import getpass
import os
import sys
from typing import Any

PAM_PROMPT_ECHO_OFF, PAM_ERROR_MSG = 1, 3
PAM_ESTABLISH_CRED, PAM_SILENT, PAM_CONV_ERR = 2, 0x8000, 19
RESULTS = {0: "success", 9: "unavailable"}

libc, libpam = ctypes.CDLL("libc.so.6"), ctypes.CDLL("libpam.so.0")
libc.calloc.restype = libc.strdup.restype = ctypes.c_void_p


class Message(ctypes.Structure):
    _fields_ = [("style", ctypes.c_int), ("text", ctypes.c_char_p)]


class Response(ctypes.Structure):
    _fields_ = [("text", ctypes.c_void_p), ("unused", ctypes.c_int)]


Converse = ctypes.CFUNCTYPE(
    ctypes.c_int, ctypes.c_int, ctypes.POINTER(ctypes.POINTER(Message)), ctypes.POINTER(ctypes.c_void_p),
    ctypes.c_void_p,
)


class Conversation(ctypes.Structure):
    _fields_ = [("converse", Converse), ("unused", ctypes.c_void_p)]


def converse(count: int, messages: Any, result: Any, _: int) -> int:
    responses = (Response * count).from_address(libc.calloc(count, ctypes.sizeof(Response)))
    for index in range(count):
        message = messages[index].contents
        if message.style == PAM_PROMPT_ECHO_OFF:
            responses[index].text = libc.strdup(getpass.getpass(f"question: {message.text.decode()}").encode())
        elif "mute" in sys.argv[3:]:
            return PAM_CONV_ERR
        else:
            print("error:" if message.style == PAM_ERROR_MSG else "info:", message.text.decode(), flush=True)
    result[0] = ctypes.addressof(responses)
    return 0


def main() -> int:
    conversation, handle = Conversation(Converse(converse), None), ctypes.c_void_p()
    descriptors = os.listdir("/proc/self/fd")
    status: int = (
        libpam.pam_start(sys.argv[1].encode(), sys.argv[2].encode(), ctypes.byref(conversation), ctypes.byref(handle))
        or libpam.pam_authenticate(handle, PAM_SILENT if "silent" in sys.argv[3:] else 0)
        or libpam.pam_setcred(handle, PAM_ESTABLISH_CRED)
    )
    libpam.pam_end(handle, status)
    print("descriptors left:", len(os.listdir("/proc/self/fd")) - len(descriptors))
    print("result:", RESULTS.get(status, "refused"))
    return status


if __name__ == "__main__":
    sys.exit(main())
