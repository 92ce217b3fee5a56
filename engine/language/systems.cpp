#include "engine/language/systems.hpp"

#include <limits>

#include "engine/language/conditions.hpp"
#include "engine/language/round_player.hpp"
#include "engine/rules/damage.hpp"
#include "engine/rules/identity.hpp"
#include "engine/rules/verdict.hpp"

namespace gridwright::language {
namespace {

constexpr SystemPromises kQuiet{.contained = true, .settled = true, .forgetful = true};

void run_early_rules(Turn& turn, const Tick& /*tick*/) {
  with_player(turn, [](auto& player) { player.run_early_rules(); });
}

void sweep(Turn& turn, const Tick& /*tick*/) {
  with_player(turn, [](auto& player) { player.sweep(); });
}

void run_late_rules(Turn& turn, const Tick& /*tick*/) {
  with_player(turn, [](auto& player) { player.run_late_rules(); });
}

void obey_commands(Turn& turn, const Tick& /*tick*/) {
  with_player(turn, [](auto& player) { player.obey_commands(); });
}

void announce(Turn& turn, const Tick& /*tick*/) {
  with_player(turn, [](auto& player) { player.announce(); });
}

RoundPlayer<EntityPieces>* player_with_agent(Turn& turn) {
  return static_cast<RoundPlayer<EntityPieces>*>(turn.rounds().player);
}

void keep_agent_to_its_layer(Turn& turn, const Tick& /*tick*/) {
  if (auto* player = player_with_agent(turn)) player->pieces().keep_agent_to_its_layer();
}

void follow_agent(Turn& turn, const Tick& /*tick*/) {
  if (auto* player = player_with_agent(turn); player != nullptr && player->pieces().follow_agent())
    player->finish_moving();
}

/// Whether the agent's step is all that there is to this round, as it mostly is.
bool concerns_no_rule(Turn& turn) {
  State& state = turn.state();
  const Program& program = *state.setup().program;
  const Position* position = turn.agent_position();
  if (!is_direction(turn.action()) || position == nullptr || !program.player.empty() || program.has_layers ||
      turn.is_observed() || !state.lifecycle().scheduler(Phase::late).empty() || turn.rounds().attempt > 0) {
    return false;
  }
  const std::optional<std::vector<Cue>>& cues = program.cues[static_cast<std::size_t>(turn.action())];
  const PieceIndex& index = PieceIndex::of(state);
  if (!cues || index.entry(turn.agent()).is_large()) return false;
  bool is_cued = false;
  for (const Cue& cue : *cues) {
    const Cell cell = Cell(*position) + cue.offset;
    is_cued |= state.world().size().contains(cell) && index.has(cue.selector, cell);
  }
  return !is_cued;
}

[[gnu::flatten]] void give_intents(Turn& turn, const Tick& /*tick*/) {
  turn.rounds().player = nullptr;
  if (turn.state().setup().slot_rules != nullptr) return RoundPlayer<SlotPieces>::begin_round(turn);
  if (!concerns_no_rule(turn)) RoundPlayer<EntityPieces>::begin_round(turn);
}

void settle_late(Turn& turn, const Tick& /*tick*/) {
  if (!turn.is_interrupted()) turn.settle();
}

bool is_lost(Turn& turn) {
  const Program& program = *turn.state().setup().program;
  if (turn.world().has<Dead>(turn.agent()) || (program.player.empty() && !turn.world().has<Position>(turn.agent())))
    return true;
  if (program.losses.empty()) return false;
  PieceIndex::of(turn.state());
  return turn.rounds().declared == GameStatus::lost || first_loss(turn.state()) != nullptr;
}

bool may_judge(Turn& turn) {
  return turn.rounds().is_judged && !turn.rounds().is_opening && turn.state().status() == GameStatus::playing;
}

[[gnu::noinline]] void cancel_as_forbidden(Turn& turn) {
  turn.abandon(
      {.fault = "it fires a forbidden rule", .line = turn.state().setup().forbidden_line, .is_cancelled = true});
}

/// The `win` lines are asked first, since they mostly sleep.
bool is_objective_met(State& state) {
  if (state.setup().slot_rules != nullptr) return PieceIndex::of(state).slots().is_won();
  if (state.setup().program->wins.empty()) return state.setup().objective.is_met(state);
  PieceIndex& index = PieceIndex::of(state);
  if (!index.is_awake(index.wins_as_rule())) return false;
  if (all_wins_hold(state)) return state.setup().objective.is_met(state);
  index.put_to_sleep(index.wins_as_rule());
  return false;
}

[[gnu::flatten]] void judge_win(Turn& turn, const Tick& /*tick*/) {
  if (turn.rounds().is_forbidden && turn.state().setup().judge == Judge::turn) return cancel_as_forbidden(turn);
  if ((turn.rounds().declared == GameStatus::won || is_objective_met(turn.state())) && may_judge(turn) &&
      !is_lost(turn))
    turn.set_status(GameStatus::won);
}

[[gnu::flatten]] void judge_loss(Turn& turn, const Tick& /*tick*/) {
  if (is_lost(turn) && may_judge(turn)) turn.set_status(GameStatus::lost);
}

void judge_both(Turn& turn, const Tick& tick) {
  if (turn.rounds().is_forbidden) return cancel_as_forbidden(turn);
  judge_win(turn, tick);
  judge_loss(turn, tick);
}

/// Whether each variant that a step could set off needs something ahead which the scenery of that cell is not.
bool leaves_no_match(const State& start, Cell target) {
  const auto* index = static_cast<const PieceIndex*>(start.world().tracking().index());
  if (index == nullptr || !start.world().size().contains(target)) return false;
  for (std::size_t way = 0; way < kDirections.size(); ++way) {
    const auto is_lacking = [&](const Cue& cue) {
      const auto is_it = [&](std::uint32_t slot) { return index->is(cue.selector, Scenery::entity(slot)); };
      return cue.offset == kDirections[way] && std::ranges::none_of(start.world().scenery_at(target), is_it);
    };
    const std::optional<std::vector<Cue>>& cues = start.setup().program->cues[way];
    if (!cues || !std::ranges::all_of(*cues, is_lacking)) return false;
  }
  return true;
}

bool adds_nothing(const State& /*start*/, Cell /*target*/) { return true; }

std::int64_t for_ever(const State& /*state*/) { return std::numeric_limits<int>::max(); }

void lacks_a_win_command(const State& state, std::vector<Lack>& lacks) {
  if (state.status() == GameStatus::won) return;
  lacks.push_back(
      {{},
       state.setup().program->commands.win ? "no rule has given the command win" : "the game has no win conditions"});
}

Objective with_own_conditions(Objective objective, const Program& program) {
  if (program.has_chance) objective.reads.turn_horizon = for_ever;
  if (program.wins.empty()) {
    if (objective.name == "default" && program.settings().as_puzzlescript && !program.player.empty())
      objective.lacks = lacks_a_win_command;
    return objective;
  }
  if (objective.name == "default") {
    return {.name = objective.name,
            .help = "Meet every win line of the rules.",
            .holds = all_wins_hold,
            .reads = {.declared = true, .turn_horizon = objective.reads.turn_horizon},
            .parameters = objective.parameters,
            .lacks = add_lacks,
            .steps = [](const State& /*state*/, std::vector<GoalStep>& /*steps*/) {}};
  }
  const auto named = std::make_shared<const Objective>(objective);
  objective.help += " Also meet every win line of the rules.";
  objective.holds = nullptr;
  objective.lacks = nullptr;
  objective.holds_with_data = [named](const State& state) { return named->is_met(state) && all_wins_hold(state); };
  objective.lacks_with_data = [named](const State& state, std::vector<Lack>& lacks) {
    lacks = named->lacks_in(state);
    add_lacks(state, lacks);
  };
  return objective;
}

void install_judges(const Program& program, Ruleset& rules) {
  rules.replace_system({std::string(kWinSystem),
                        "Won if a rule says so or the objective holds, unless it is lost.",
                        judge_win,
                        {},
                        kQuiet});
  rules.replace_system(
      {std::string(kLoseSystem), "Lost if a lose line holds, or the agent is dead or gone.", judge_loss, {}, kQuiet});
  if (const System* verdict = rules.find_system(kVerdictSystem))
    rules.replace_system({verdict->name, verdict->help, judge_both, {}, kQuiet});
  for (const Objective& objective : std::vector(rules.objectives()))
    rules.replace_objective(with_own_conditions(objective, program));
}

/// The components of whatever answers to a piece's arrival. Empty if something may in any level.
std::vector<const Schema*> needs_of_arrival(const Ruleset& rules) {
  std::vector<const Schema*> needs;
  for (const Phase phase : {Phase::arrival, Phase::settle}) {
    for (const Placement& placement : rules.placements(phase)) {
      const System& system = *rules.find_system(placement.system);
      if (system.keeps_history || system.name == kWinSystem || system.name == kLoseSystem ||
          system.name == kSettleSystem)
        continue;
      if (system.needs.empty()) return {};
      needs.insert(needs.end(), system.needs.begin(), system.needs.end());
    }
  }
  return needs;
}

}  // namespace

void install_rounds(const Program& program, Ruleset& rules) {
  const auto add = [&](Phase phase, System system) {
    // A game may have taken the name for a system of its own.
    while (rules.find_system(system.name) != nullptr) system.name = "own_" + system.name;
    const Placement placement{system.name};
    // With several players or new pieces, a wall in front of the agent says too little.
    if (program.player.empty() && program.only_moves)
      system.is_futile = phase == Phase::early ? leaves_no_match : adds_nothing;
    const bool goes_first = system.run == keep_agent_to_its_layer;
    rules.add_system(std::move(system));
    goes_first ? rules.place_first(phase, placement) : rules.place_last(phase, placement);
  };
  const std::vector<const Schema*> arrival = needs_of_arrival(rules);
  add(Phase::early, {"intents", "Each player gets the action as its intent.", give_intents, {}, kQuiet});
  if (!program.early.empty()) {
    add(Phase::early, {.name = "rules",
                       .help = "The rules that are not late run, group by group.",
                       .run = run_early_rules,
                       .promises = {.contained = true,
                                    .settled = program.early_needs_action,
                                    .forgetful = !program.places_early && !program.commands.again},
                       .tells_actions_apart = program.names_standard_actions});
  }
  add(Phase::early, {"sweep", "Pieces other than the agent move by their intents.", sweep, {}, kQuiet});
  if (program.has_layers) {
    add(Phase::submove,
        {"layers", "The agent is stopped by a piece of its own layer.", keep_agent_to_its_layer, {}, kQuiet});
  }
  add(Phase::submove,
      {"follow", "Pieces that were waiting on the agent move by their intents.", follow_agent, {}, kQuiet});
  if (!program.late.empty()) {
    add(Phase::late, {"late_rules",
                      "The late rules run, group by group.",
                      run_late_rules,
                      {},
                      {.contained = true, .settled = program.late_is_final, .forgetful = true}});
    add(Phase::late, {"late_settle",
                      "Arrival and consequences follow from what the late rules have done.",
                      settle_late,
                      arrival,
                      {.contained = true}});
  }
  if (program.commands.any() || program.settings().require_player_movement != 0 || program.settings().as_puzzlescript) {
    SystemPromises promises = kQuiet;
    // The board that it goes back to may never have been through a turn.
    promises.settled = !program.commands.restart;
    add(Phase::late, {"commands", "The rules' commands are carried out.", obey_commands, {}, promises});
  }
  if (!program.commands.message.empty()) {
    add(Phase::after, {"announce",
                       "Shows the rules' message.",
                       announce,
                       {},
                       {.contained = true, .forgetful = true, .score_only = true}});
  }
}

void install(const Program& program, Ruleset& rules) {
  for (const Action action : program.actions.all().subspan(rules.actions().size()))
    rules.add_action(program.actions[action]);
  if (program.has_errors) return;
  for (const Schema* schema : program.named_components) {
    Promises promises = rules.promises().of(*schema);
    promises.unread = false;
    if (schema->id != component_id<Position>) rules.set_promises(*schema, promises);
  }
  rules.set_promises(schema_of<Kind>(), {.unordered = true, .only_moved = program.only_moves});
  install_rounds(program, rules);
  install_judges(program, rules);
}

bool plays_rules(const System& system) {
  constexpr std::array kOwn{give_intents, run_early_rules, sweep,       keep_agent_to_its_layer,
                            follow_agent, run_late_rules,  settle_late, obey_commands,
                            announce,     judge_win,       judge_loss,  judge_both};
  return std::ranges::count(kOwn, system.run) > 0;
}

bool settles_late(const System& system) { return system.run == settle_late; }

bool runs_on_slots(const System& system, const Program& program) {
  constexpr std::array kOwn{give_intents, run_early_rules, sweep, run_late_rules, obey_commands, announce, judge_win};
  return std::ranges::count(kOwn, system.run) > 0 || system.name == kTurnSystem ||
         (system.run == judge_loss && !program.losses.empty());
}

bool is_needless_on_slots(const System& system) {
  return system.run == keep_agent_to_its_layer || system.run == follow_agent || system.run == settle_late ||
         standard_rules().find_system(system.name) != nullptr;
}

void open_game(State& state, Setup& setup) {
  const Program& program = *setup.program;
  const PieceIndex& index = PieceIndex::of(state);
  if (program.settings().as_puzzlescript) state.past = std::make_shared<const PastBoard>();
  if (program.commands.restart || state.past != nullptr) {
    setup.checkpoints = std::make_shared<Checkpoints>();
    setup.checkpoints->add(index.slots().is_used() ? SavedBoard{slot_bytes(index.slots())} : save_entities(state));
  }
  if (program.settings().run_rules_on_level_start != 0) Turn().open(state);
  PieceIndex::of(state);
}

State forbidding(const State& start, int line) {
  const auto setup = std::make_shared<Setup>(start.setup());
  setup->forbidden_line = line;
  return {start.world(), setup, start.lifecycle()};
}

}  // namespace gridwright::language
