# shellcheck shell=bash
# Sourced by every script here. It moves to the project's root.

set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
source scripts/packages.sh

cores=$(nproc)
export CMAKE_BUILD_PARALLEL_LEVEL=${CMAKE_BUILD_PARALLEL_LEVEL:-$cores}
# Unlike -G, this gives way to a build folder that was configured with another generator.
export CMAKE_GENERATOR=${CMAKE_GENERATOR:-Ninja}

heading() {
  printf '\n== %s\n' "$*"
}

configure_with_tests() {
  install_packages "${build_packages[@]}" "${run_packages[@]}" "${test_packages[@]}"
  cmake -B build -DDART_CI_TESTS=ON -DDART_CI_WERROR=ON --log-level=WARNING
}

# Makes Clang use the C++ library of the default GCC.
get_clang_library_flag() {
  echo "--gcc-install-dir=$(dirname "$(realpath "$(g++ -print-libgcc-file-name)")")"
}
