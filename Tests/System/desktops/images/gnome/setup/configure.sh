#!/bin/sh
# GDM, its workers, its PAM files and GNOME Shell's code stay as Debian ships them. Runs inside the laptop.
set -eu

mkdir /usr/local/lib/real
mv /usr/bin/gnome-shell /usr/local/lib/real
install /usr/local/lib/nested-gnome-shell /usr/bin/gnome-shell

# The rest makes a desktop without a graphics card faster, by leaving out what has no part in signing in.
glib-compile-schemas /usr/share/glib-2.0/schemas
echo GSK_RENDERER=cairo >>/etc/environment
sed -i 's/org\.gnome\.SettingsDaemon\.[A-Za-z0-9]*;//g' /usr/share/gnome-session/sessions/*.session
sed -i '/SettingsDaemon/d' /usr/lib/systemd/user/gnome-session@*.target.d/*.conf
rm /etc/xdg/autostart/org.gnome.SettingsDaemon.* /etc/xdg/autostart/localsearch-3.desktop
cd /usr/share/dbus-1/services
rm ./*LocalSearch3* ./*Tracker* ./*portal.Desktop* ./*evolution* ./*CalendarServer* ./*VolumeMonitor* ./*Screencast*
rm ../system-services/org.freedesktop.ColorManager.service ../system-services/org.freedesktop.UDisks2.service
systemctl --quiet --global mask pipewire.socket pipewire-pulse.socket pipewire.service pipewire-pulse.service \
  wireplumber.service filter-chain.service
