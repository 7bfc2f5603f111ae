#!/usr/bin/python3
"""Usage: pam-host SERVICE USER [silent] [mute]

Acts as a greeter or a screen locker: runs one PAM stack as they do, and prints the conversation line by line.
`silent` passes PAM_SILENT; `mute` fails every message, as a host with nowhere to show it does.
"""

import ctypes
import getpass
import os
import sys
from typing import Any

PAM_PROMPT_ECHO_OFF = 1
PAM_ERROR_MSG = 3
PAM_ESTABLISH_CRED = 2
PAM_SILENT = 0x8000
PAM_SUCCESS = 0
PAM_AUTHINFO_UNAVAIL = 9
PAM_CONV_ERR = 19
RESULTS = {PAM_SUCCESS: "success", PAM_AUTHINFO_UNAVAIL: "unavailable"}

libc = ctypes.CDLL("libc.so.6")
libc.calloc.restype = ctypes.c_void_p
libc.strdup.restype = ctypes.c_void_p
libpam = ctypes.CDLL("libpam.so.0")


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
            answer = getpass.getpass(f"question: {message.text.decode()}")
            responses[index].text = libc.strdup(answer.encode())
        elif "mute" in sys.argv[3:]:
            return PAM_CONV_ERR
        else:
            print("error:" if message.style == PAM_ERROR_MSG else "info:", message.text.decode(), flush=True)
    result[0] = ctypes.addressof(responses)
    return PAM_SUCCESS


def main() -> int:
    service = sys.argv[1].encode()
    user = sys.argv[2].encode()
    conversation = Conversation(Converse(converse), None)
    handle = ctypes.c_void_p()
    descriptors = os.listdir("/proc/self/fd")
    status: int = (
        libpam.pam_start(service, user, ctypes.byref(conversation), ctypes.byref(handle))
        or libpam.pam_authenticate(handle, PAM_SILENT if "silent" in sys.argv[3:] else 0)
        or libpam.pam_setcred(handle, PAM_ESTABLISH_CRED)
    )
    libpam.pam_end(handle, status)
    print("descriptors left:", len(os.listdir("/proc/self/fd")) - len(descriptors))
    print("result:", RESULTS.get(status, "refused"))
    return status


if __name__ == "__main__":
    sys.exit(main())
