# shellcheck shell=bash
# The Debian 12 packages that the other scripts need, and the functions that install packages.
# shellcheck disable=SC2034 # The scripts that source this file use the lists.

build_packages=(
  ninja-build pkg-config
  libboost-dev libboost-filesystem-dev libcli11-dev libdw-dev libelf-dev
  libpng-dev libseccomp-dev libtinyxml2-dev libxcb-xtest0-dev libxcb1-dev libxxhash-dev libyaml-cpp-dev
  duktape-dev nlohmann-json3-dev
  libcurl4-openssl-dev libxkbcommon-x11-dev
  libgtk-3-dev libgtk-4-dev qt6-base-dev qt6-declarative-dev qtbase5-dev qtdeclarative5-dev
  libatspi2.0-dev libdbus-1-dev openjdk-17-jdk-headless
)
run_packages=(
  adwaita-icon-theme bubblewrap dbus-daemon fonts-dejavu-core gcovr lcov libcurl4 qt6-qpa-plugins xvfb
)
test_packages=(
  gtk2.0-examples libatk-adaptor libgail-common libgtkmm-3.0-dev libwxgtk3.2-dev openjdk-17-jre
  gir1.2-gtk-3.0 gjs python3-gi python3-pyqt6
  chromium clang-22 dpkg-dev file groovy l3afpad libclang-rt-22-dev make openssl python3-aiosmtpd xdotool
  galculator git libgmock-dev libgtest-dev libxml2-utils qml6-module-qt-labs-folderlistmodel
  qml6-module-qtqml{,-models,-workerscript} qml6-module-qtquick{,-controls,-dialogs,-layouts,-templates,-window}
)
root_packages=(debian-archive-keyring mmdebstrap)
sanitizer_packages=(llvm-22)
lint_packages=(clang-format-22 clang-tidy-22 git mypy shellcheck)

as_root() {
  if ((EUID == 0)); then
    "$@"
  elif command -v sudo >/dev/null; then
    sudo "$@"
  else
    echo "sudo is not installed. As root, run: $*" >&2
    return 1
  fi
}

install_packages() {
  local package missing=()
  if ! command -v apt-get >/dev/null; then
    echo "There is no apt-get here, so the equivalents of these Debian packages must be installed already: $*" >&2
    return
  fi
  for package in "$@"; do
    [[ $(dpkg-query --show --showformat='${db:Status-Status} ' "$package" 2>/dev/null) =~ (^| )installed ]] ||
      missing+=("$package")
  done
  ((${#missing[@]} > 0)) || return 0

  echo "Installing ${missing[*]}"
  as_root sh -c 'apt-get update -qq &&
    DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends -o DPkg::Lock::Timeout=300 "$@"' \
    sh "${missing[@]}"
}

# install_conda_packages PREFIX PACKAGE...
install_conda_packages() {
  [[ -f $1/installed && $(<"$1/installed") == "${*:2}" ]] && return
  rm -rf "$1"
  micromamba create --yes --quiet --override-channels --channel conda-forge --prefix "$@"
  echo "${*:2}" >"$1/installed"
}

get_conda_platform() {
  uname -m | sed 's/^x86_64$/64/; s/^/linux-/'
}

require_node() {
  if ! node --eval 'process.exit(parseInt(process.versions.node) < 26 ? 1 : 0)'; then
    echo "Node.js 26 or later is required. scripts/install-toolchain installs it." >&2
    return 1
  fi
}
