#!/bin/bash
# Finds or installs the pinned dart-ci, and prints the folder that it is in.
# Usage: install.sh FOLDER, where a download or a tarball may be put.
#
#   DART_CI_VERSION  the version (default: that of this script)
#   DART_CI_PACKAGE  the path or URL of a .deb or .tar.gz, or of a folder with a release's files,
#                    in which {version} stands for the version
#   DART_CI_SHA256   the package's checksum, if it is to be checked
#   DART_CI_TOKEN    a GitHub token. DART_CI_PACKAGE is then the API's URL of a release.
set -euo pipefail
exec 3>&1 >&2

folder=$1
version=${DART_CI_VERSION:-0.1.0}
package=${DART_CI_PACKAGE:-}
package=${package//'{version}'/$version}

fail() {
  echo "dart-ci: $*"
  exit 2
}

finish_if_found() {
  [[ $(dart-ci --version 2>/dev/null) == "dart-ci $version" ]] || return 0
  dirname "$(command -v dart-ci)" >&3
  exit
}

apt_install() {
  local as_root=()
  ((EUID == 0)) || as_root=(sudo --non-interactive)
  "${as_root[@]}" apt-get update -qq
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -qq --no-install-recommends --allow-downgrades -o Dpkg::Use-Pty=0 "$@"
}

download() {
  curl --fail --silent --show-error --location --retry 3 "$@"
}

# The header is read from a pipe, so that the token is in no command line.
download_with_token() {
  download --header @<(echo "Authorization: Bearer $DART_CI_TOKEN") "$@"
}

# download_private_asset RELEASE_URL NAME FILE. Only the API serves the assets of a private repository.
download_private_asset() {
  local id
  id=$(download_with_token --url "$1" | grep -oE '/releases/assets/[0-9]+"|"name": *"[^"]*"' |
    grep --before-context=1 --fixed-strings "\"$2\"" | grep -oE '^/releases/assets/[0-9]+') ||
    fail "$1 lists no file $2. Check the inputs \`version\` and \`token\`"
  download_with_token --header 'Accept: application/octet-stream' --output "$3" --url "${1%/releases/*}$id"
}

finish_if_found
case $package in
  '') fail "version $version is not on PATH. Install it, or give the input \`package\`" ;;
  *.deb | *.tar.gz) ;;
  *)
    name=dart-ci-$version-linux-$(uname -m).tar.gz
    if command -v apt-get >/dev/null; then name=dart-ci_${version}_$(dpkg --print-architecture).deb; fi
    package=${package%/}/$name
    ;;
esac

mkdir -p "$folder"
file=$(realpath "$folder")/${package##*/}
if [[ $package == *://* ]]; then
  command -v curl >/dev/null || apt_install ca-certificates curl
  if [[ -n ${DART_CI_TOKEN:-} ]]; then
    download_private_asset "${package%/*}" "${package##*/}" "$file"
  else
    download --output "$file" --url "$package"
  fi
else
  cp -- "$package" "$file"
fi
if [[ -n ${DART_CI_SHA256:-} && $(sha256sum <"$file") != "${DART_CI_SHA256,,}  -" ]]; then
  fail "${package##*/} does not have the checksum $DART_CI_SHA256, so it was not installed"
fi

if [[ $file == *.deb ]]; then
  apt_install "$file"
  PATH=/usr/bin:$PATH
else
  tar --extract --strip-components=1 --no-same-owner --directory "$folder" --file "$file"
  PATH=${file%/*}/bin:$PATH
fi
finish_if_found
fail "${package##*/} gives \"$(dart-ci --version 2>&1)\", and not version $version. Correct the input \`version\` or \`package\`"
