#include "engine/play/agent_game.hpp"

#include <algorithm>

#include "engine/language/program.hpp"
#include "engine/play/offered_actions.hpp"
#include "engine/play/state_bytes.hpp"
#include "engine/rules/derived.hpp"
#include "engine/rules/turn.hpp"

namespace gridwright {
namespace {

/// Plays a turn into the journal and takes it back.
StepOutcome step_and_undo(State& state, Action action, Journal& journal) {
  journal.clear();
  state.world().attach(&journal);
  const StepOutcome outcome = step(state, action);
  state.world().undo(journal, 0, journal.size());
  return outcome;
}

/// Known without trying it: the action has no systems of its own, and the others keep their promises.
bool is_like_waiting(const Lifecycle& lifecycle, Action action) {
  return action == Action::wait ||
         (lifecycle.is_like_waiting(action) && lifecycle.all_promise(&SystemPromises::contained));
}

/// Where there is no waiting to compare with, an action is useful if it changes a piece or ends the game.
ActionMasks masks_without_waiting(const State& state) {
  ActionMasks masks;
  thread_local Journal journal;
  const auto is_of_piece = [](const Change& change) { return change.entity != State::kGameEntity; };
  for (const Action action : actions_on_offer(state)) {
    State tried = state;
    journal.clear();
    tried.world().attach(&journal);
    const StepOutcome outcome = step(tried, action);
    const auto index = static_cast<std::size_t>(action);
    masks.legal[index] = !outcome.failed() || outcome.is_cancelled;
    masks.useful[index] = !outcome.failed() && (tried.status() != GameStatus::playing ||
                                                std::ranges::any_of(journal.changes(), is_of_piece));
  }
  // An agent that is stuck must still choose something.
  if (masks.useful.none()) masks.useful = masks.legal;
  return masks;
}

}  // namespace

ActionMasks action_masks(const State& now) {
  ActionMasks masks;
  if (now.status() != GameStatus::playing) return masks;
  if (!is_on_offer(now, Action::wait)) return masks_without_waiting(now);
  thread_local Journal waiting;
  thread_local Journal acting;
  State state = now;
  const StepOutcome waited = step_and_undo(state, Action::wait, waiting);
  for (const Action action : actions_on_offer(now)) {
    const auto index = static_cast<std::size_t>(action);
    const bool waits = is_like_waiting(state.lifecycle(), action);
    const StepOutcome outcome = waits ? waited : step_and_undo(state, action, acting);
    masks.legal[index] = !outcome.failed() || outcome.is_cancelled;
    if (!outcome.failed())
      masks.useful[index] = waits ? action == Action::wait : waited.failed() || !same_writes(waiting, acting);
  }
  return masks;
}

Play CachedStartReducer::init(const Level& level, std::uint32_t seed) const {
  const gridwright::State& state = start_.state;
  if (seed == state.setup().seed) return start_;
  if (const auto& program = state.setup().program;
      cancelling_draws(state) || (program && program->has_chance && program->settings().run_rules_on_level_start != 0))
    return LevelReducer::init(level, seed);
  const auto setup = std::make_shared<Setup>(state.setup());
  setup->seed = seed;
  setup->seed_text = std::to_string(seed);
  setup->derived = std::make_shared<DerivedData>();
  return {gridwright::State(state.world(), setup, state.lifecycle()), 0, start_.thresholds};
}

Result<AgentGame> AgentGame::of(const Level& level, std::uint32_t seed, std::int64_t max_steps,
                                const Catalog& catalog) {
  Result<Play> start = Reducer::init(level, seed, catalog);
  if (!start) return start.error();
  AgentGame game(
      Environment<CachedStartReducer>(CachedStartReducer(*std::move(start), catalog), level, {.max_steps = max_steps}),
      catalog);
  game.reset(seed);
  return game;
}

Result<Done> AgentGame::step(Action action) {
  if (!actions().contains(action)) return Error{"", "", "the level has no such action"};
  if (!is_on_offer(play().state, action))
    return Error{"", "", actions().name(action) + " is not on offer: the actions are " + actions().text(offered())};
  const std::optional<EnvironmentError> refusal = environment_.try_step(labelled(action));
  if (!refusal) return Done{};
  if (refusal->fault() != EnvironmentFault::rejected) return Error{"", "", refusal->what()};
  return Error{"", "", actions().name(action) + " is not legal now: its turn would have to be taken back"};
}

ActionMasks AgentGame::masks() const { return turn().done() ? ActionMasks{} : action_masks(play().state); }

Transcript AgentGame::transcript() const {
  const EpisodeTranscript<Level> episode = environment_.transcript();
  std::vector<Action> actions;
  actions.reserve(episode.records.size());
  for (const EpisodeRecord& record : episode.records)
    actions.push_back(action_labelled(record.action, this->actions()).value());
  return *make_transcript(episode.level, episode.seed, actions, *catalog_);
}

}  // namespace gridwright
