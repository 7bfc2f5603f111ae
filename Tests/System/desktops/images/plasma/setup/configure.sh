#!/bin/sh
# SDDM, Plasma's programs and their PAM files stay as Debian ships them. Runs inside the laptop.
set -eu

cat >>/etc/environment <<'END'
QT_QUICK_BACKEND=software
QT_LINUX_ACCESSIBILITY_ALWAYS_ON=1
END

# The greeter offers alice a Wayland session.
cat >/var/lib/sddm/state.conf <<'END'
[Last]
User=alice
Session=/usr/share/wayland-sessions/plasma.desktop
END
chown sddm: /var/lib/sddm/state.conf

# The rest makes a desktop without a graphics card faster, by leaving out what has no part in signing in.
systemctl --quiet --global mask plasma-gmenudbusmenuproxy.service plasma-xembedsniproxy.service plasma-kaccess.service \
  drkonqi-coredump-launcher.socket drkonqi-coredump-pickup.service
rm /etc/xdg/autostart/gmenudbusmenuproxy.desktop /etc/xdg/autostart/xembedsniproxy.desktop \
  /etc/xdg/autostart/kaccess.desktop
