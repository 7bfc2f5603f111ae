#!/bin/sh
# Usage: boot-kernel.sh, in the folder that has the disk.
# Boots the laptop under QEMU, and prints "ready" once commands can run there. Runs in a PID namespace of its own, so
# swtpm and QEMU end with it.
set -eu

mkdir -p tpm
swtpm socket --daemon --tpm2 --tpmstate "dir=$PWD/tpm" --ctrl "type=unixio,path=$PWD/tpm.socket"

# In a nested machine, /dev/kvm may open and still not work. So the processor is always emulated.
qemu="qemu-system-x86_64 -accel tcg -cpu Nehalem -machine q35 -m 2048 -nodefaults -display none \
  -kernel vmlinuz -initrd initrd.img -append 'root=/dev/vda rw console=ttyS0 mitigations=off quiet' \
  -drive file=disk.img,format=raw,if=virtio,cache=unsafe -device virtio-rng-pci \
  -chardev socket,id=tpm,path=tpm.socket -tpmdev emulator,id=tpm,chardev=tpm -device tpm-crb,tpmdev=tpm \
  -chardev stdio,id=harness,signal=off -device virtio-serial-pci -device virtserialport,chardev=harness,name=harness \
  -serial file:console.log -qmp unix:qmp.socket,server=on,wait=off"

# There is no network. ssh talks through QEMU to a serial port, and every command shares this one connection.
exec ssh -F none -N -M -S ssh.socket -i id_ed25519 -o UserKnownHostsFile=known_hosts -o BatchMode=yes \
  -o "ProxyCommand=$qemu" -o PermitLocalCommand=yes -o 'LocalCommand=echo ready' \
  -o StreamLocalBindUnlink=yes -L "$PWD/reader.socket:/run/reader/plain" root@localhost
