# Sourced by build: a dmg. The window's File menu links the launcher as /usr/local/bin/icekeel.
# shellcheck shell=bash disable=SC2154,SC2034
system_modules=
signing=(--mac-package-identifier dev.icekeel)
[ -z "${MACOS_SIGNING_NAME:-}" ] || signing+=(--mac-sign --mac-signing-key-user-name "$MACOS_SIGNING_NAME")

make_image() {
  [ -z "${MACOS_SIGNING_NAME:-}" ] || sign_libraries
  image --name Icekeel --icon icons/icekeel.icns --mac-app-category developer-tools "${signing[@]}"
}

make_installers() {
  installer --type dmg --name Icekeel --app-image "$target/image/Icekeel.app" "${signing[@]}"
  mv "$target"/Icekeel-*.dmg "$target/$archive.dmg"
  [ -n "${MACOS_NOTARY_PROFILE:-}" ] || return 0
  xcrun notarytool submit "$target/$archive.dmg" --keychain-profile "$MACOS_NOTARY_PROFILE" --wait
  xcrun stapler staple "$target/$archive.dmg"
}

sign_library() {
  codesign --force --timestamp --options runtime --sign "Developer ID Application: $MACOS_SIGNING_NAME" "$1"
}

# Notarisation checks every library, but jpackage signs none inside a jar and does not know DuckDB's by its name.
sign_libraries() {
  local jar library
  sign_library "$target/input/libduckdb_java.so_macos_$processor"
  for jar in "$PWD/$target"/input/*.jar; do
    for library in $(jdk jar --list --file "$jar" | grep -E '\.(dylib|jnilib)$'); do
      mkdir -p "$target/work"
      (
        cd "$target/work" || exit
        jdk jar --extract --file "$jar" "$library"
        sign_library "$library"
        jdk jar --update --no-compress --file "$jar" "$library"
      )
    done
  done
}
