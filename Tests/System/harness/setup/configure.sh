#!/bin/sh
# Turns the Debian image into the test laptop. Runs inside it.
set -eu

echo laptop >/etc/hostname
printf '127.0.0.1 localhost laptop\n::1 localhost\n' >/etc/hosts
echo LANG=C.UTF-8 >/etc/default/locale
: >/etc/motd

systemctl --quiet set-default multi-user.target
systemctl --quiet disable ssh.service cron.service
systemctl --quiet mask console-getty.service apt-daily.timer apt-daily-upgrade.timer dpkg-db-backup.timer \
  e2scrub_all.timer e2scrub_reap.service

# Every sudo asks, so that no test passes on the strength of an earlier one.
echo 'Defaults timestamp_timeout=0, !lecture' >/etc/sudoers.d/laptop
# The tests' own programs are in /usr/local/bin, which sid leaves out.
echo 'Defaults secure_path=/usr/local/bin:/usr/sbin:/usr/bin' >>/etc/sudoers.d/laptop
chmod 440 /etc/sudoers.d/laptop

# The prompt begins with the terminal mark for "command finished", which carries the exit status.
cat >/etc/skel/.bashrc <<'END'
PS1='\[\e]133;D;$?\a\]\u@\h:\w\$ '
export PAGER=cat
END
cp /etc/skel/.bashrc /root
echo 'set enable-bracketed-paste off' >>/etc/inputrc

mkdir -p /root/.ssh
ssh-keygen -q -t ed25519 -N '' -f /root/.ssh/id_ed25519
echo "localhost $(cat /etc/ssh/ssh_host_ed25519_key.pub)" >/root/.ssh/known_hosts
install -D -m 644 /root/.ssh/id_ed25519.pub /etc/skel/.ssh/authorized_keys

useradd --create-home --shell /bin/bash --groups sudo alice
useradd --create-home --shell /bin/bash bob
printf 'alice:alice-password\nbob:bob-password\n' | chpasswd
