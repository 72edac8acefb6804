#!/usr/bin/env bash
# The Windows build, tried under Wine on Debian 12: packaging/wine/check.sh [tests] [build] [use]
# With no word it does all three. docs/packaging.md lists what it needs. Wine is not Windows.
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
root=$(cd "$here/../.." && pwd)
if [[ -z ${JUMPLINE_OWN_DISPLAY:-} ]]; then
  JUMPLINE_OWN_DISPLAY=1 exec xvfb-run -a -s "-screen 0 1366x768x24" "$0" "$@"
fi
mkdir -p "$root/build/wine" && cd "$root/build/wine"
export WINEPREFIX=$PWD/prefix WINEARCH=win64 WINEDEBUG=-all
export WINEDLLOVERRIDES='mscoree,mshtml=;winemenubuilder.exe,winedbg.exe=d;ucrtbase,mscms=n,b'
unset PYTHONPATH QT_QPA_PLATFORM
trap 'wineserver -k || true' EXIT
[[ -e ready ]] || "$here/set_up.sh" "$root"

python=$PWD/python/python.exe
work=$WINEPREFIX/drive_c/work
on_z() { echo "Z:${1//\//\\}"; }
windows() { timeout "$1" wine "${@:2}" </dev/null 2>&1 | cat; } # Wine needs a pipe for a console program's output
fail() { echo "$1" >&2; import -window root failed.png || true; exit 1; }
soon() {
  local end=$((SECONDS + 240))
  until "$@" >/dev/null 2>&1; do
    ((SECONDS < end)) || fail "This never came true: $*"
    sleep 0.5
  done
}

run_tests() {
  (cd "$root" && PYTHONPATH=$(on_z "$root/editor") windows 3600 "$python" -m pytest -p no:faulthandler ${TESTS:--n 2})
}

build() {
  (
    unset "${!SSL_CERT@}" REQUESTS_CA_BUNDLE CURL_CA_BUNDLE PIP_CERT # their paths mean nothing to Windows
    export PIP_NO_INDEX=1 PIP_FIND_LINKS=$(on_z "$PWD/wheels")
    export WINEPATH="$(on_z "$PWD/python");$(on_z "$PWD/python/Library/bin")"
    windows 1200 "$python" "$(on_z "$root/packaging/make.py")" bundle
  )
  python3 "$root/packaging/make.py" installer
}

# The key does nothing until the pages are laid out.
ask_to_print() { xdotool search --onlyvisible --name '^Print$' || { xdotool key ctrl+p sleep 3; false; }; }

print_and_measure() {
  soon ask_to_print
  xdotool sleep 1 key Return
  soon grep -q '%%EOF' "$work/$1.ps"
  mv "$work/$1.ps" "$work/$1-$2.ps"
  python3 "$here/measure.py" "$work/$1-$2.ps" "$1" "${@:3}"
}

# Prints the pack and the jump aids through Wine's own dialog, on a printer that has this paper.
print_on() {
  sed "s/^\(\*Default\(PageSize\|ImageableArea\|PaperDimension\):\).*/\1 $1/" "$here/printer.ppd" > "$work/../$1.ppd"
  windows 60 "$python" "$(on_z "$here/add_printer.py")" "$1" "C:\\$1.ppd" "C:\\work\\$1.ps"
  (cd "$work" && windows 300 "$program/jumpline-cli.exe" export Łódź.yaml --paper "${1,,}" -o "$1.pdf")
  open_scenario
  xdotool key ctrl+p sleep 5
  print_and_measure "$1" pack "$work/$1.pdf"
  xdotool sleep 2 key ctrl+f sleep 1 type "jump aids"
  xdotool sleep 4 key Return sleep 3
  print_and_measure "$1" aids
  close_window
}

# With nowhere to print, which is how a user starts it.
as_from_explorer() { wine start /wait /unix "$program/Jumpline.exe" "$@" <&- >&- 2>&-; }

open_scenario() {
  as_from_explorer 'C:\work\Łódź.yaml' &
  running=$!
  soon xdotool search --onlyvisible --name 'La Fi.*Jumpline'
  sleep 3
}

close_window() { xdotool sleep 1 key ctrl+q; soon eval "! kill -0 $running"; }

use() {
  openbox >/dev/null 2>&1 &
  rm -rf "$work" && mkdir -p "$work" && cp "$root/scenarios/la-fiere.yaml" "$work/Łódź.yaml"
  windows 300 "$(ls -t "$root"/dist/jumpline-*-setup.exe | head -1)" /S
  program=$(echo "$WINEPREFIX"/drive_c/users/*/AppData/Local/Programs/Jumpline)
  shortcut=$(find "$WINEPREFIX/drive_c/users" -name Jumpline.lnk)
  [[ $shortcut == *"Start Menu"* ]] || fail "There is no Start-menu entry."
  [[ $(windows 60 reg query 'HKCU\Software\Classes\.yaml' /s) == *Jumpline.Scenario* ]] || fail "No Open with."
  [[ $(windows 60 reg query 'HKCU\Software\Classes\.yaml' /ve) != *Jumpline* ]] || fail "It took over .yaml."
  [[ $(cd "$work" && windows 60 "$program/jumpline-cli.exe" check '*.yaml') == *Łódź.yaml* ]] || fail "check *.yaml"
  echo "Installed."

  as_from_explorer one.yaml two.yaml &
  soon xdotool search --onlyvisible --name '^Jumpline$'
  xdotool sleep 1 key Return && { wait $! || true; }

  open_scenario
  xdotool mousemove 640 400 click 1 key Escape r sleep 1 mousemove 500 300 mousedown 1 sleep 0.3 mousemove 560 340 \
    sleep 0.3 mouseup 1 sleep 1 key ctrl+s
  soon eval "! cmp '$root/scenarios/la-fiere.yaml' '$work/Łódź.yaml'"
  import -window root edited.png
  close_window
  echo "Opened, edited and saved."

  print_on A4
  print_on Letter

  cp "$work/Łódź.yaml" "$program/mine.yaml"
  windows 120 "$program/Uninstall.exe" /S
  soon eval "[[ ! -e '$shortcut' && \$(ls '$program') == mine.yaml ]]"
  rm -r "$program"
  soon eval "[[ \$(windows 60 reg query 'HKCU\\Software\\Classes' /s || true) != *Jumpline* ]]"
  echo "Uninstalled, leaving the user's own file."
}

for step in ${*:-tests build use}; do
  case $step in
    tests) run_tests ;;
    build | use) $step ;;
    *) echo "The steps are tests, build and use." >&2; exit 2 ;;
  esac
done
