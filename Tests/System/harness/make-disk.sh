#!/bin/sh
# Usage: make-disk.sh LAYERS FOLDER
# Writes what boot-kernel.sh needs to FOLDER. Runs in a mount namespace of its own, so its mount ends with it.
set -eu
cd "$2"
mkdir root
mount -t overlay overlay -o "lowerdir=$1" root
cp root/boot/vmlinuz-* vmlinuz
cp root/boot/initrd.img-* initrd.img
cp root/root/.ssh/id_ed25519 root/root/.ssh/known_hosts .
mke2fs -q -t ext4 -d root disk.img 4G
