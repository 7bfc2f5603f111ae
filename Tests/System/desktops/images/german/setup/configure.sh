#!/bin/sh
# Makes German the laptop's language, as Debian's installer would.
set -eu

echo 'de_DE.UTF-8 UTF-8' >/etc/locale.gen
locale-gen >/dev/null
echo LANG=de_DE.UTF-8 >/etc/default/locale
