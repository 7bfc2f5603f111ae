#!/bin/sh
set -eu
# Debian prefers pinentry-curses where both are installed.
update-alternatives --set pinentry /usr/bin/pinentry-tty
