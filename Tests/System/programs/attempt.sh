#!/bin/bash
# Usage: attempt COMMAND
# Runs a shell command and prints its status. It then discards input until a line ends in "next", so that a password or
# a Ctrl-C that comes too late for the command does not reach the shell.

trap : INT QUIT
bash -c "echo 'The attempt starts.'; exec $1"
status=$?
trap '' INT QUIT
echo "The attempt ended with $status."
until [[ $line == *next ]]; do
  read -r line || exit
done
