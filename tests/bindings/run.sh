#!/usr/bin/env bash
# Exports the campaign, and has a binding's test and its example play it. Without the language's tools it ends with
# status 77, for "skipped"; where CI is set it fails.
# usage: tests/bindings/run.sh BUILD_FOLDER csharp|lua|love|python
set -euo pipefail
root=$(cd "$(dirname "$0")/../.." && pwd)
build=$(cd "$1" && pwd)
tests=$root/tests/bindings
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

# shellcheck source=tests/support/needs.sh
source "$root/tests/support/needs.sh"

prints() {
  local output
  output=$("${@:2}") && [[ $output == *"$1"* ]] && return
  printf 'Expected "%s" from %s, which printed:\n%s\n' "$1" "${*:2}" "$output" >&2
  exit 1
}

# The levels have their solutions, so nothing needs to be searched for.
"$build/gridwright" export "$root/levels" -o levels --atlas --max-states 1 >export.log 2>&1 || { cat export.log && exit 1; }
typed="d undo jump s a s s d pick_up d d w use_key d d d w w d"

# A pack whose text would steer a terminal.
cp -r "$tests/sample" steering
sed -i 's/Go → /Go\\u001b/' steering/level.json

case $2 in
  csharp)
    needs mcs mono
    export LD_LIBRARY_PATH=$build
    mcs -warn:4 -warnaserror -out:test.exe "$root/bindings/csharp/Gridwright.cs" "$tests/Test.cs"
    mono test.exe levels "$tests"
    mcs -warn:4 -warnaserror -out:play.exe "$root/bindings/csharp/Gridwright.cs" "$root/bindings/csharp/example/Program.cs"
    prints "Won in 16 actions. ***" mono play.exe levels <<<"$typed"
    prints "Go east." mono play.exe steering <<<quit
    ;;
  lua)
    needs luajit
    LUA_PATH="$root/bindings/lua/?.lua" luajit "$tests/test.lua" levels "$tests" "$build/libgridwright.so"
    ;;
  love)
    needs love xvfb-run
    cp "$root"/bindings/lua/{gridwright.lua,example/*.lua} "$build/libgridwright.so" .
    cat "$tests/love_keys.lua" >>main.lua
    HOME=$work XDG_DATA_HOME=$work prints "First steps: won in 16 actions." xvfb-run -a timeout -s KILL 60 love .
    ;;
  python)
    needs python3
    export PYTHONPATH=$root/python GRIDWRIGHT_LIBRARY=$build/libgridwright.so
    # -S hides all other packages, since the binding needs none.
    python3 -B -S "$tests/test.py" levels "$tests"
    prints "Won in 16 actions. ***" python3 -B -S "$root/python/example/play.py" levels <<<"$typed"
    prints "Go east." python3 -B -S "$root/python/example/play.py" steering <<<quit
    ;;
  *) echo "There is no binding for $2." >&2 && exit 2 ;;
esac
