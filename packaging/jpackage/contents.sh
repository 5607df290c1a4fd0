# Sourced by build: what goes into the application folder.
# shellcheck shell=bash disable=SC2154

# JavaFX is linked into the runtime; every other jar goes on the class path. DuckDB's library lies beside its jar.
gather_jars() {
  local separator=: jar
  [ "$system" != windows ] || separator=';'
  cp app/target/icekeel-app.jar app/target/duckdb/duckdb_jdbc-nolib.jar \
    "app/target/duckdb/libduckdb_java.so_${system}_$processor" "$target/input/"
  while IFS= read -r jar || [ -n "$jar" ]; do
    case ${jar//\\//} in
      */org/openjfx/*-linux*.jar | */org/openjfx/*-mac*.jar | */org/openjfx/*-win*.jar) cp "$jar" "$target/javafx/" ;;
      */org/openjfx/*) ;;
      # Iceberg's REST client, which Icekeel does not use, and annotations.
      */org/apache/httpcomponents/* | */org/checkerframework/* | */org/jetbrains/* | */errorprone/* | */findbugs/*) ;;
      *) cp "$jar" "$target/input/" ;;
    esac
  done < <(tr "$separator" '\n' <app/target/classpath)
}

# Rewrites a library's jar. Of the files whose path matches the first pattern, only those that match the second stay.
trim() {
  local jar work=$target/work
  jar=$(echo "$PWD/$target/input/$1"-[0-9]*.jar)
  mkdir "$work"
  (
    cd "$work" || exit
    jdk jar --extract --file "$jar"
    find . -type f | grep -E "$2" >../candidates
    grep -q -E "$3" ../candidates || fail "$1 has nothing that matches $3."
    grep -v -E "$3" ../candidates | tr '\n' '\0' | xargs -0 rm -f
    rm -f "$jar" ../candidates META-INF/*.{SF,RSA,DSA}
    find . \( -name module-info.class -o -type d -empty \) -delete
  )
  jdk jar --create --no-compress --file "$jar" --manifest "$work/META-INF/MANIFEST.MF" -C "$work" .
  rm -r "$work"
}

trim_native_libraries() {
  local native='\.(so|dll|dylib|jnilib|a)$' cpu='(amd64|x86_64|x86-64)' folder
  [ "$processor" = amd64 ] || cpu='(arm64|aarch64)'
  case $system in
    linux) folder='(Linux|linux)' ;;
    macos) folder='(Mac|darwin)' ;;
    windows) folder='(Windows|win|win32)' ;;
  esac
  for library in sqlite-jdbc zstd-jni snappy-java jna; do
    trim "$library" "$native" "/${folder}[/-]$cpu/"
  done
}

# ORC and Parquet use Hadoop's configuration, paths and codecs, and neither HDFS nor YARN. smoke-test reads every codec.
trim_hadoop() {
  trim hadoop-client-api '/(hadoop/(hdfs|yarn)|webapps)/' /hdfs/client/
  trim hadoop-client-runtime '\.class$' \
    '/shaded/(com/ctc/wstx|org/codehaus/stax2|org/apache/commons/(collections4|io|lang3))/|/thirdparty/com/google/common/'
}

# Each library's licence by name, and the licence and notice files that its jar carries.
gather_licences() {
  local folder=$PWD/$target/input/licences jar name
  mkdir "$folder"
  cp LICENSE "$folder/Icekeel.txt"
  cp app/target/generated-sources/license/THIRD-PARTY.txt "$folder/"
  for jar in "$PWD/$target"/input/*.jar; do
    name=$(basename "$jar" .jar)
    jdk jar --list --file "$jar" | tr -d '\r' | grep -i -E '(^|/)(licen[cs]e|notice|copying|ofl)[^/]*$' |
      grep -v '\.class$' >"$target/names" || continue
    mkdir "$folder/$name"
    (cd "$folder/$name" && xargs "$JAVA_HOME/bin/jar" --extract --file "$jar") <"$target/names"
  done
  rm -f "$target/names"
}
