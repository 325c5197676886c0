#!/usr/bin/env bash
# Checks a .deb with Debian's tools, and runs what it holds. Usage: check-package.sh DEB
set -euo pipefail

package=$(realpath "$1")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
export XDG_CONFIG_HOME=$work/config XDG_DATA_HOME=$work/data

lintian --allow-root --fail-on error,warning "$package"
dpkg-deb --extract "$package" .
desktop-file-validate usr/share/applications/rowsmith.desktop
appstreamcli validate-tree --no-net .
zsh -n usr/share/zsh/vendor-completions/_rowsmith-cli
PATH=$work/usr/bin:$PATH fish --no-config -c \
    'source usr/share/fish/vendor_completions.d/rowsmith-cli.fish; complete -C "rowsmith-cli export --format s"' |
    grep -q ^sqlite
usr/bin/rowsmith --version
usr/bin/rowsmith-cli roundtrip usr/share/doc/rowsmith/resources/samples
echo "$package is sound."
