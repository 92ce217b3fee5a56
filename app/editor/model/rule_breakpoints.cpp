#include "app/editor/model/rule_breakpoints.hpp"

#include <utility>

#include "engine/base/edited_lines.hpp"
#include "engine/base/text.hpp"

namespace gridwright::editor {
namespace {

using EnabledByLine = std::map<int, bool>;

EnabledByLine moved_breakpoints(const EnabledByLine& lines, const Lines& before, const Lines& after) {
  if (lines.empty()) return {};
  const std::vector<int> places = follow_lines(before, after);
  EnabledByLine moved;
  for (const auto& [line, is_enabled] : lines) {
    if (line > 0 && line < std::ssize(places)) moved[places[static_cast<std::size_t>(line)]] = is_enabled;
  }
  moved.erase(0);
  return moved;
}

bool is_on_rule(const Breakpoint& breakpoint) { return breakpoint.kind == Breakpoint::Kind::rule_fires; }

EnabledByLine rule_breakpoints_of(PlaySession& play) {
  EnabledByLine lines;
  for (const Breakpoint& breakpoint : play.debugger().breakpoints()) {
    if (is_on_rule(breakpoint)) lines[breakpoint.line] |= breakpoint.enabled;
  }
  return lines;
}

}  // namespace

void RuleBreakpoints::follow(const Lines& rules) {
  if (rules == rules_) return;
  const std::vector<int> places = lines_.empty() ? std::vector<int>() : follow_lines(rules_, rules);
  for (const auto& [line, is_enabled] : std::exchange(lines_, {})) {
    if (line < 1 || line > std::ssize(rules_)) continue;
    const std::string text(trim(rules_[static_cast<std::size_t>(line - 1)]));
    const int place = places[static_cast<std::size_t>(line)];
    // Cutting a whole rule may leave its line behind, empty.
    const bool is_gone = place == 0 || (trim(rules[static_cast<std::size_t>(place - 1)]).empty() &&
                                        text.find("->") != std::string::npos);
    if (!is_gone) lines_[place] = is_enabled;
    if (is_gone && !text.empty()) vanished_[text] = is_enabled;
  }
  for (std::size_t row = 0; row < rules.size() && !vanished_.empty(); ++row) {
    if (const auto back = vanished_.extract(std::string(trim(rules[row]))))
      lines_.emplace(static_cast<int>(row + 1), back.mapped());
  }
  rules_ = rules;
}

void RuleBreakpoints::toggle(int line) {
  if (lines_.erase(line) == 0) lines_[line] = true;
}

void RuleBreakpoints::take(PlaySession& play) {
  const EnabledByLine now = rule_breakpoints_of(play);
  if (now == given_) return;
  const Lines& played = play.level().rules;
  for (const auto& [line, is_enabled] : moved_breakpoints(given_, played, rules_)) lines_.erase(line);
  for (const auto& [line, is_enabled] : moved_breakpoints(now, played, rules_)) lines_[line] = is_enabled;
  given_ = now;
}

void RuleBreakpoints::give(PlaySession& play) {
  given_ = moved_breakpoints(lines_, rules_, play.level().rules);
  if (given_ == rule_breakpoints_of(play)) return;
  std::vector<Breakpoint>& breakpoints = play.debugger().breakpoints();
  std::erase_if(breakpoints, is_on_rule);
  for (const auto& [line, is_enabled] : given_) {
    Breakpoint& added = breakpoints.emplace_back();
    added.kind = Breakpoint::Kind::rule_fires;
    added.line = line;
    added.enabled = is_enabled;
  }
}

}  // namespace gridwright::editor
