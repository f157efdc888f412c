#!/bin/sh
here=$(cd "$(dirname "$0")" && pwd)

# A file manager gives no window, and a server with no window could not be stopped.
if [ ! -t 1 ] && [ -n "$DISPLAY$WAYLAND_DISPLAY" ]; then
  for terminal in "gnome-terminal --" "ptyxis --" "konsole -e" "xfce4-terminal -x" "x-terminal-emulator -e"; do
    if command -v "${terminal% *}" >/dev/null; then
      exec $terminal sh "$here/Divozviri-Linux.sh" "$@"
    fi
  done
fi

stop() {
  if [ -t 0 ]; then
    echo "Натисніть Enter. Press Enter."
    read -r _
  fi
  exit 1
}

for python in python3.13 python3.12 python3.11 python3; do
  if "$python" -c 'import ensurepip, sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
    "$python" "$here/launch.py" "$@" || stop
    exit
  fi
done

echo "Встановіть Python 3.11 чи новіший і запустіть цей файл ще раз."
echo "Install Python 3.11 or newer, then start this file again."
if [ "$(uname)" = Darwin ]; then
  open https://www.python.org/downloads/
else
  echo "Debian, Ubuntu: sudo apt install python3-venv"
fi
stop
