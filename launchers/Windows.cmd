@echo off
rem Starts unoref. Windows opens a PowerShell script in an editor, so this is the file to double-click.
setlocal
if not exist "%~dp0windows-steps.ps1" goto packed
rem PowerShell 7 leaves its own modules on this path, where they hide those of Windows PowerShell.
set "PSModulePath="
powershell -NoProfile -ExecutionPolicy Bypass -File "%~dp0windows-steps.ps1" %*
set "status=%errorlevel%"
rem A crash gives a negative status, which "if errorlevel 1" would miss.
if not "%status%"=="0" pause
exit /b %status%

:packed
echo Unpack the zip file first: right-click it, and choose Extract All.
echo Then open launchers in the new folder, and double-click Windows.cmd there.
pause
exit /b 1
