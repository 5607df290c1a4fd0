@echo off
rem Runs Icekeel from a checkout on Windows, building first when the build is missing or stale.
setlocal
set "ICEKEEL_JAVA="
for /f "usebackq delims=" %%j in (`powershell -NoProfile -ExecutionPolicy Bypass -File "%~dp0scripts\prepare-launch.ps1"`) do set "ICEKEEL_JAVA=%%j"
if not defined ICEKEEL_JAVA exit /b 2
"%ICEKEEL_JAVA%" "@%~dp0app\target\launcher\java.args" %JAVA_OPTS% dev.icekeel.app.Main %*
exit /b %ERRORLEVEL%
