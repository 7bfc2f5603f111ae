#!/bin/sh
# Usage: build-package.sh IMAGE ARCHIVE FOLDER
# Builds the Debian packages of a source archive in FOLDER/build, as Debian's build machines do: with no root and no home.
# Runs in namespaces of its own, so it has no network and its mounts end with it.
set -eu
image=$1 archive=$2 folder=$3
tree=$(basename "$archive" .tar.gz)

cd "$folder"
mkdir changes work root build
mount -t overlay overlay -o "lowerdir=$image,upperdir=changes,workdir=work" root
mount -t proc proc root/proc
mkdir root/build
mount --bind build root/build

cp "$archive" "build/fingerkey_${tree#fingerkey-}.orig.tar.gz"
tar --extract --file "$archive" --directory build
cp -a "build/$tree/packaging/debian" "build/$tree"
chroot root chown -R nobody:nogroup /build
chroot root setpriv --reuid=nobody --regid=nogroup --clear-groups \
  env --ignore-environment --chdir="/build/$tree" PATH=/usr/bin HOME=/nonexistent LC_ALL=C.UTF-8 \
  dpkg-buildpackage --no-sign >build/build.log 2>&1
