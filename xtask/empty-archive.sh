#!/bin/sh
# An archiver for builds that link nothing: it leaves an empty library where one is asked for.
set -eu
for argument in "$@"; do
    case $argument in
    *.a) : >"${argument#-out:}" ;;
    esac
done
