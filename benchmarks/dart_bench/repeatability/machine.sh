#!/bin/bash
# Changes the machine for one command. It must be run as root, in mount and host-name namespaces of its own.
#
#   machine.sh install LAYER abroad|decorated     installs into a folder, and leaves the system alone
#   machine.sh run [--layer LAYER]... [--moved] -- PROGRAM ARGUMENT...
set -euo pipefail

system=(usr etc var)

apt_install() {
  DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends "$@"
}

# A Turkish machine, whose letters and numbers trip most code, nearly 14 hours ahead and 400 days behind.
abroad() {
  apt_install locales tzdata qttranslations5-l10n
  localedef -i tr_TR -f UTF-8 tr_TR.UTF-8
  echo LANG=tr_TR.UTF-8 >/etc/default/locale
  ln -sf /usr/share/zoneinfo/Pacific/Chatham /etc/localtime
  echo Pacific/Chatham >/etc/timezone
  cc -shared -fPIC -o /usr/lib/earlier.so "$(dirname "$0")/earlier.c"
  echo /usr/lib/earlier.so >/etc/ld.so.preload
}

decorated() {
  apt_install fonts-dejavu-extra fonts-liberation2 fonts-freefont-ttf fonts-cantarell fonts-noto-core fonts-noto-color-emoji \
    arc-theme gnome-themes-extra breeze-icon-theme tango-icon-theme breeze-cursor-theme \
    qt5-style-plugins qt5ct adwaita-qt qt5-gtk-platformtheme qt6-gtk-platformtheme
  mkdir -p /etc/gtk-3.0
  printf '%s\n' '[Settings]' gtk-theme-name=Arc-Dark gtk-icon-theme-name=breeze 'gtk-font-name=Cantarell 16' \
    gtk-dialogs-use-header=true >/etc/gtk-3.0/settings.ini
}

install() {
  for folder in "${system[@]}"; do
    mkdir -p "$1/$folder" "$1/work-$folder"
    mount -t overlay overlay -o "lowerdir=/$folder,upperdir=$1/$folder,workdir=$1/work-$folder" "/$folder"
  done
  "$2"
}

run() {
  local layers=() as_user=()
  for (( ; $# > 0; )); do
    case $1 in
      --layer) layers+=("$2") && shift 2 ;;
      --moved) as_user=(setpriv --reuid=nobody --regid=nogroup --clear-groups env HOME=/nonexistent USER=nobody) && shift ;;
      *) shift && break ;;
    esac
  done
  if ((${#as_user[@]} > 0)); then
    local elsewhere="/mnt/a path with spaces/größer (2)"
    hostname elsewhere.example
    mount -t tmpfs none /mnt
    mkdir -p "$elsewhere"
    cp "$1" /mnt/dart-ci
    chown -R nobody: .
    mount --bind . "$elsewhere"
    cd "$elsewhere"
    umask 077
    set -- /mnt/dart-ci "${@:2}"
  fi
  if ((${#layers[@]} > 0)); then
    for folder in "${system[@]}"; do
      mount -t overlay overlay -o "lowerdir=$(printf "%s/$folder:" "${layers[@]}")/$folder" "/$folder"
    done
  fi
  exec "${as_user[@]}" "$@"
}

"$@"
