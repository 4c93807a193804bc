name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  package:
    uses: ./.github/workflows/package.yml

  try:
    needs: package
    runs-on: ${{ matrix.architecture == 'aarch64' && 'ubuntu-24.04-arm' || 'ubuntu-latest' }}
    container: ${{ matrix.image }}
    timeout-minutes: 20
    strategy:
      matrix:
        architecture: [x86_64, aarch64]
        image: ["debian:12", "debian:13", "ubuntu:24.04", "ubuntu:latest", "fedora:latest", "archlinux:latest"]
        exclude:
          - {architecture: aarch64, image: "archlinux:latest"}
    steps:
      - uses: actions/download-artifact@v8
        with: {name: "packages-${{ matrix.architecture }}"}
      - name: Install
        shell: bash
        run: |
          if command -v apt-get; then
            apt-get update -qq
            DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends ./*.deb
            exit
          elif command -v dnf; then
            dnf install -y adwaita-icon-theme bubblewrap dbus-daemon dejavu-{sans,sans-mono,serif}-fonts diffutils \
              elfutils-libs gcovr lcov libpng libseccomp libxcb libxkbcommon-x11 xorg-x11-server-Xvfb
          else
            pacman -Syu --noconfirm adwaita-icon-theme bubblewrap diffutils gcovr lcov libelf libpng libxkbcommon-x11 \
              ttf-dejavu xorg-server-xvfb
          fi
          tar -xf ./*.tar.gz -C /usr/local --strip-components=1 --keep-directory-symlink
      - name: Check the version and the machine
        run: test "$(dart-ci --version)" = "dart-ci ${GITHUB_REF_NAME#v}" && dart-ci doctor

  publish:
    needs: try
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with: {pattern: packages-*, merge-multiple: true}
      - run: sha256sum -- *.deb *.tar.gz >SHA256SUMS
      - env:
          GH_TOKEN: ${{ github.token }}
        run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --generate-notes ./*.deb ./*.tar.gz SHA256SUMS
