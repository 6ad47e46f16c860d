@rem Any arm-none-eabi-gcc, made to accept the one flag that only ST's has.
@echo off
setlocal
call "%~dp0find-tool.cmd" gcc arm-none-eabi-gcc
if errorlevel 1 exit /b 1
set arguments= %*
"%KAGE_GCC%" %arguments: -fcyclomatic-complexity=%
exit /b %errorlevel%
