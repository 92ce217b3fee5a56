#include "engine/analysis/cheat_search.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>

#include "engine/analysis/layout.hpp"
#include "engine/analysis/pruner.hpp"
#include "engine/analysis/rule_use.hpp"
#include "engine/analysis/use_detector.hpp"
#include "engine/analysis/visited_states.hpp"
#include "engine/language/program.hpp"
#include "engine/level/design_marks.hpp"
#include "engine/level/from_state.hpp"
#include "engine/level/to_state.hpp"
#include "engine/play/reducer.hpp"
#include "engine/play/state_bytes.hpp"
#include "engine/rules/holding.hpp"

namespace gridwright {
namespace {

Cell cell_or_holders(const World& world, Entity entity) {
  while (const auto* held = world.try_get<Held>(entity)) entity = held->holder;
  return world.cell_of(entity);
}

void destroy_what_is_missing(World& world, const World& model, Entity spared = {}) {
  for (const Entity entity : world.live_entities()) {
    if (entity != spared && !model.alive(entity)) world.destroy(entity);
  }
}

/// The usual search space, but with the marked piece kept if it is loot, and told apart from its like.
SearchSpace space_that_keeps(const State& start, Entity marked) {
  SearchSpace space = narrow(start);
  if (!space.start.world().alive(marked)) {
    SearchSpace with_loot = narrow(start, Scoring::kept);
    destroy_what_is_missing(with_loot.start.world(), space.start.world(), marked);
    with_loot.interchangeable = space.interchangeable;
    space = std::move(with_loot);
  }
  for (std::vector<Entity>& set : space.interchangeable) std::erase(set, marked);
  std::erase_if(space.interchangeable, [](const std::vector<Entity>& set) { return set.size() < 2; });
  return space;
}

/// The space's start with a piece of scenery robbed of all that it does. It keeps its place, so every entity has the
/// same handle in both, and one key serves for both.
std::optional<State> start_without(const Layout& layout, const State& start, Entity marked, const SearchSpace& space) {
  if (!marked.is_scenery() || start.setup().program) return std::nullopt;
  Spot spot{start.world().cell_of(marked)};
  while (layout.entity_at(start, spot) != marked) ++spot.index;
  Piece inert = layout.at(spot);
  for (const Piece::Component& component : layout.at(spot).components) {
    if (!layout.is_inert(*component.schema)) inert.remove(*component.schema);
  }
  Level level = layout.level();
  replace(level, spot, layout.resolver().shorten(inert));
  // It keeps the rules and actions that the level has with the piece.
  Catalog catalog = layout.resolver().catalog();
  for (auto& add : catalog.level_rules)
    add = [add, whole = without_labels(layout.level())](const Level& /*level*/, Ruleset& rules) { add(whole, rules); };
  Result<State> state = to_state(level, catalog);
  if (!state || state->setup().live_origins.size() != start.setup().live_origins.size()) return std::nullopt;
  destroy_what_is_missing(state->world(), space.start.world());
  state->set_lifecycle(space.start.lifecycle());
  return *std::move(state);
}

/// Whether a search that has loaded a state need not go on from it. Tables take a quarter of its memory at most.
bool is_hopeless(Pruner& pruner, const Trial& trial, int depth, const VisitedStates& visited, const Budget& budget) {
  pruner.strengthen(visited.size(), budget.max_bytes() / 4 - std::min(budget.max_bytes() / 4, pruner.bytes()), budget);
  return pruner.rules_out(trial.state().world(), depth);
}

Budget beside_tables(const Pruner& pruner, const Budget& budget) {
  return pruner.has_bound() ? budget.with_memory(budget.max_bytes() / 4 * 3) : budget;
}

/// A breadth-first search that leaves out every turn that uses or changes the marked piece. In a level with rules it
/// leaves out only the player's own use, so a win that it finds has still to be tried without the piece.
class CheatSearch {
 public:
  /// With `most_actions`, it looks for no longer cheat.
  CheatSearch(const Layout& layout, const State& start, Entity marked, const Budget& budget,
              std::optional<int> most_actions)
      : CheatSearch(start, marked, budget, most_actions, space_that_keeps(start, marked)) {
    if (std::optional<State> other = start_without(layout, start, marked, space())) without_.emplace(*std::move(other));
  }

  bool has_bound() const { return pruner_.has_bound(); }

  /// Whether a turn was left out only because something other than the player changed the piece.
  bool has_seen_a_change() const { return has_seen_a_change_; }

  void run(Cheat& cheat) {
    cheat.kind = Cheat::Kind::none;
    cheat.limit = Limit::none;
    cheat.is_used_at_once = is_used_at_once();
    if (cheat.is_used_at_once) return;
    int depth = 0;
    for (std::uint32_t state = 0, depth_end = 1; state < visited_.size(); ++state) {
      if (state == depth_end) {
        ++depth;
        depth_end = visited_.size();
      }
      if (const std::optional<Action> win = expand(state, depth)) {
        cheat.kind = Cheat::Kind::found;
        cheat.actions = visited_.actions_to(state);
        cheat.actions.push_back(*win);
        return;
      }
      budget_->show_search(visited_.size(), depth);
      cheat.limit = either(visited_.limit(), budget_->spent());
      if (cheat.limit != Limit::none) break;
    }
    if (cheat.limit != Limit::none) cheat.kind = Cheat::Kind::unknown;
  }

 private:
  CheatSearch(const State& start, Entity marked, const Budget& budget, std::optional<int> most_actions,
              SearchSpace space)
      : budget_(&budget),
        detector_(start, marked),
        pruner_(space, budget, most_actions),
        visited_(std::move(space), beside_tables(pruner_, budget), 0),
        trial_(visited_.space().start) {}

  const SearchSpace& space() const { return visited_.space(); }

  void load(std::uint32_t state, int depth) {
    visited_.load(trial_, state, depth);
    if (without_) visited_.load(*without_, state, depth);
    detector_.enter(trial_.state());
  }

  bool is_used_at_once() {
    if (detector_.is_touched_at_start()) return true;
    load(0, 0);
    return std::ranges::all_of(space().start.actions().offered(), [this](Action action) {
      trial_.step(action);
      return use_by(action) == Use::direct;
    });
  }

  /// The action that wins, if one does.
  std::optional<Action> expand(std::uint32_t state, int depth) {
    load(state, depth);
    if (is_hopeless(pruner_, trial_, depth, visited_, *budget_)) return std::nullopt;
    for (const Action action : state == 0 ? space().first_actions : space().actions) {
      const GameStatus status = trial_.step(action);
      if (status == GameStatus::lost) continue;
      const Use use = use_by(action);
      has_seen_a_change_ = has_seen_a_change_ || use == Use::changed;
      if (use == Use::direct || (use == Use::changed && !space().start.setup().program)) continue;
      if (status == GameStatus::won) return action;
      visited_.keep(trial_, state, action);
    }
    return std::nullopt;
  }

  Use use_by(Action action) {
    const Use use = detector_.of(trial_.state(), trial_.journal());
    if (use != Use::none || !without_) return use;
    without_->step(action);
    return same_writes(trial_.journal(), without_->journal()) ? Use::none : Use::direct;
  }

  const Budget* budget_;
  UseDetector detector_;
  Pruner pruner_;
  VisitedStates visited_;
  Trial trial_;
  std::optional<Trial> without_;
  bool has_seen_a_change_ = false;
};

/// As if the level had never had a live piece, so the objective does not count it as lost.
State start_lacking(const State& start, Entity marked) {
  State state = start;
  destroy_holder(state.world(), marked);
  if (const Schema* goal = start.setup().objective.parameters; goal != nullptr && start.world().count(goal->id) > 0)
    state.world().write(State::kGameEntity, *goal, start.objective_row());
  return state;
}

/// Plays the level and the level without the piece side by side, for the shortest win in which the player leaves the
/// piece alone, and which either never changes it or wins without it too.
class PairedSearch {
 public:
  /// `space` is `space_that_keeps`. With `most_actions`, it looks for no longer win.
  PairedSearch(SearchSpace space, const State& start, const State& lacking, Entity marked, const Budget& budget,
               std::optional<int> most_actions)
      : budget_(budget.with_memory(budget.max_bytes() / 3)),
        detector_(start, marked),
        pruner_(space, budget_, most_actions),
        with_(std::move(space), beside_tables(pruner_, budget_), 0),
        without_(narrow(lacking), budget_, 0),
        trial_with_(with_.space().start),
        trial_without_(without_.space().start),
        has_rules_(start.setup().program != nullptr) {}

  /// Sets `actions` if there is such a win, and returns the limit that stopped the search.
  Limit run(std::vector<Action>& actions) {
    int depth = 0;
    for (std::uint32_t next = 0, depth_end = 1; next < nodes_.size(); ++next) {
      if (next == depth_end) {
        ++depth;
        depth_end = nodes_.size();
      }
      if (const std::optional<Action> win = expand(next, depth)) {
        actions = nodes_.actions_to(next);
        actions.push_back(*win);
        return Limit::none;
      }
      budget_.show_search(nodes_.size(), depth);
      if (const Limit met = limit(); met != Limit::none) return met;
    }
    return Limit::none;
  }

 private:
  // In place of a state's number, once the game without the piece has ended.
  static constexpr std::uint32_t kWon = 0x7FFFFFFF;
  static constexpr std::uint32_t kLost = kWon - 1;

  struct Node {
    std::uint32_t with = 0;
    std::uint32_t without = 0;
    bool has_changed = false;
  };

  Limit limit() const {
    if (nodes_.size() >= std::min<std::uint64_t>(budget_.max_states(), kLost)) return Limit::states;
    if (nodes_.bytes_with(ActionTable::kMostActions, 64) > budget_.max_bytes()) return Limit::memory;
    return either(either(with_.limit(), without_.limit()), budget_.spent());
  }

  void add(const Node& node, std::uint32_t parent, Action action) {
    const Word key = Word{node.with} << 32U | node.without << 1U | (node.has_changed && !has_rules_ ? 1U : 0U);
    nodes_.make_room(1, 64);
    nodes_.find_or_add({&key, 1}, hash_key({&key, 1}), parent, static_cast<std::uint16_t>(action));
  }

  Node node_at(std::uint32_t number) const {
    Word key = 0;
    nodes_.read_key(number, {&key, 1});
    // Rules may read the piece at any time, which counts as a change does.
    return {static_cast<std::uint32_t>(key >> 32U), static_cast<std::uint32_t>(key) >> 1U,
            has_rules_ || (key & 1U) != 0};
  }

  std::uint32_t step_without(std::uint32_t state, Action action) {
    if (state >= kLost) return state;
    const GameStatus status = trial_without_.step(action);
    if (trial_without_.was_cancelled()) return state;
    if (trial_without_.was_taken_back() || status == GameStatus::lost) return kLost;
    return status == GameStatus::won ? kWon : without_.keep(trial_without_, state, action).value_or(kLost);
  }

  std::optional<Action> expand(std::uint32_t number, int depth) {
    const Node from = node_at(number);
    with_.load(trial_with_, from.with, depth);
    if (is_hopeless(pruner_, trial_with_, depth, with_, budget_)) return std::nullopt;
    if (from.without < kLost) without_.load(trial_without_, from.without, depth);
    detector_.enter(trial_with_.state());
    for (const Action action : with_.space().first_actions) {
      const GameStatus status = trial_with_.step(action);
      if (trial_with_.was_taken_back() || status == GameStatus::lost) continue;
      const Use use = detector_.of(trial_with_.state(), trial_with_.journal());
      if (use == Use::direct) continue;
      const bool has_changed = from.has_changed || use == Use::changed;
      const std::uint32_t without = step_without(from.without, action);
      if (status == GameStatus::won && (!has_changed || without == kWon)) return action;
      if (status == GameStatus::won || (has_changed && without == kLost)) continue;
      if (const auto with = with_.keep(trial_with_, from.with, action))
        add({*with, without, has_changed}, number, action);
    }
    return std::nullopt;
  }

  Budget budget_;
  UseDetector detector_;
  Pruner pruner_;
  VisitedStates with_;
  VisitedStates without_;
  Trial trial_with_;
  Trial trial_without_;
  bool has_rules_;
  StateStore nodes_{64, StateStore::Load::high};
};

/// The start of the level without the piece, which rules that run at the start must not see either. Nothing if that is
/// no game.
std::optional<State> rebuilt_without(const Layout& layout, const State& start, Entity marked) {
  const Catalog& catalog = layout.resolver().catalog();
  for (const Role role : {Role::piece, Role::wall, Role::ground}) {
    for (const Spot spot : layout.spots_of(role)) {
      if (layout.entity_at(start, spot) != marked) continue;
      if (Result<State> state = to_state(without(layout.level(), spot, catalog), catalog)) return *std::move(state);
    }
  }
  return marked.is_scenery() ? std::nullopt : std::optional(start_lacking(start, marked));
}

/// For a piece that may matter though the player leaves it alone.
void search_in_pairs(const State& start, const State& lacking, Entity marked, const Budget& budget, Cheat& cheat) {
  if (budget.with_time_share(0.3).solve(lacking).verdict == Verdict::unsolvable) return;
  std::vector<Action> actions;
  const std::optional<int> most_actions =
      cheat.actions.empty() ? std::nullopt : std::optional(static_cast<int>(cheat.actions.size()));
  const Limit limit =
      PairedSearch(space_that_keeps(start, marked), start, lacking, marked, budget, most_actions).run(actions);
  if (!actions.empty()) cheat.actions = std::move(actions);
  cheat.limit = cheat.actions.empty() ? limit : Limit::none;
  cheat.kind = cheat.limit != Limit::none ? Cheat::Kind::unknown : Cheat::Kind::none;
  if (!cheat.actions.empty()) cheat.kind = Cheat::Kind::found;
}

/// Whether they win by their last action or sooner.
bool reaches_a_win(State state, std::span<const Action> actions) {
  for (const Action action : actions) step(state, action);
  return state.status() == GameStatus::won;
}

/// Returns whether the search has seen something other than the player change the piece.
bool search_alone(const Layout& layout, const State& start, Entity marked, int win_length, const Budget& budget,
                  Cheat& cheat) {
  if (win_length > 0) {
    CheatSearch short_search(layout, start, marked, budget, win_length);
    if (short_search.has_bound()) {
      short_search.run(cheat);
      if (cheat.kind == Cheat::Kind::found) return short_search.has_seen_a_change();
    }
  }
  CheatSearch search(layout, start, marked, budget, std::nullopt);
  search.run(cheat);
  return search.has_seen_a_change();
}

void search_for_cheat(const Layout& layout, const State& start, Entity marked, int win_length, const Budget& budget,
                      Cheat& cheat) {
  const bool has_rules = start.setup().program != nullptr;
  const bool has_seen_a_change = search_alone(layout, start, marked, win_length, budget, cheat);
  if (has_rules ? cheat.kind != Cheat::Kind::found : !has_seen_a_change) return;
  if (!has_rules) return search_in_pairs(start, start_lacking(start, marked), marked, budget, cheat);
  const std::optional<State> lacking = rebuilt_without(layout, start, marked);
  if (lacking && reaches_a_win(*lacking, cheat.actions)) return;
  cheat.kind = Cheat::Kind::none;
  cheat.actions.clear();
  if (lacking) search_in_pairs(start, *lacking, marked, budget, cheat);
}

void search_for_rule_cheat(const State& start, const Budget& budget, Cheat& cheat) {
  RuleUse use = rule_use(start, cheat.line, budget.remaining());
  if (use.kind != RuleUse::Kind::unknown)
    cheat.kind = use.kind == RuleUse::Kind::needed ? Cheat::Kind::none : Cheat::Kind::found;
  cheat.actions = std::move(use.actions);
  cheat.limit = use.limit;
}

void add_marked_rules(const language::Program& program, std::vector<Cheat>& cheats) {
  for (const language::Rule& rule : program.rules) {
    if (rule.must_use)
      cheats.push_back(
          {.label = fmt::format("the rule on line {}", rule.line), .kind = Cheat::Kind::none, .line = rule.line});
  }
}

}  // namespace

std::vector<Cheat> search_for_cheats(const Level& level, const State& start, Verdict verdict, const Budget& budget,
                                     const Catalog& catalog, int win_length) {
  std::vector<Entity> marked = start.world().entities_with(component_id<MustUse>);
  start.sort_in_entity_order(marked);
  std::vector<Cheat> cheats;
  cheats.reserve(marked.size());
  for (const Entity entity : marked) {
    cheats.push_back({entity_label(start, entity), start.origin(entity).id.text(),
                      cell_or_holders(start.world(), entity), Cheat::Kind::none});
  }
  if (start.setup().program) add_marked_rules(*start.setup().program, cheats);
  for (Cheat& cheat : cheats) cheat.has_no_win = verdict == Verdict::unsolvable;
  if (verdict == Verdict::unsolvable) return cheats;

  const std::optional<NoMinimum> none = why_no_minimum(start);
  budget.for_each("looking for cheats", cheats.size(), [&](std::size_t i, const Budget& share) {
    Cheat& cheat = cheats[i];
    cheat.kind = Cheat::Kind::unknown;
    cheat.limit = none ? none->limit : share.spent();
    if (cheat.limit != Limit::none) return cheat.limit;
    if (cheat.line > 0) {
      search_for_rule_cheat(start, share, cheat);
    } else {
      search_for_cheat(Layout(level, catalog), start, marked[i], win_length, share, cheat);
    }
    if (cheat.kind == Cheat::Kind::found && !wins_with(start, cheat.actions))
      throw std::logic_error("a cheat does not replay: a component or system has broken one of its promises");
    return cheat.limit;
  });
  return cheats;
}

}  // namespace gridwright
