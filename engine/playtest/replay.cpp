#include "engine/playtest/replay.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <optional>
#include <utility>

#include "engine/base/json.hpp"
#include "engine/language/program.hpp"
#include "engine/play/game_keys.hpp"
#include "engine/play/offered_actions.hpp"

namespace gridwright::playtest {
namespace {

struct Meaning {
  Effect effect = Effect::move;
  Action action = Action::wait;
};

Result<Meaning> meaning_of(std::string_view name, const State& state, bool is_transcript) {
  if (name == Playthrough::kTick) return Meaning{Effect::tick};
  if (name == Playthrough::kUndo) return Meaning{Effect::undo};
  if (name == Playthrough::kRestart) return Meaning{Effect::restart};
  const Result<Action> action = state.actions().parse(name);
  if (!action) return Error{"", "", "is not an action of this level"};
  if (*action == Action::wait && tick_seconds(state)) return Meaning{Effect::tick};
  if (!is_transcript || is_on_offer(state, *action)) return Meaning{Effect::move, *action};
  // A transcript has PuzzleScript's keys as actions.
  const language::Program* program = state.setup().program.get();
  if (program != nullptr && *action == program->undo_key) return Meaning{Effect::undo};
  if (program != nullptr && *action == program->restart_key) return Meaning{Effect::restart};
  return Error{"", "", "is not on offer to a player"};
}

bool changes(Playthrough& play, Meaning meaning) {
  if (meaning.effect == Effect::move) return play.step(meaning.action);
  if (meaning.effect == Effect::tick) return play.tick();
  return meaning.effect == Effect::undo ? play.undo() : play.restart();
}

}  // namespace

Result<Play> start_for(const Level& level, const Attempt& attempt, const Catalog& catalog) {
  // Giving the level's own number would drop a PuzzleScript game's seed that is text.
  return Reducer::init(level, attempt.seed == level.seed ? std::nullopt : std::optional(attempt.seed), catalog);
}

Result<Done> apply_input(Playthrough& play, const Attempt& attempt, std::size_t index,
                         const std::function<bool(Effect, Action)>& changed) {
  const Input& input = attempt.inputs[index];
  if (input.name == kPause || input.name == kResume) return Done{};
  const Result<Meaning> meaning = meaning_of(input.name, play.state(), attempt.is_transcript);
  if (!meaning) {
    return Error{attempt.file, attempt.is_transcript ? "" : "attempt " + excerpt(attempt.id),
                 fmt::format("input {}, {}, {}", index + 1, excerpt(input.name), meaning.error().message),
                 Error::Kind::invalid};
  }
  for (std::uint32_t i = 0; i < input.count; ++i) {
    if (!changes(play, *meaning) || !changed(meaning->effect, meaning->action)) break;
  }
  return Done{};
}

Result<Playthrough> replay(const Level& level, const Attempt& attempt, std::size_t inputs, const Catalog& catalog) {
  Result<Play> start = start_for(level, attempt, catalog);
  if (!start) return start.error();
  Playthrough play(*std::move(start));
  for (std::size_t i = 0; i < std::min(inputs, attempt.inputs.size()) && play.state().status() != GameStatus::won;
       ++i) {
    const Result<Done> applied = apply_input(play, attempt, i, [](Effect, Action) { return true; });
    if (!applied) return applied.error();
  }
  return play;
}

}  // namespace gridwright::playtest
