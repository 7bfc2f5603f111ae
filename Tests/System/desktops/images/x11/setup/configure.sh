#!/bin/sh
set -eu

# Only the test of the greeter starts it.
rm -f /etc/systemd/system/display-manager.service

echo 'permit alice' >/etc/doas.conf
