#include "engine/play/agent_game.hpp"

#include "engine/level/to_state.hpp"
#include "engine/rules/turn.hpp"

namespace gridwright {
namespace {

/// Two turns that make the same writes to one state leave it the same.
bool same_writes(const Journal& a, const Journal& b) {
  return std::ranges::equal(a.changes(), b.changes(), [&](const Change& first, const Change& second) {
    return first.entity == second.entity && first.schema == second.schema && first.kind == second.kind &&
           (!first.has_after() || first.schema->equal(a.after(first), b.after(second)));
  });
}

/// Plays a turn into the journal and takes it back. False if the game rejects it.
bool try_out(State& state, Action action, Journal& journal) {
  journal.clear();
  state.world().attach(&journal);
  const bool legal = !step(state, action).failed();
  state.world().undo(journal, 0, journal.size());
  return legal;
}

}  // namespace

Result<AgentGame> AgentGame::of(const Level& level, std::uint32_t seed, std::int64_t max_steps,
                                const Catalog& catalog) {
  if (const Result<State> start = to_state(level, catalog); !start) return start.error();
  AgentGame game(Environment<LevelReducer>(LevelReducer(catalog), level, {.max_steps = max_steps}), catalog);
  game.reset(seed);
  return game;
}

Result<Done> AgentGame::step(Action action) {
  try {
    environment_.step(labelled(action));
    return Done{};
  } catch (const EnvironmentError& error) {
    if (error.fault() != EnvironmentFault::rejected) return Error{"", "", error.what()};
    return Error{"", "", std::string(action_name(action)) + " is not legal now: its turn would have to be taken back"};
  }
}

Outlook AgentGame::outlook() const {
  Outlook outlook;
  if (turn().done()) return outlook;
  thread_local Journal waiting;
  thread_local Journal acting;
  State state = play().state;
  const bool can_wait = try_out(state, Action::wait, waiting);
  for (const Action action : kActions) {
    const auto index = static_cast<std::size_t>(action);
    const bool is_wait = action == Action::wait;
    outlook.legal[index] = is_wait ? can_wait : try_out(state, action, acting);
    outlook.useful[index] = outlook.legal[index] && (is_wait || !can_wait || !same_writes(waiting, acting));
  }
  return outlook;
}

Transcript AgentGame::transcript() const {
  const EpisodeTranscript<Level> episode = environment_.transcript();
  std::vector<Action> actions;
  actions.reserve(episode.records.size());
  for (const EpisodeRecord& record : episode.records) actions.push_back(action_labelled(record.action).value());
  return *make_transcript(episode.level, episode.seed, actions, *catalog_);
}

}  // namespace gridwright
