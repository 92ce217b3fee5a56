#include "engine/solver/slots/slot_level.hpp"

#include "engine/language/checkpoints.hpp"
#include "engine/solver/bare_slots.hpp"
#include "engine/solver/slots/kind_choice.hpp"

namespace gridwright::slots {
namespace {

constexpr std::size_t kWorkToBlame = 10'000;
/// Past this, a failure has cost too much to risk another.
constexpr std::uint32_t kMostStatesToRetry = 10'000;

bool is_within(const KindSet& some, const KindSet& others) {
  return !others.empty() && std::ranges::equal(some, others, [](Codes a, Codes b) { return (a & ~b) == 0; });
}

/// False if the tracked pieces are too many.
bool add_starts(const SlotLevel& level, AbstractGraph& graph) {
  const Abstraction& abstraction = graph.abstraction;
  bool fits = true;
  for (const std::vector<Code>& start : level.starts) {
    AbstractState state;
    std::vector<Piece> followed;
    for (std::uint32_t slot = 0; slot < start.size(); ++slot) {
      const Piece piece = Piece::of(slot, start[slot]);
      if (start[slot] != 0 && abstraction.is_among(abstraction.tracked, piece)) fits &= state.add(piece);
      if (start[slot] != 0 && abstraction.is_among(abstraction.followed, piece)) followed.push_back(piece);
    }
    graph.states.add(state);
    for (const Piece piece : followed) {
      AbstractState with = state;
      fits &= with.add(piece);
      graph.states.add(with);
    }
  }
  return fits;
}

}  // namespace

std::shared_ptr<const SlotLevel> SlotLevel::of(const State& start, std::shared_ptr<const RuleModel> model) {
  if (model == nullptr) return nullptr;
  const auto level = std::make_shared<SlotLevel>(SlotLevel{slots_of(start.world())});
  const language::SlotRules& rules = level->board.rules();
  level->model = std::move(model);
  level->starts.push_back(level->model->codes_on(level->board));
  if (level->model->restarts) {
    language::SlotBoard& board = level->restart_board.emplace(start.setup().slot_rules);
    const auto occupants = language::occupants_in(rules, start.setup().checkpoints->of(start).bytes);
    for (std::uint32_t slot = 0; slot < occupants.size(); ++slot) board.put(slot, occupants[slot]);
    level->starts.push_back(level->model->codes_on(board));
  }
  level->ranges = SlotRanges::of(*level->model, level->starts);
  if (level->ranges == nullptr) return nullptr;
  level->goals = implied_goals(*level->model, *level->ranges, level->starts);
  return level;
}

std::optional<Piece> SlotLevel::lone_player() const {
  std::optional<Piece> found;
  for (const std::vector<Code>& start : starts) {
    int count = 0;
    for (std::uint32_t slot = 0; slot < start.size(); ++slot) {
      if (start[slot] == 0 || !has_bit(model->players[model->layer_of(slot)], start[slot])) continue;
      if (!found) found = Piece::of(slot, start[slot]);
      count += found->code() == start[slot] && model->layer_of(found->slot()) == model->layer_of(slot) ? 1 : 2;
    }
    if (count != 1 || model->is_player_aggregate) return std::nullopt;
  }
  return found;
}

bool SlotLevel::may_end_with(std::uint32_t cell, std::uint32_t layer, Codes codes) const {
  const auto possible = [&](std::uint32_t each) {
    return each == layer ? codes : ranges->codes(model->slot(cell, each));
  };
  return std::ranges::all_of(goals, [&](const RuleModel::Goal& goal) {
    return needs_witness(goal) || is_witness(goal, possible) != Truth::yes;
  });
}

KindSet SlotLevel::made() const {
  KindSet kinds(model->layers);
  each_variant([&](const RuleModel::Variant& variant) {
    model->each_write(variant, [&](const RuleModel::Write& write) {
      kinds[write.before.layer] |= bit(write.code.value_or(0)) & ~kEmpty;
    });
  });
  return kinds;
}

std::optional<AbstractGraph> SlotLevel::explore(const KindSet& tracked, const KindSet& followed,
                                                const AbstractGraph::Limits& limits) const {
  AbstractGraph graph{{model.get(), ranges.get(), tracked, followed}};
  if (!add_starts(*this, graph) || !graph.explore(goals, limits)) return std::nullopt;
  return graph;
}

std::optional<AbstractGraph> SlotLevel::explore_some(KindSet tracked, const KindSet& known,
                                                     const AbstractGraph::Limits& limits) const {
  while (!is_within(tracked, known) && !limits.effort->is_spent() && !(*limits.is_stopped)()) {
    AbstractGraph graph{{model.get(), ranges.get(), tracked, KindSet(model->layers)}};
    // Some effort is kept for a smaller one.
    const std::int64_t share = limits.effort->left() / 3 * 2;
    Effort effort(share);
    const bool is_whole = add_starts(*this, graph) && graph.explore(goals, {limits.states, &effort, limits.is_stopped});
    limits.effort->spend(static_cast<std::size_t>(share - effort.left()));
    if (is_whole) return graph;
    if (graph.states.size() > std::max(limits.states, kMostStatesToRetry)) break;
    limits.effort->spend(kWorkToBlame);
    if (!drop_guilty(*this, graph.states.all(), tracked)) break;
  }
  return std::nullopt;
}

}  // namespace gridwright::slots
