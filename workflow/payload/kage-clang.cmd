@rem The twin of kage-clang, which explains it.
@echo off
setlocal
if not "%~1"=="--launcher" call "%~dp0find-tool.cmd" gcc arm-none-eabi-gcc
if errorlevel 1 exit /b 1
call "%~dp0find-tool.cmd" clang clang-19 clang starm-clang
if errorlevel 1 exit /b 1
call "%~dp0find-tool.cmd" python py python
if errorlevel 1 exit /b 1
"%KAGE_PYTHON%" -IS "%~dp0clang_driver.py" %*
exit /b %errorlevel%
