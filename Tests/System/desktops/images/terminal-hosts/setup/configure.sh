#!/bin/sh
set -eu

echo 'permit alice' >/etc/doas.conf
chmod 400 /etc/doas.conf
