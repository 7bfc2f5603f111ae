#!/bin/sh
# Usage: build-image.sh DIRECTORY RELEASE 'PACKAGES TO INSTALL' 'PACKAGES TO DOWNLOAD'
# Bootstraps a Debian system from the mirror that this machine's apt uses. Runs in a mount namespace of its own.
set -eu
image=$1 release=$2 packages=$3 downloads=$4

# shellcheck source=Tests/System/harness/find-mirror.sh
. "$HARNESS/find-mirror.sh"
debootstrap --variant=minbase --include=ca-certificates "$release" "$image" "$mirror"

# debootstrap cannot resolve virtual packages, so apt installs the rest.
cp /etc/hosts "$image/etc/hosts"
mount -t proc proc "$image/proc"
sh "$HARNESS/add-packages.sh" "$image" "$packages" "$release" "$downloads"
umount "$image/proc"
