#!/bin/sh
set -eu

# Only the test of the greeter starts it.
rm -f /etc/systemd/system/display-manager.service

echo 'permit alice' >/etc/doas.conf

glib-compile-schemas /usr/share/glib-2.0/schemas
