#!/usr/bin/env bash
# unpack-debian.sh PREFIX LIST [ARCHITECTURE]
# Unpacks the Debian 12 packages of a list, and all that they need, without root. It installs nothing
# in the system, and takes nothing from it but the C library.
set -euo pipefail

prefix=$1 list=$2 architecture=${3:-amd64}
mirror=${VKKC_DEBIAN_MIRROR:-http://deb.debian.org/debian}
keyring=/usr/share/keyrings/debian-archive-keyring.gpg
if ! command -v apt-get >/dev/null || [[ ! -f $keyring ]]; then
  echo "dev: $list needs apt-get, and the package debian-archive-keyring" >&2
  exit 1
fi

state=$prefix/apt
mkdir -p "$state"/{lists,archives}/partial "$state/empty"
touch "$state/status"
for suite in bookworm bookworm-backports; do
  echo "deb [signed-by=$keyring] $mirror $suite main"
done >"$state/sources.list"
echo "deb-src [signed-by=$keyring] $mirror bookworm-backports main" >>"$state/sources.list"

apt() {
  apt-get -qq -o "Dir::Etc::SourceList=$state/sources.list" -o "Dir::Etc::SourceParts=$state/empty" \
    -o "Dir::Etc::PreferencesParts=$state/empty" -o "Dir::State::Lists=$state/lists" \
    -o "Dir::State::status=$state/status" -o "Dir::State::extended_states=$state/extended" \
    -o "Dir::Cache=$state" -o "Dir::Cache::archives=$state/archives" -o Debug::NoLocking=1 \
    -o "APT::Architecture=$architecture" -o "APT::Architectures=$architecture" \
    -o "APT::Sandbox::User=$(id -un)" -o APT::Update::Error-Mode=any "$@"
}
apt update

packages=()
while read -r name how; do
  case $how in
    source) (cd "$state" && apt source --download-only "$name")
      mkdir -p "$prefix/src/${name%/*}"
      tar -xf "$state/${name%/*}"_*.orig.tar.?z -C "$prefix/src/${name%/*}" --strip-components=1 ;;
    alone) (cd "$state/archives" && apt download "$name") ;;
    *) packages+=("$name") ;;
  esac
done < <(grep -v -e '^#' -e '^$' "$list")
apt install --yes --download-only --no-install-recommends "${packages[@]}"

for package in "$state"/archives/*.deb; do
  # The system's dynamic loader works only with its own C library.
  if [[ $package != */libc6_*_amd64.deb ]]; then dpkg-deb --extract "$package" "$prefix"; fi
done
rm -rf "$state"
