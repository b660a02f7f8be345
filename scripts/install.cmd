@echo off
rem Finds a Python for install.py.
setlocal
set found=
call :try "%~dp0..\.venv\Scripts\python.exe"
if defined PYTHON call :try "%PYTHON%"
call :try py
call :try python
if not defined found goto missing
"%found%" -S "%~dp0install.py" %*
exit /b %errorlevel%

:missing
echo eventcore needs Python 3.11 or later. Install it, or name it in the variable PYTHON. 1>&2
exit /b 2

:try
if defined found exit /b 0
rem An unusual status, because a stand-in that only offers the Store has statuses too.
"%~1" -S -c "import sys; sys.exit(42 * (sys.version_info >= (3, 11)))" >nul 2>nul
if %errorlevel%==42 set "found=%~1"
exit /b 0
