#pragma once

#include <map>

#include "app/editor/model/play_session.hpp"
#include "app/editor/model/text_buffer.hpp"

namespace gridwright::editor {

/// The breakpoints in the margin of a level's rules. They outlast any one play, and stay with their lines as the text
/// is edited. A play may have older rules than the document, so lines are matched each way.
class RuleBreakpoints {
 public:
  /// Call with the document's rules before any of the others.
  void follow(const Lines& rules);
  /// Whether each is enabled, by line.
  const std::map<int, bool>& lines() const { return lines_; }
  void toggle(int line);

  /// Takes over what the debugger's own panels have changed since `give`.
  void take(PlaySession& play);
  /// Replaces the play's breakpoints on rules.
  void give(PlaySession& play);

 private:
  Lines rules_;
  std::map<int, bool> lines_;
  std::map<std::string, bool> vanished_;  ///< By the text of a line that has gone, in case it comes back.
  std::map<int, bool> given_;             ///< By the play's lines.
};

}  // namespace gridwright::editor
