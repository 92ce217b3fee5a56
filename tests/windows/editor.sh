#!/usr/bin/env bash
# Run by scripts/test-windows. Works the editor with xdotool, and reads what it shows from its --report.
set -E
trap 'echo "$0:$LINENO: failed: $BASH_COMMAND" >&2' ERR
wineserver --persistent
screenshots=$ROOT/build-windows/screenshots
mkdir -p "$screenshots"

wait_until() {
  local tries
  for ((tries = 0; tries < 600; ++tries)); do
    "$@" >/dev/null 2>&1 && return
    sleep 0.1
  done
  echo "Gave up waiting for: $*" >&2 && jq -c '.controls |= keys' report.json >&2 && return 1
}
reports() { wait_until jq -e "$1" report.json; }

start() {
  rm -f report.json
  wine "$PROGRAMS/gridwright-editor.exe" --no-guide --size 1280x800 --report report.json &
  editor=$!
  pings=0
  reports .controls
  window=$(xdotool search --onlyvisible --name Gridwright)
  xdotool windowfocus "$window"
}

# The editor counts presses of Pause, so it has handled all before one that it has counted.
perform() {
  xdotool "$@"
  xdotool key Pause
  reports ".pings == $((++pings))"
}
click_at() {
  local x y
  read -r x y < <(jq -r "$1 | map(floor) | @tsv" report.json)
  perform mousemove --window "$window" "$x" "$y" click 1
}
click() { click_at ".controls[\"$1\"][:2]"; }
paint() {
  click "brush:$1"
  click_at ".board | [.[0] + $2.5 * .[2], .[1] + $3.5 * .[2]]"
}
minimum_of() { "$ROOT/build/gridwright" solve "$1" --json | jq -s '.[0].minimum'; }

start
click file.new
paint agent 1 1
paint exit 5 1
click level.solve
reports '.minimum == 4'
perform key ctrl+s
perform type "c:\\"
# xdotool cannot reliably type what the keyboard lacks.
setxkbmap ru
perform key Shift_L
perform type 'Мои игры\работа\уровень'
setxkbmap us
perform key Return
reports '.modified == false'
[[ $(minimum_of уровень.json) == 4 ]]

paint wall 3 1
wait_until grep -rq recovered_from "$WINEPREFIX"/drive_c/users/*/AppData/Local/gridwright
kill -KILL "$editor"
wait "$editor" 2>/dev/null || true
[[ $(minimum_of уровень.json) == 4 ]]
start
reports '.dialog == "Recover unsaved work?"'
click Recover
perform key ctrl+s
reports '.modified == false'
[[ $(minimum_of уровень.json) == 6 ]]
xdotool key ctrl+q
wait "$editor"
grep -q 'C:/Мои игры/работа/уровень.json' "$WINEPREFIX"/drive_c/users/*/AppData/Roaming/gridwright/settings.json

# screenshot NAME DOTS_PER_INCH LEVEL_NAME
screenshot() {
  wine reg add 'HKCU\Control Panel\Desktop' /v LogPixels /t REG_DWORD /d "$2" /f >/dev/null
  jq --arg name "$3" '.name = $name' "$ROOT/levels/02-loading-bay.json" >named.json
  wine "$PROGRAMS/gridwright-editor.exe" named.json --size 1800x1100 --screenshot "$1.png"
  cp "$1.png" "$screenshots"
}
# The bundled fonts have no Chinese. Without the system's, these two names would show as the same two boxes.
screenshot scaled 144 'Склад 仓库'
screenshot plain 96 'Склад 仓库'
screenshot other 96 'Склад 迷宫'
[[ $(sha256sum scaled.png plain.png other.png | cut -c -64 | sort -u | wc -l) == 3 ]]
