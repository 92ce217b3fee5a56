#pragma once

#include <vector>

#include "app/editor/solving/rule_checker.hpp"
#include "app/editor/ui/ui.hpp"
#include "engine/language/syntax.hpp"

namespace gridwright::editor {

/// What stands left of the lines of rules: breakpoints, numbers, and what the solver says of each rule. Make one in
/// each frame.
class RuleMargin {
 public:
  explicit RuleMargin(Ui& ui);

  float width() const;
  /// The line of the rule that the debugger has just run, or 0.
  int current_line() const { return current_line_; }
  void draw(int line, ImVec2 corner, float height);

 private:
  void draw_breakpoint(int line, bool is_rule, ImVec2 corner, ImVec2 size);
  void draw_use(const language::RuleSyntax& rule, ImVec2 corner, ImVec2 size);

  Ui* ui_;
  const RuleChecker::Report* report_ = nullptr;
  float number_width_;
  int current_line_ = 0;
  std::vector<int> played_lines_;  ///< Those that fire in the debugger's turn.
};

}  // namespace gridwright::editor
