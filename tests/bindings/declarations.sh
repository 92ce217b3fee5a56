#!/usr/bin/env bash
# Fails unless each binding declares just the functions of gridwright.h, calls them all, and asks for its version.
set -euo pipefail
cd "$(dirname "$0")/../.."

header=engine/c/gridwright.h
functions=$(grep -oP '^GRIDWRIGHT_API .*?\Kgridwright_\w+' $header | sort)
version=$(grep -oP '#define GRIDWRIGHT_INTERFACE_VERSION \K\d+' $header)
status=0

# usage: check FILE DECLARATION CALL FOLDER, where the two patterns match what comes before a name.
check() {
  diff --label $header --label "declared in $1" -U 0 <(echo "$functions") \
    <(grep -oP "$2\Kgridwright_\w+" "$1" | sort) || status=1
  diff --label $header --label "called in $4" -U 0 <(echo "$functions") \
    <(grep -rhoIP "$3\Kgridwright_(?!training_)\w+" "$4" | sort -u) || status=1
  grep -qiE "INTERFACE_?VERSION = $version\b" "$1" || { echo "$1 does not ask for version $version" && status=1; }
}

check bindings/javascript/src/module.ts '^  ' '\.' bindings/javascript/src
check bindings/csharp/Gridwright.cs 'extern \w+ ' '[.()]' bindings/csharp
check bindings/lua/gridwright.lua '^(int32_t|const char\*) ' '\.' bindings/lua
check python/gridwright/_interface.py '^    "' '\.' python/gridwright
exit $status
