@echo off
chcp 65001 >nul
title Divozviri
set PYTHONUTF8=1
if not exist "%~dp0launch.py" goto zipped
if "%PROCESSOR_ARCHITECTURE%%PROCESSOR_ARCHITEW6432%"=="x86" goto narrow

call :find_python
if defined PYTHON goto launch
echo Встановлюємо Python. Installing Python.
winget install --exact --id Python.Python.3.12 --source winget --architecture x64 --scope user
call :find_python
if defined PYTHON goto launch
echo Встановіть Python (64-bit, не ARM64) зі сторінки, що відкрилася, і запустіть цей файл ще раз.
echo Install Python (64-bit, not ARM64) from the page that has opened, then start this file again.
start "" https://www.python.org/downloads/
goto failed

:narrow
echo Потрібна 64-розрядна Windows, а ця 32-розрядна. This needs 64-bit Windows, and this one is 32-bit.
goto failed

:zipped
echo Спершу розпакуйте весь архів. First extract the whole archive.
goto failed

:launch
%PYTHON% "%~dp0launch.py" %*
if not errorlevel 1 exit /b 0

:failed
pause
exit /b 1

:find_python
set PYTHON=
call :try py
call :try python
rem A Python installed a moment ago is not on this window's PATH yet.
call :try "%LocalAppData%\Programs\Python\Python312\python.exe"
exit /b

:try
if defined PYTHON exit /b
rem granian is built only for x64, which Windows 11 on ARM runs too.
%1 -c "import sys, sysconfig; sys.exit(sys.version_info < (3, 11) or sysconfig.get_platform() != 'win-amd64')" >nul 2>&1
if "%errorlevel%"=="0" set PYTHON=%1
exit /b
