#!/usr/bin/env bash
# Builds KSyntaxHighlighting for Qt 6 from Debian 12's source package, whose binary is for Qt 5 only.
# Usage: build-syntax-highlighting.sh PREFIX
set -euo pipefail

prefix=$1
version=5.103.0
sha256=49198fad25183f8307ec8817f1de6444d5c00d690b210f8b5ce8c408009b3620

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

# A private source list for the system's own mirror, so that the system's lists are left alone.
mkdir -p lists/partial cache/archives/partial
# shellcheck disable=SC2016 # apt expands these.
apt-get indextargets --no-release-info --format 'deb-src $(REPO_URI) $(RELEASE) main' 'Release: bookworm' 'Component: main' |
    sort -u >sources.list
private=(-qq -o "Dir::Etc::sourcelist=$work/sources.list" -o Dir::Etc::sourceparts=- -o "Dir::State::lists=$work/lists"
    -o "Dir::Cache=$work/cache" -o "APT::Sandbox::User=$(id -un)")
apt-get "${private[@]}" update
apt-get "${private[@]}" source --download-only ksyntax-highlighting

archive=ksyntax-highlighting_$version.orig.tar.xz
sha256sum --check --quiet <<<"$sha256  $archive"
mkdir source
tar -xf "$archive" -C source --strip-components 1
# The library embeds every definition and theme, and some are under the GPL. These are the ones that Rowsmith uses, and
# NOTICES.md lists them.
find source/data/syntax -type f -regextype egrep ! -regex '.*/(sql|yaml|alert|comments|spdx-comments|modelines)\.xml' -delete
sed -i -E '/^generate_[a-z_]+\(/d' source/data/CMakeLists.txt
sed -i -E '/<file>/{/github-(dark|light)/!d}' source/data/themes/theme-data.qrc
cmake -S source -B objects -G Ninja -DCMAKE_BUILD_TYPE=Release -DCMAKE_INSTALL_PREFIX="$prefix" -DBUILD_WITH_QT6=ON \
    -DBUILD_TESTING=OFF -DBUILD_SHARED_LIBS=OFF -DCMAKE_POSITION_INDEPENDENT_CODE=ON -DKDE_INSTALL_USE_QT_SYS_PATHS=OFF \
    -DCMAKE_DISABLE_FIND_PACKAGE_Qt6Quick=ON
cmake --build objects --parallel "$(nproc)"
cmake --install objects
