#include "app/editor/ui/verdict_look.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "engine/base/text.hpp"
#include "engine/publish/known_win.hpp"

namespace gridwright::editor {

ShownResult shown_result(Ui& ui) {
  ui.editor.searches->follow();  // The level may have changed in this very frame.
  const Findings& findings = *ui.tab().findings;
  if (findings.result() != nullptr) return {findings.result()};
  const double age = ui.editor.now - findings.outdated_since();
  if (findings.outdated() == nullptr || ui.editor.searches->solver.search() == nullptr || age >= kQuietSeconds)
    return {};
  ui.wants_frame = true;
  return {findings.outdated(), true, static_cast<float>(1 - age / kQuietSeconds)};
}

float outdated_opacity(Ui& ui, double seconds_outdated) {
  ui.wants_frame = ui.wants_frame || seconds_outdated < kQuietSeconds;
  return static_cast<float>(1 - 0.6 * std::min(1.0, seconds_outdated / kQuietSeconds));
}

std::string verdict_so_far(Ui& ui) {
  const SearchMonitor& search = *ui.editor.searches->solver.search();
  const Solution* known = ui.tab().findings->known();
  std::int64_t length = search.shortest_found;
  if (known != nullptr && known->is_solvable() && (length < 0 || std::ssize(known->best_found) < length))
    length = std::ssize(known->best_found);
  const int lower_bound = std::max(search.depth.load(), known != nullptr ? known->lower_bound : 0);
  return length < 0 ? "" : "Solvable, " + bounds_text(lower_bound, length);
}

ImU32 verdict_colour(const Theme& theme, const Solution& solution) {
  if (is_only_solvable(solution)) return theme.accent;
  if (solution.verdict == Verdict::unknown) return means_no_minimum(solution.limit) ? theme.faint : theme.warning;
  return solution.verdict == Verdict::solved ? theme.good : theme.bad;
}

std::string grouped(std::uint64_t number) {
  return number < 1000 ? std::to_string(number) : fmt::format("{},{:03}", grouped(number / 1000), number % 1000);
}

std::string action_words(Action action, const ActionTable& table) {
  std::string words = table.name(action);
  std::ranges::replace(words, '_', ' ');
  return words;
}

std::string brief_actions(std::span<const Action> actions, const ActionTable& table) {
  constexpr std::array<const char*, kActions.size()> kShort{"\u2191", "\u2193", "\u2190", "\u2192",
                                                            "unlock", "pick",   "wait"};
  std::string words;
  for (const Action action : actions)
    words += (is_own_action(action) ? table.name(action) : kShort.at(static_cast<std::size_t>(action))) + " ";
  return words;
}

std::string outlook_text(const Solution& outlook, const ActionTable& table) {
  if (outlook.verdict == Verdict::unsolvable) return "Can no longer be won";
  if (means_no_minimum(outlook.limit)) return "No hints: " + printable(outlook.reason);
  const std::vector<Action>& win = outlook.best_win();
  const bool is_proved = outlook.verdict == Verdict::solved;
  if (win.empty())
    return is_proved ? "Won" : fmt::format("Unknown: no win in fewer than {}", counted(outlook.lower_bound, "action"));
  return fmt::format("Can be won in {}{}. Next: {}", counted(std::ssize(win), "action"),
                     is_proved ? "" : ", not known to be shortest", action_words(win.front(), table));
}

std::string fatal_turn_text(const FatalTurn& fatal) {
  if (fatal.is_what_if) return fmt::format("No win is left after the what-if at turn {}.", fatal.point.turn);
  return fatal.is_exact
             ? fmt::format("Turn {} made the level unwinnable.", fatal.point.turn)
             : fmt::format("Unwinnable by turn {}. The search of the turn before was cut short.", fatal.point.turn);
}

}  // namespace gridwright::editor
