@rem call find-tool.cmd KEY NAME...: sets KAGE_KEY, unless it is set, to the key's value in
@rem Kage\local.properties, else to the first of the names that is on the PATH.
@echo off
if defined KAGE_%1 exit /b 0
if exist "%~dp0..\local.properties" (
  for /f "usebackq tokens=1,* delims== " %%a in ("%~dp0..\local.properties") do (
    if "%%a"=="%1" set "KAGE_%1=%%b"
  )
)
for %%n in (%2.exe %3.exe %4.exe) do (
  if not defined KAGE_%1 if not "%%~$PATH:n"=="" set "KAGE_%1=%%~$PATH:n"
)
if defined KAGE_%1 exit /b 0
echo kage: error: %2 is not on the PATH. Install it, or set %1= in Kage/local.properties. 1>&2
exit /b 1
