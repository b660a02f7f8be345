@echo off
rem Runs the tests, installing what they need the first time. Arguments go to pytest.
setlocal
call "%~dp0install.cmd" dev
if errorlevel 1 exit /b %errorlevel%
cd /d "%~dp0.."
rem The tests read and write UTF-8 without saying so.
set PYTHONUTF8=1
.venv\Scripts\python.exe -m pytest --numprocesses auto --dist worksteal %*
exit /b %errorlevel%
