"""Serves /srv/git on the laptop's loopback address, to the logins that /srv/logins lists as USER:PASSWORD."""

import base64
import functools
import socket
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from os import environ
from pathlib import Path


class Handler(SimpleHTTPRequestHandler):
    def do_GET(self) -> None:
        logins = Path("/srv/logins").read_bytes().splitlines()
        if self.headers["Authorization"] in [f"Basic {base64.b64encode(login).decode()}" for login in logins]:
            super().do_GET()
            return
        self.send_response(401)
        self.send_header("WWW-Authenticate", 'Basic realm="git"')
        self.send_header("Content-Length", "0")
        self.end_headers()


if __name__ == "__main__":
    server = ThreadingHTTPServer(("127.0.0.1", 8418), functools.partial(Handler, directory="/srv/git"))
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd:
        systemd.sendto(b"READY=1", environ["NOTIFY_SOCKET"])
    server.serve_forever()
