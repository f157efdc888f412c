#!/bin/sh
# Finder opens a .command file in Terminal. The rest is as on Linux.
exec sh "$(dirname "$0")/Divozviri-Linux.sh" "$@"
