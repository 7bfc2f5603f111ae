#!/bin/sh
# What every image with a display manager needs. Runs inside the laptop.
set -eu

# The greeter's screen and the session's.
systemctl --quiet enable screen@8.service screen@9.service

# A greeter lists a user by the real name.
usermod --comment Alice alice
usermod --comment Bob bob
