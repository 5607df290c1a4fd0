# For icekeel.cmd: finds JDK 25, builds if need be, writes Java's options and prints the path of java.
$ErrorActionPreference = 'Stop'
$root = Split-Path -Parent $PSScriptRoot
$built = Join-Path $root 'app/target/launcher'
$options = Join-Path $built 'java.args'

function Stop-With($message) {
  [Console]::Error.WriteLine("icekeel: $message")
  exit 2
}

$onPath = Get-Command javac -ErrorAction SilentlyContinue | ForEach-Object { Split-Path (Split-Path $_.Source) }
$installed = Get-Item "$env:ProgramFiles/*/jdk*", "$HOME/.jdks/*" -ErrorAction SilentlyContinue | ForEach-Object FullName
$jdk = @($env:JAVA_HOME) + $onPath + $installed | Where-Object {
  $_ -and (Test-Path -LiteralPath "$_/release") -and
  (Select-String -LiteralPath "$_/release" -Pattern '^JAVA_VERSION="(2[5-9]|[3-9]\d)' -Quiet)
} | Select-Object -First 1
if (-not $jdk) {
  Stop-With "JDK 25 or later is needed. Install it with 'winget install EclipseAdoptium.Temurin.25.JDK', or set JAVA_HOME."
}

Set-Location -LiteralPath $root
$sources = @(Get-Item pom.xml, */pom.xml, scripts/java.options) + @(Get-Item */src/main | Get-ChildItem -Recurse)
$newest = ($sources | Sort-Object LastWriteTime | Select-Object -Last 1).LastWriteTime
# The options hold whole paths, so a checkout that was moved is stale too.
$sample = "`"-Dicekeel.sample=$root/sample/target/lake`"".Replace('\', '/')
$isFresh = (Test-Path -LiteralPath $options) -and (Get-Item -LiteralPath $options).LastWriteTime -ge $newest -and
  (Get-Content -LiteralPath $options) -contains $sample
if (-not $isFresh) {
  if (-not (Get-Command mvn -ErrorAction SilentlyContinue)) {
    Stop-With "Maven is needed to build, and 'mvn' is not on the PATH. Get it from https://maven.apache.org/download.cgi."
  }
  [Console]::Error.WriteLine('icekeel: building; the first time takes a few minutes')
  $env:JAVA_HOME = $jdk
  $env:MAVEN_OPTS = "-Djansi.noreset=true --sun-misc-unsafe-memory-access=allow --enable-native-access=ALL-UNNAMED $env:MAVEN_OPTS"
  mvn --batch-mode --quiet package '-Dmaven.test.skip=true' -pl app -am | ForEach-Object { [Console]::Error.WriteLine($_) }
  if ($LASTEXITCODE -ne 0) { Stop-With "The build failed; Maven's messages are above." }

  # The class path is longer than a command line may be. In this file a backslash would escape.
  $jars = "$root/app/target/icekeel-app.jar", [IO.File]::ReadAllText("$root/app/target/classpath"),
    "$root/app/target/duckdb/duckdb_jdbc-nolib.jar"
  $classPath = $jars -join [IO.Path]::PathSeparator
  $lines = @(Get-Content scripts/java.options) + $sample, "-cp `"$classPath`""
  New-Item -ItemType Directory -Force $built | Out-Null
  [IO.File]::WriteAllLines($options, [string[]]$lines.Replace('\', '/'), [Text.Encoding]::Default)
}
Join-Path $jdk 'bin/java'
