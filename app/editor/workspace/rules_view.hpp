#pragma once

#include <array>
#include <optional>

#include "app/editor/model/rule_breakpoints.hpp"
#include "app/editor/model/rule_editor.hpp"

namespace gridwright::editor {

class Workspace;
struct Tab;

/// One tab's share of the Rules panel.
struct RulesView {
  explicit RulesView(Document& document) : editor(document) {}

  RuleEditor editor;
  RuleBreakpoints breakpoints;
  std::optional<bool> is_open;              ///< Unset, it opens once the level has rules.
  std::array<int, 2> frames_to_open{2, 2};  ///< For the panel to scroll to the caret in: while editing, and in play.
  std::uint64_t seen_revision = 0;
  double changed_at = 0;
  bool is_replay_due = false;  ///< The play has yet to take up the rules as they are now.
  std::string lacked_action;   ///< One that the play has taken and the rules lack, so that it keeps its old rules.
};

bool shows_rules(const Tab& tab);
/// Opens the panel of the level that is showing, and gives it the keyboard.
void show_rules(Workspace& workspace, std::optional<TextPlace> caret = {});
void toggle_rule_breakpoint(Tab& tab, int line);
/// Keeps the breakpoints on their rules, and replays a play in progress on new rules once typing pauses.
void follow_rules(Workspace& workspace);

}  // namespace gridwright::editor
