#include "engine/rules/game.hpp"

#include <limits>

#include "engine/rules/damage.hpp"
#include "engine/rules/relaxation.hpp"
#include "engine/rules/turn.hpp"
#include "engine/rules/verdict.hpp"

namespace gridwright {
namespace {

void judge_win(Turn& turn) {
  if (turn.state().setup().objective.is_met(turn.state()) && !turn.is_over()) turn.set_status(GameStatus::won);
}

void judge_loss(Turn& turn) {
  if (!turn.world().has<Position>(turn.agent()) || turn.world().has<Dead>(turn.agent()))
    turn.set_status(GameStatus::lost);
}

void judge_both(Turn& turn) {
  if (turn.state().status() != GameStatus::playing) return;
  judge_win(turn);
  judge_loss(turn);
}

void count_turn(Turn& turn) {
  const std::optional<int> limit = turn.state().setup().turn_limit;
  turn.world().update<Game>(State::kGameEntity, [&](Game& game) {
    if (game.turn < std::numeric_limits<int>::max()) ++game.turn;
    if (game.status == GameStatus::playing && limit && game.turn >= *limit) game.status = GameStatus::lost;
  });
}

/// Of the agent's health the built-in rules ask only whether any is left.
void relax_health(const State& start, Relaxation& relaxation) {
  if (start.setup().program == nullptr && start.world().has<Health>(start.agent()))
    relaxation.reserves.push_back({start.agent(), &schema_of<Health>(), offsetof(Health, health)});
}

}  // namespace

std::string_view status_name(GameStatus status) {
  return schema_of<Game>().find("status")->choices.at(static_cast<std::size_t>(status));
}

Schema Game::declare() {
  return describe<Game>(
      "game", "The turn count, the score and whether the game goes on.", {},
      {field("turn", &Game::turn, "Turns played.").range(0, kLargestAmount),
       field("score", &Game::score, "Rewards less costs.").range(-kLargestScore, kLargestScore),
       field("status", &Game::status, "Whether the game goes on.").named({"playing", "won", "lost"})});
}

void add_game(Ruleset& rules) {
  constexpr SystemPromises kJudging{.contained = true, .settled = true, .forgetful = true, .local = true};
  rules.add_system({.name = std::string(kWinSystem),
                    .help = "Won if the agent lives and the objective holds.",
                    .run = system_function<judge_win>,
                    .promises = kJudging,
                    .relax = relaxes_nothing});
  rules.add_system({.name = std::string(kLoseSystem),
                    .help = "Lost if the agent is dead or gone.",
                    .run = system_function<judge_loss>,
                    .promises = kJudging,
                    .relax = relax_health});
  rules.add_system({.name = std::string(kVerdictSystem),
                    .help = "Runs win and lose once more, for what consequences and machines have done since.",
                    .run = system_function<judge_both>,
                    .promises = kJudging,
                    .relax = relaxes_nothing});
  // It does read the count, but only for the limit, and the solver allows for that.
  rules.add_system({.name = std::string(kTurnSystem),
                    .help = "Counts the turn, and ends the game at the turn limit.",
                    .run = system_function<count_turn>,
                    .promises = kJudging,
                    .relax = relaxes_nothing});
}

}  // namespace gridwright
