#pragma once

#include <map>

#include "app/editor/core/editor.hpp"

namespace gridwright::testing {

/// Remembers how each revision of each document read when it was made, and holds undo and redo to that.
class UndoCheck {
 public:
  /// Call after any input.
  void follow(const editor::Editor& editor);
  /// Undoes the level that is showing to its start and redoes it to its end, and then returns to where it was.
  void walk(editor::Editor& editor);
  /// The same for every tab.
  void finish(editor::Editor& editor);

 private:
  void compare(const editor::Document& document);

  struct Revisions {
    std::uint64_t first = 0;
    std::uint64_t last_seen = 0;
  };
  std::map<std::uint64_t, Revisions> documents_;  ///< By the tab's key.
  std::map<std::uint64_t, std::string> texts_;    ///< By revision.
};

}  // namespace gridwright::testing
