@rem The twin of kage-link, for builds without sh. Were it kage-link.cmd, GCC would prefer it to
@rem kage-link in makefiles too, and cmd.exe can't run their path with its forward slashes.
@echo off
setlocal
call "%~dp0find-tool.cmd" java java
if errorlevel 1 exit /b 1
"%KAGE_JAVA%" -XX:TieredStopAtLevel=1 -XX:+UseSerialGC -XX:-UsePerfData "-Dkage.home=%~dp0." -cp "%~dp0kage.jar" dev.kage.workflow.LinkWrapper %*
exit /b %errorlevel%
