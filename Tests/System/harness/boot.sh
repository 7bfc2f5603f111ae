#!/bin/sh
# Usage: boot.sh LAYERS
# Boots the laptop on a disk in memory. Runs in namespaces of its own, so its mounts end with it.
set -eu

# The host may have hybrid cgroups; the laptop gets the unified tree alone.
umount --recursive --lazy /sys/fs/cgroup
mount -t cgroup2 none /sys/fs/cgroup
mount -t tmpfs -o mode=755 none /run
mkdir -m 755 /run/changes /run/work /run/laptop
mount -t overlay overlay -o "lowerdir=$1,upperdir=/run/changes,workdir=/run/work" /run/laptop

# systemd-nspawn exits with 133 when the system inside reboots. Without CAP_IPC_LOCK it forbids mlock, which i3lock needs.
status=133
while [ "$status" = 133 ]; do
  status=0
  SYSTEMD_NSPAWN_UNIFIED_HIERARCHY=1 systemd-nspawn --directory=/run/laptop --boot --notify-ready=yes --quiet \
    --register=no --keep-unit --private-network --link-journal=no --resolv-conf=off --timezone=off \
    --capability=CAP_IPC_LOCK --console=read-only || status=$?
done
exit "$status"
