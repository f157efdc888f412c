@echo off
chcp 65001 >nul
title Divozviri
rem Nothing of another Python on this laptop may get into ours.
set PYTHONHOME=
set PYTHONPATH=
set PYTHONNOUSERSITE=1
set PYTHONUTF8=1
if not exist "%~dp0python\python.exe" goto zipped
"%~dp0python\python.exe" -c "import sqlite3, granian"
if not "%errorlevel%"=="0" goto unfit

"%~dp0python\python.exe" -m divozviri_site serve --open --port=free %*
if "%errorlevel%"=="0" exit /b 0
goto failed

:unfit
echo Програма не запускається. Потрібна 64-розрядна Windows 10 чи 11, а на ARM — Windows 11.
echo Якщо у вас саме така, розпакуйте весь архів ще раз.
echo The program does not start. It needs 64-bit Windows 10 or 11, and on ARM, Windows 11.
echo If that is what you have, extract the whole archive again.
goto failed

:zipped
echo Спершу розпакуйте весь архів. First extract the whole archive.

:failed
pause
exit /b 1
