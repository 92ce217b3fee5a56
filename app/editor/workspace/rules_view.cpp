#include "app/editor/workspace/rules_view.hpp"

#include <algorithm>

#include "app/editor/workspace/workspace.hpp"
#include "engine/language/program.hpp"
#include "engine/level/project.hpp"

namespace gridwright::editor {
namespace {

/// A replay can cut a play short, which a half-typed rule should not.
constexpr double kTypingPauseSeconds = 0.6;

/// One that the play's rules declare and it has taken, but which the document's lack. Empty if there is none.
std::string action_lacked(const Tab& tab) {
  const ActionTable& played = tab.play->start().actions();
  const language::Program* old = tab.play->start().setup().program.get();
  if (old == nullptr) return "";
  for (const Action action : played.all()) {
    const std::string& name = played.name(action);
    if (old->vocabulary.actions.parse(name) || tab.document.working_program().actions.parse(name)) continue;
    const auto takes_it = [&](const Branch& branch) { return std::ranges::count(branch.actions, action) > 0; };
    if (std::ranges::any_of(tab.play->recording().branches(), takes_it)) return name;
  }
  return "";
}

void replay_on_new_rules(Workspace& workspace, Tab& tab) {
  // A replay would turn the action into `wait` for good, and its line may only be on the clipboard.
  const std::string lacked = action_lacked(tab);
  if (std::exchange(tab.rules.lacked_action, lacked) != lacked && !lacked.empty())
    workspace.notify("The play keeps its old rules, since these lack its action \"" + lacked + "\".");
  if (!lacked.empty()) return;
  const Result<Debugger::LevelChange> change = tab.play->change_level(tab.document.playable(), tab.document.revision());
  if (!change) return workspace.notify("The play keeps its old rules: " + change.error().message + ".");
  workspace.tell_of(*change);
}

}  // namespace

bool shows_rules(const Tab& tab) {
  // A project's rules are the same in every level, and would take half the canvas in each.
  const bool has_own = tab.document.level().rules.size() > shared_lines(tab.document.level());
  return (!tab.play || tab.play->is_debugging()) && tab.rules.is_open.value_or(has_own);
}

void show_rules(Workspace& workspace, std::optional<TextPlace> caret) {
  RulesView& view = workspace.tab()->rules;
  workspace.panels_hidden = false;
  if (workspace.is_playing()) workspace.tab()->play->set_debugging(true);
  view.is_open = true;
  view.editor.set_focus(true);
  if (caret) view.editor.place(*caret);
}

void toggle_rule_breakpoint(Tab& tab, int line) {
  RuleBreakpoints& breakpoints = tab.rules.breakpoints;
  breakpoints.follow(tab.document.level().rules);
  if (tab.play) breakpoints.take(*tab.play);
  breakpoints.toggle(line);
  if (tab.play) breakpoints.give(*tab.play);
}

void follow_rules(Workspace& workspace) {
  Tab& tab = *workspace.tab();
  RulesView& view = tab.rules;
  if (std::exchange(view.seen_revision, tab.document.revision()) != tab.document.revision()) {
    view.breakpoints.follow(tab.document.level().rules);
    view.changed_at = workspace.now;
    view.is_replay_due = tab.play && tab.play->level().rules != tab.document.working_rules();
  }
  if (!view.lacked_action.empty() && (!tab.play || tab.play->level().rules == tab.document.working_rules()))
    view.lacked_action.clear();
  if (!tab.play) {
    view.is_replay_due = false;
    return;
  }
  view.breakpoints.take(*tab.play);
  const bool is_typing = view.editor.has_focus() && workspace.now - view.changed_at < kTypingPauseSeconds;
  if (!is_typing && std::exchange(view.is_replay_due, false)) replay_on_new_rules(workspace, tab);
  view.breakpoints.give(*tab.play);
}

}  // namespace gridwright::editor
