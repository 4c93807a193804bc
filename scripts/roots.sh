# shellcheck shell=bash
# Root file systems of Debian releases, in build/roots. Sourced after common.sh.

roots_directory=$PWD/build/roots

# run_in_root RELEASE COMMAND...: the command has no network, and sees the project read-only at /source.
run_in_root() {
  enter_root --net "$@"
}

# install_in_root RELEASE PACKAGE...
install_in_root() {
  enter_root --ipc "$1" apt-get install -qq --no-install-recommends "${@:2}" >"$roots_directory/$1.log" \
    2> >(grep -v ^debconf: >&2)
}

# enter_root UNSHARE_OPTION RELEASE COMMAND...
# It uses pivot_root, because a process in a chroot may not create the user namespace of dart-ci's sandbox.
enter_root() {
  # shellcheck disable=SC2016 # The inner shell expands these.
  as_root unshare --mount --pid --fork --kill-child "$1" bash -euc '
    root=$1 project=$2
    shift 2
    mount --bind "$root" "$root"
    mount --rbind /dev "$root/dev"
    mount --rbind /sys "$root/sys"
    mount --types proc proc "$root/proc"
    mount --bind --options ro "$project" "$root/source"
    cd "$root"
    pivot_root . mnt
    exec env --ignore-environment PATH=/usr/sbin:/usr/bin HOME=/root LANG=C.UTF-8 DEBIAN_FRONTEND=noninteractive \
      sh -c '\''umount --lazy /mnt && exec "$@"'\'' sh "$@"
  ' bash "$roots_directory/$2" "$PWD" "${@:3}"
}

# create_root RELEASE: creates the root if it is missing, and otherwise upgrades it.
create_root() {
  local root=$roots_directory/$1 setting apt_options=()
  if [[ ! -d $root/source ]]; then
    # shellcheck disable=SC2154 # packages.sh defines it.
    install_packages "${root_packages[@]}"
    as_root rm -rf "$root"
    mkdir -p "$roots_directory"
    # The root reaches the archive as this machine does, through its proxy for example.
    while read -r setting; do
      apt_options+=("--aptopt=$setting")
    done < <(apt-config dump | grep -E '^Acquire::(Check-|https?::)')
    as_root mmdebstrap --quiet --variant=apt --include=mount --dpkgopt=force-unsafe-io "${apt_options[@]}" \
      --dpkgopt='path-exclude=/usr/share/locale/*/LC_MESSAGES/*' "$1" "$root"
    as_root mkdir "$root/source"
  fi
  enter_root --ipc "$1" sh -c 'apt-get update -qq && apt-get dist-upgrade -qq' >"$root.log"
}
