@rem The kage command.
@echo off
setlocal
call "%~dp0find-tool.cmd" java java
if errorlevel 1 exit /b 1
rem Without allowAmbiguousCommands=false, Java drops the quotes of a flag such as -DNAME="text".
"%KAGE_JAVA%" -Djdk.lang.Process.allowAmbiguousCommands=false -XX:TieredStopAtLevel=1 -XX:+UseSerialGC -XX:-UsePerfData "-Dkage.home=%~dp0." -cp "%~dp0kage.jar" dev.kage.cli.Kage %*
exit /b %errorlevel%
