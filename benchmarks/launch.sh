# shellcheck shell=bash
# Sourced by each benchmark's command.

# shellcheck disable=SC2034 # The commands use it.
to_build_packages="autoconf automake autopoint dpkg-dev flex g++ intltool libgtk-3-dev libtool make"

# launch MODULE "PACKAGE..." ARGUMENT...: installs what the benchmark needs, builds dart-ci, and runs the benchmark.
launch() {
  local root packages
  root=$(realpath "$(dirname "${BASH_SOURCE[0]}")/..")
  read -ra packages <<<"$2"
  # In a subshell, so that paths among the arguments stay relative to the caller's folder.
  (
    source "$root/scripts/common.sh"
    install_packages python3 "${run_packages[@]}" "${packages[@]}"
    if [[ -z ${DART_CI:-} ]]; then
      install_packages "${build_packages[@]}"
      cmake -B build --log-level=WARNING
      cmake --build build --target dart-ci
    fi
  ) >&2
  export DART_CI=${DART_CI:-$root/build/bin/dart-ci} PYTHONPATH=$root/benchmarks
  # Only Debian's own Python sees pyatspi and dogtail.
  exec /usr/bin/python3 -B -m "dart_bench.$1" "${@:3}"
}

# packages_for ARGUMENT...: the packages of the known applications among the arguments.
packages_for() {
  local argument
  for argument in "$@"; do
    case $argument in
      galculator | featherpad | speedcrunch | mousepad | l3afpad | sqlitebrowser | xarchiver | gnome-mines | kcalc | qpdfview | keepassxc)
        printf '%s ' "$argument"
        ;;
      assistant) printf '%s ' assistant-qt6 libqt6sql6-sqlite ;;
    esac
  done
}
