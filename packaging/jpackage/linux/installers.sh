# Sourced by build: a deb and a tar.gz. One launcher, bin/icekeel, is both the window and the command.
# shellcheck shell=bash disable=SC2154,SC2034
system_modules=

make_image() {
  command -v fakeroot >/dev/null || fail "A deb needs fakeroot. Install it with 'sudo apt install fakeroot'."
  cp "$here/linux/icekeel.desktop" icons/icekeel.svg "$target/input/"
  image --name icekeel --icon icons/png/icekeel-256.png
}

make_installers() {
  tar --create --gzip --owner 0 --group 0 --file "$target/$archive.tar.gz" -C "$target/image" icekeel
  installer --type deb --name icekeel --app-image "$target/image/icekeel" --license-file LICENSE \
    --resource-dir "$here/linux" --linux-app-category devel --linux-package-deps libgtk-3-0
  mv "$target"/icekeel_*.deb "$target/$archive.deb"
}
