#pragma once

#include "engine/debug/labels.hpp"
#include "engine/debug/timeline.hpp"

namespace gridwright {

/// One sentence of an explanation, with what a click on it can select, show and go to.
struct Reason {
  std::string text;
  Entity entity{};
  std::optional<Cell> cell{};
  std::optional<Point> point{};
};

using Reasons = std::vector<Reason>;

/// What stopped the action of the cursor's turn, cut it short or had it taken back. Empty if nothing did.
Reasons why_blocked(const Timeline& timeline);
/// Why the game is won or lost at the cursor; after a death, the hits that led to it, the last first.
Reasons why_ended(const Timeline& timeline);
/// What the objective still lacks. Empty for a game that is won.
Reasons what_is_lacking(const State& state);

/// What the designer's rules did in the cursor's turn that the board does not explain: a cap, a restart, a checkpoint
/// or a message.
Reasons rule_notices(const Timeline& timeline);

/// A sentence for each, but only a count of those past the first hundred.
Reasons reasons_for(const State& state, const std::vector<Lack>& lacks);
/// Why a turn was taken back or cancelled, with the rule that did it. Empty if it was not.
std::string failure_text(const State& state, const TurnRecord& record);
/// Of a turn with a `capped_line`.
std::string cap_text(const State& state, const TurnRecord& record);
/// Such as "hero is blocked by wall #7 at (2, 0)".
std::string note_text(const Labels& labels, const Note& note);

}  // namespace gridwright
