#!/bin/sh
set -eu

systemctl --quiet enable fake-uhid.socket
