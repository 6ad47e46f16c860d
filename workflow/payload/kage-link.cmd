@rem GCC's -wrapper for a Kage configuration's link: hardens, links and scans.
@echo off
setlocal
call "%~dp0find-tool.cmd" java java || exit /b 1
"%KAGE_JAVA%" -XX:TieredStopAtLevel=1 -XX:+UseSerialGC -XX:-UsePerfData "-Dkage.home=%~dp0." -cp "%~dp0kage.jar" dev.kage.workflow.LinkWrapper %*
exit /b %errorlevel%
