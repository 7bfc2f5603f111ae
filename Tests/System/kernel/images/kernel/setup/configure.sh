#!/bin/sh
set -eu

# The container's lid and sleep would leave logind with no virtual consoles.
rm /etc/tmpfiles.d/laptop.conf /etc/systemd/system/systemd-logind.service.d/laptop.conf

# These make the emulated boot shorter.
systemctl --quiet mask ldconfig.service systemd-hwdb-update.service systemd-journal-catalog-update.service \
  serial-getty@ttyS0.service
printf 'MODULES=list\nRESUME=none\n' >/etc/initramfs-tools/conf.d/laptop
printf '%s\n' virtio_pci virtio_blk ext4 crc32c_generic >>/etc/initramfs-tools/modules
update-initramfs -u -k all

systemctl --quiet enable harness.service
