@rem The twin of kage-clang, which explains it.
@echo off
setlocal EnableDelayedExpansion
set "tools=%~dp0"
set arguments= %*
if "%~1"=="--launcher" (
  set "KAGE_GCC=%~2"
  set "arguments=!arguments:*%~nx2=!"
  if not "!arguments:~0,1!"==" " set "arguments=!arguments:~1!"
)

set language=
set compiles=
for %%a in (!arguments!) do (
  if "%%~xa"==".c" set language=c
  for %%x in (.cpp .cc .cxx .c++ .C) do if "%%~xa"=="%%x" set language=c++
  for %%x in (-c -S -E) do if "%%~a"=="%%x" set compiles=yes
)
if not defined language set compiles=
if not defined compiles (
  call "!tools!kage-gcc.cmd" !arguments!
  exit /b !errorlevel!
)

call "!tools!find-tool.cmd" gcc arm-none-eabi-gcc || exit /b 1
call "!tools!find-tool.cmd" clang clang-19 clang starm-clang || exit /b 1
for /f "delims=" %%l in ('call "!KAGE_GCC!" "-print-file-name=libc.a"') do set "sysroot=%%~dpl.."
if "!language!"=="c++" (
  for /f %%v in ('call "!KAGE_GCC!" -dumpversion') do set "headers=!sysroot!\include\c++\%%v"
  for /f %%v in ('call "!tools!kage-gcc.cmd" !arguments! -print-multi-directory') do set "variant=%%v"
  set arguments=!arguments! -nostdinc++ -cxx-isystem "!headers!" -cxx-isystem "!headers!\arm-none-eabi\!variant!"
)

set "CCC_OVERRIDE_OPTIONS=#"
for /f "usebackq delims=" %%e in ("!tools!clang-edits.txt") do (
  set "edit=%%e"
  set "CCC_OVERRIDE_OPTIONS=!CCC_OVERRIDE_OPTIONS! !edit!"
)
"!KAGE_CLANG!" "--sysroot=!sysroot!" "@!tools!clang-flags.txt" !arguments!
exit /b !errorlevel!
