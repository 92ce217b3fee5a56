#pragma once

#include <span>

#include "app/editor/core/searches.hpp"
#include "app/editor/ui/ui.hpp"

/// How the window words and colours what the solver has found.
namespace gridwright::editor {

/// A search shorter than this shows no progress, which would only flash by.
inline constexpr double kQuietSeconds = 0.3;

/// What to draw as the verdict of the level on the canvas. While a short search runs, it is the last one, fading.
struct ShownResult {
  const Result<Proof>* result = nullptr;
  bool is_outdated = false;
  float opacity = 1;
};

ShownResult shown_result(Ui& ui);

/// A result that has just gone out of date fades before it is labelled so, since the next is often a frame away.
float outdated_opacity(Ui& ui, double seconds_outdated);

/// While the level on the canvas is searched: "Solvable, between 31 and 43" as it stands, or empty if no win is known.
std::string verdict_so_far(Ui& ui);

ImU32 verdict_colour(const Theme& theme, const Solution& solution);
/// Such as "1,234,567".
std::string grouped(std::uint64_t number);
/// Such as "pick up".
std::string action_words(Action action, const ActionTable& table);
/// Arrows and short words.
std::string brief_actions(std::span<const Action> actions, const ActionTable& table);
/// Such as "Can be won in 12 actions. Next: right".
std::string outlook_text(const Solution& outlook, const ActionTable& table);
std::string fatal_turn_text(const FatalTurn& fatal);

}  // namespace gridwright::editor
