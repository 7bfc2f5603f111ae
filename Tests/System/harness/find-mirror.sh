#!/bin/sh
# Is sourced. Sets $mirror, and perhaps $http_proxy, to what this machine's apt uses.

# shellcheck disable=SC2016 # apt fills this in.
mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Created-By: Packages' 'Origin: Debian' 'Label: Debian' \
  'Component: main' | head -n 1)
if [ -z "$mirror" ]; then
  echo "apt knows no mirror of Debian. Run 'apt-get update', then try again." >&2
  exit 1
fi
proxy=
eval "$(apt-config shell proxy Acquire::http::Proxy)"
if [ -n "$proxy" ]; then export http_proxy="$proxy"; fi
