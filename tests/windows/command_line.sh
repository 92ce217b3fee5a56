#!/usr/bin/env bash
# Run by scripts/test-windows. The command line gives the same bytes as on Linux, and guards files as it does there.
set -E
trap 'echo "$0:$LINENO: failed: $BASH_COMMAND" >&2' ERR
wineserver --persistent

windows() { wine "$PROGRAMS/gridwright.exe" "$@"; }
linux() { "$ROOT/build/gridwright" "$@"; }

# same ARGUMENT...: each system runs it in a folder of its own. Linux gets "/" for each backslash.
same() {
  (cd on-windows && windows "$@") >windows.txt
  (cd on-linux && linux "${@//\\//}") >linux.txt
  diff <(without_times <windows.txt | tr '\134' /) <(without_times <linux.txt | tr '\134' /)
  diff -r on-windows on-linux
}
without_times() { sed -E 's/[0-9.]+ ?m?s\>//g; s/ +/ /g'; }

# refused WORDS ARGUMENT...
refused() {
  local status=0
  windows "${@:2}" >said.txt 2>&1 || status=$?
  [[ $status == 2 && $(<said.txt) == *"$1"* ]] || { cat said.txt && false; }
}

# No library of MinGW's is needed.
x86_64-w64-mingw32-objdump -p "$PROGRAMS"/*.{exe,dll} | awk '/DLL Name: (lib|zlib|SDL)/ { print; exit 1 }'

mkdir -p on-{windows,linux}/уровни
for system in windows linux; do
  cp "$ROOT"/levels/0[1-3]-*.json "on-$system/уровни"
  cp "$ROOT/levels/04-hot-floor.json" "on-$system/уровень 🎲.json"
done
same solve уровни
same run 'уровень 🎲.json' --actions up,left,down
same export уровни -o 'выпуск\игра'
rm on-*/уровни/03-*
same export уровни -o 'выпуск\игра'
same export уровни --web -o игра.html
same render 'уровень 🎲.json' -o картинка.png
same convert 'уровни\01-first-steps.json' -o карта.tmj
same convert карта.tmj -o обратно.json
same new проект
same check проект
same export проект -o из-проекта
same eval 'уровни\01-first-steps.json' --agent optimal

cd on-windows || exit
level='C:\Мои игры\работа\on-windows\уровни\01-first-steps.json'
windows solve "$level" >/dev/null
windows solve "\\\\?\\$level" >/dev/null
long=$(printf 'длинное-имя-папки-%s/' {1..16})
windows export уровни -o "$long" >/dev/null
diff -r "$long" выпуск/игра

refused 'comes from this file' export 'уровень 🎲.json' -o 'УРОВЕНЬ 🎲.JSON' --force
refused 'there already' convert 'уровень 🎲.json' -o ОБРАТНО.json --to json
refused 'does not allow this name' convert "$level" -o 'a:b?.json'
refused 'нет.json: cannot open' solve нет.json

# Git's name for the side that has no file.
diff <(windows diff nul уровни/01-first-steps.json | without_times) \
  <(linux diff /dev/null уровни/01-first-steps.json | without_times)

# An export touches no file outside its folder, whatever the old index says.
cp "$ROOT/levels/04-hot-floor.json" выпуск/чужой.json
jq '.exported += [{file: "..\\чужой.json", name: "gone"}] | .levels += ["..\\чужой.json"]' выпуск/игра/pack.json >index.txt
mv index.txt выпуск/игра/pack.json
windows export уровни -o выпуск/игра --force >/dev/null
jq '(.exported[0].file, .levels[0]) = "..\\чужой.json"' выпуск/игра/pack.json >index.txt
mv index.txt выпуск/игра/pack.json
refused 'files in this folder' export уровни --levels 1 -o выпуск/игра --force
cmp "$ROOT/levels/04-hot-floor.json" выпуск/чужой.json

# Standard input and output carry bytes unchanged.
requests='{"op": "reset"}'
diff <(windows env уровни/01-first-steps.json <<<"$requests") <(linux env уровни/01-first-steps.json <<<"$requests")

# An agent is a command of cmd.exe's.
linux solve уровни/01-first-steps.json --json | jq -r '.actions[] | "{\"action\": \"\(.)\"}"' >ходы.txt
windows eval "$level" --json --agent 'type ходы.txt' | jq -se '.[0].won' >/dev/null

[[ -z $(find . -name '.gridwright-*') ]]
