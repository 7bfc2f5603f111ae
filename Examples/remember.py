#!/usr/bin/python3
"""Stores a token with one touch, and gets it back with another."""
import dbus

NAME = "org.fingerkey.Service1"
service = dbus.Interface(dbus.SystemBus().get_object(NAME, "/org/fingerkey/Service1"), NAME)
print("Touch the fingerprint reader twice.", flush=True)
service.StoreToken("org.example.Notes", b"my token", {"reason": "Remember you"}, timeout=300)
token, credential = service.GetToken("org.example.Notes", {"reason": "Sign in"}, timeout=300, byte_arrays=True)
print(token.decode())
