#!/bin/sh
# Usage: add-packages.sh DIRECTORY 'PACKAGES TO INSTALL' RELEASE ['PACKAGES TO DOWNLOAD']
# Installs packages in a Debian system, from the mirror that this machine's apt uses.
set -eu
image=$1 packages=$2 release=$3 downloads=${4:-}

# shellcheck source=Tests/System/harness/find-mirror.sh
. "$HARNESS/find-mirror.sh"

# An index of sid is valid for a week, and a mirror that is a snapshot may be older. Its signature is still checked.
echo "deb [check-valid-until=no] $mirror $release main" >"$image/etc/apt/sources.list"
mkdir -p "$image/var/lib/apt/lists/partial"
mv "$image/etc/hosts" "$image/etc/hosts.laptop"
cp --remove-destination /etc/hosts /etc/resolv.conf "$image/etc"
printf '#!/bin/sh\nexit 101\n' >"$image/usr/sbin/policy-rc.d"
chmod +x "$image/usr/sbin/policy-rc.d"

export DEBIAN_FRONTEND=noninteractive LC_ALL=C.UTF-8
chroot "$image" apt-get -q update
# shellcheck disable=SC2086 # Each word is a package.
chroot "$image" apt-get -q -y --no-install-recommends -o Dpkg::Options::=--force-unsafe-io install $packages
if [ -n "$downloads" ]; then
  install -d -o "$(chroot "$image" id -u _apt)" "$image/var/cache/laptop"
  # shellcheck disable=SC2086
  chroot "$image" env --chdir=/var/cache/laptop apt-get -q download $downloads
fi
chroot "$image" apt-get clean

# The laptop has no network, and keeps no trace of this machine's.
mv "$image/etc/hosts.laptop" "$image/etc/hosts"
rm -r "$image/usr/sbin/policy-rc.d" "$image/etc/apt/sources.list" "$image/etc/resolv.conf" "$image/var/lib/apt/lists"
