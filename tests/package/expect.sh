# shellcheck shell=bash
# What the tests of packages share.

step() { echo "== $*"; }

fail() {
  echo "FAILED: $*" >&2
  exit 1
}

# Shows a command's output only if it fails.
quietly() {
  local output
  output=$("$@" 2>&1) || fail "$*"$'\n'"$output"
}

# usage: expect STATUS TEXT COMMAND...
expect() {
  local output status=0
  output=$("${@:3}" 2>&1) || status=$?
  [[ $status == "$1" && $output == *"$2"* ]] ||
    fail "${*:3} should give status $1 and \"$2\", but gave $status and:"$'\n'"$output"
}

# usage: expect_json FILTER COMMAND...   The command succeeds, and jq's filter is true of the list of what it prints.
expect_json() {
  local output
  output=$("${@:2}") || fail "${*:2}"$'\n'"$output"
  jq --exit-status --slurp "$1" <<<"$output" >/dev/null || fail "$1 is not true of:"$'\n'"$output"
}

# usage: expect_no_libraries PROGRAM   It needs the C and C++ libraries to run, and no other.
expect_no_libraries() {
  local needed
  needed=$(readelf --dynamic "$1" | sed -n 's/.*(NEEDED).*\[\(.*\)\]/\1/p')
  [[ $needed == *libc.so* ]] || fail "cannot tell which libraries $1 needs"
  ! grep -vE '^(lib(c|m|stdc\+\+|gcc_s)\.so|ld-linux)' <<<"$needed" || fail "$1 needs those libraries"
}
