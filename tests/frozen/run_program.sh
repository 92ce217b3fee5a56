#!/usr/bin/env bash
# Runs a release's frozen program on today's library and binding, and compares what it prints.
# usage: tests/frozen/run_program.sh BUILD_FOLDER RELEASE c|csharp|javascript|lua|python
set -euo pipefail
root=$(cd "$(dirname "$0")/../.." && pwd)
build=$(cd "$1" && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$root/tests/frozen/$2"
# shellcheck source=tests/support/needs.sh
source "$root/tests/support/needs.sh"

export LD_LIBRARY_PATH=$build
expected=programs/bindings.txt
case $3 in
  c)
    needs cc
    expected=programs/c.txt
    # First with today's header, whose guard hides the frozen one beside the program. Then with that, as it was shipped.
    cc -std=c11 -include "$root/engine/c/gridwright.h" programs/main.c -o "$work/program" -L"$build" -lgridwright
    "$work/program" | diff "$expected" - >&2
    cc -std=c11 programs/main.c -o "$work/program" -L"$build" -lgridwright
    "$work/program"
    ;;
  csharp)
    needs mcs mono
    mcs -out:"$work/program.exe" "$root/bindings/csharp/Gridwright.cs" programs/Main.cs >&2
    mono "$work/program.exe"
    ;;
  javascript)
    needs node
    mkdir "$work/node_modules"
    ln -s "$build/npm" "$work/node_modules/gridwright"
    cp programs/main.mjs "$work"
    node "$work/main.mjs"
    ;;
  lua)
    needs luajit
    LUA_PATH="$root/bindings/lua/?.lua" luajit programs/main.lua "$build/libgridwright.so"
    ;;
  python)
    needs python3
    PYTHONPATH=$root/python GRIDWRIGHT_LIBRARY=$build/libgridwright.so python3 -X utf8 -B -S programs/main.py
    ;;
  *) echo "There is no program in $3." >&2 && exit 2 ;;
esac >"$work/output"
diff "$expected" "$work/output"
