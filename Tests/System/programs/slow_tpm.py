#!/usr/bin/python3
"""Serves /run/tpm/slow, which passes commands on to swtpm and answers as late as a slow chip would."""

import os
import socket
import time

MILLISECONDS_BY_COMMAND = {
    0x131: 400,  # CreatePrimary
    0x153: 250,  # Create
    0x176: 150,  # StartAuthSession
    0x15D: 100,  # Sign
    0x157: 40,  # Load
    0x15E: 40,  # Unseal
}
OTHER_MILLISECONDS = 10
LARGEST_MESSAGE = 4096


def pass_on(command: bytes) -> bytes:
    start = time.perf_counter()
    with socket.socket(socket.AF_UNIX) as tpm:
        tpm.connect("/run/tpm/socket")
        tpm.sendall(command)
        reply = tpm.recv(LARGEST_MESSAGE)
    code = int.from_bytes(command[6:10], "big")
    end = start + MILLISECONDS_BY_COMMAND.get(code, OTHER_MILLISECONDS) / 1000
    time.sleep(max(end - time.perf_counter(), 0))
    return reply


def main() -> None:
    os.symlink("socket.ctrl", "/run/tpm/slow.ctrl")
    server = socket.socket(socket.AF_UNIX)
    server.bind("/run/tpm/slow")
    server.listen()
    print("listening", flush=True)
    while True:
        with server.accept()[0] as client:
            if command := client.recv(LARGEST_MESSAGE):
                client.sendall(pass_on(command))


if __name__ == "__main__":
    main()
