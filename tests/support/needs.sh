# shellcheck shell=bash
# Ends a test that lacks one of these tools with status 77, for "skipped". Where CI is set it fails.
needs() {
  for tool in "$@"; do
    command -v "$tool" >/dev/null && continue
    echo "This test needs $tool, which scripts/setup test installs." >&2
    [[ -n ${CI:-} ]] && exit 1 || exit 77
  done
}
