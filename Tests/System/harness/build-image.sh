#!/bin/sh
# Usage: build-image.sh DIRECTORY RELEASE 'PACKAGES TO INSTALL' 'PACKAGES TO DOWNLOAD'
# Bootstraps a Debian system from the mirror that this machine's apt uses. Runs in a mount namespace of its own.
set -eu
image=$1 release=$2 packages=$3 downloads=$4

# shellcheck disable=SC2016 # apt fills this in.
mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Created-By: Packages' 'Origin: Debian' 'Label: Debian' \
  'Component: main' | head -n 1)
if [ -z "$mirror" ]; then
  echo "apt knows no mirror of Debian. Run 'apt-get update', then try again." >&2
  exit 1
fi
proxy=
eval "$(apt-config shell proxy Acquire::http::Proxy)"
if [ -n "$proxy" ]; then export http_proxy="$proxy"; fi

debootstrap --variant=minbase --include=ca-certificates "$release" "$image" "$mirror"

# debootstrap cannot resolve virtual packages, so apt installs the rest.
# An index of sid is valid for a week, and a mirror that is a snapshot may be older. Its signature is still checked.
echo "deb [check-valid-until=no] $mirror $release main" >"$image/etc/apt/sources.list"
cp /etc/hosts "$image/etc/hosts"
printf '#!/bin/sh\nexit 101\n' >"$image/usr/sbin/policy-rc.d"
chmod +x "$image/usr/sbin/policy-rc.d"
mount -t proc proc "$image/proc"
export DEBIAN_FRONTEND=noninteractive LC_ALL=C.UTF-8
chroot "$image" apt-get -q update
# shellcheck disable=SC2086 # Each word is a package.
chroot "$image" apt-get -q -y --no-install-recommends -o Dpkg::Options::=--force-unsafe-io install $packages
install -d -o "$(chroot "$image" id -u _apt)" "$image/var/cache/laptop"
# shellcheck disable=SC2086
chroot "$image" env --chdir=/var/cache/laptop apt-get -q download $downloads
chroot "$image" apt-get clean
umount "$image/proc"

# The laptop has no network, and keeps no trace of this machine's.
rm -r "$image/usr/sbin/policy-rc.d" "$image/etc/apt/sources.list" "$image/etc/resolv.conf" "$image/var/lib/apt/lists"
