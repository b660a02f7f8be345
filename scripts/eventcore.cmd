@echo off
rem Runs eventcore from this checkout, installing what it needs the first time.
call "%~dp0install.cmd" run
if errorlevel 1 exit /b %errorlevel%
"%~dp0..\.venv\Scripts\python.exe" -P -m cli %*
exit /b %errorlevel%
