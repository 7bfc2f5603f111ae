#!/bin/sh
# Makes the folders that Fedora's package of authselect has. Runs inside the laptop.
set -eu

mkdir -p /etc/authselect/custom /usr/share/authselect/vendor /var/lib/authselect /etc/dconf/db/distro.d/locks
