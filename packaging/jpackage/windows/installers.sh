# Sourced by build: an msi and a zip. Icekeel.exe is the console command; "Icekeel Explorer.exe" is
# the window without a console. Names on Windows must differ by more than case.
# shellcheck shell=bash disable=SC2154,SC2034
system_modules=,jdk.crypto.mscapi

make_image() {
  image --name Icekeel --icon icons/icekeel.ico --win-console \
    --add-launcher "Icekeel Explorer=$here/windows/explorer.properties"
  sign "$target/image/Icekeel"/*.exe
}

make_installers() {
  jdk jar --create --no-manifest --file "$target/$archive.zip" -C "$target/image" Icekeel
  write_wix_source
  installer --type msi --name Icekeel --app-image "$target/image/Icekeel" --resource-dir "$target/wix" \
    --win-dir-chooser --win-menu-group Icekeel --win-upgrade-uuid 6f0c1e52-5d0b-4b0e-9a57-3c1d6c7e8a41
  mv "$target"/Icekeel-*.msi "$target/$archive.msi"
  sign "$target/$archive.msi"
}

# jpackage cannot change the PATH, so its own WiX source gets one more component.
write_wix_source() {
  jdk jimage extract --dir "$target/wix" --include 'regex:.*/main\.wxs' "$JAVA_HOME/lib/modules"
  sed "/<ComponentGroupRef Id=\"Files\"/r $here/windows/path.wxi" \
    "$(find "$target/wix/jdk.jpackage" -name main.wxs)" >"$target/wix/main.wxs"
  grep -q IcekeelOnPath "$target/wix/main.wxs" || fail "This JDK's main.wxs has changed: see write_wix_source."
}

sign() {
  [ -n "${WINDOWS_CERTIFICATE_THUMBPRINT:-}" ] || return 0
  chmod u+w "$@"
  MSYS2_ARG_CONV_EXCL='*' signtool sign /sha1 "$WINDOWS_CERTIFICATE_THUMBPRINT" /fd sha256 \
    /td sha256 /tr http://timestamp.digicert.com "$@"
}
