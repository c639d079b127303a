#!/bin/sh
# Usage: describe-gcc.sh TARGET_CC HOST_CC
# Prints what a build of the plugin must know about a GCC, as assignments for the shell or for make.
# If no plugin can be built for it, prints why and fails.
# shellcheck disable=SC2086 # a compiler is a list of words
compiler=$1 host=$2

version=$($compiler -dumpfullversion 2>/dev/null)
triple=$($compiler -dumpmachine 2>/dev/null)
# Debian's MinGW calls its version 12-win32.
major=${version%%[!0-9]*}
if [ -z "$major" ] || [ "$major" -lt 11 ]; then
    echo "ctdc is a plugin for GCC 11 or later, which '$compiler' is not; set TARGET_CC"
    exit 1
fi

directory=$($compiler -print-file-name=plugin)
if [ ! -f "$directory/include/gcc-plugin.h" ]; then
    package=gcc-$major-plugin-dev
    [ "$triple" = "$($host -dumpmachine)" ] || package=$package-$triple
    echo "the plugin headers of $compiler are missing."
    echo "Install $package (Debian, Ubuntu) or gcc-plugin-devel (Fedora, RHEL)."
    exit 1
fi
echo "GCC_VERSION='$version' GCC_MAJOR=$major GCC_TRIPLE='$triple'" \
    "GCC_PLUGIN_INCLUDE='$(cd "$directory" && pwd)/include'"
