#pragma once

namespace gridwright::editor {

/// The preferences that decide which searches run unasked, and whether their results are shown.
struct SearchSettings {
  bool solve_while_editing = true;
  bool hide_verdicts = false;
  bool always_hint = false;

  bool operator==(const SearchSettings&) const = default;
};

}  // namespace gridwright::editor
