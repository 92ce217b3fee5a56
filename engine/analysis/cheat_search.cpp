#include "engine/analysis/cheat_search.hpp"

#include <algorithm>
#include <stdexcept>

#include "engine/analysis/layout.hpp"
#include "engine/analysis/state_table.hpp"
#include "engine/level/from_state.hpp"
#include "engine/level/to_state.hpp"
#include "engine/play/reducer.hpp"
#include "engine/rules/collecting.hpp"
#include "engine/rules/holding.hpp"
#include "engine/rules/intent.hpp"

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
  if (!marked.is_scenery()) return std::nullopt;
  Spot spot{start.world().cell_of(marked)};
  while (layout.entity_at(start, spot) != marked) ++spot.index;
  Piece husk = layout.at(spot);
  for (const Piece::Component& component : layout.at(spot).components) {
    if (!is_inert(*component.schema)) husk.remove(*component.schema);
  }
  Level level = layout.level();
  replace(level, spot, layout.resolver().shorten(husk));
  Result<State> state = to_state(level, layout.resolver().catalog());
  if (!state || state->setup().live_origins.size() != start.setup().live_origins.size()) return std::nullopt;
  destroy_what_is_missing(state->world(), space.start.world());
  state->set_lifecycle(space.start.lifecycle());
  return *std::move(state);
}

bool have_same_writes(const Journal& first, const Journal& second) {
  return std::ranges::equal(first.changes(), second.changes(), [&](const Change& a, const Change& b) {
    if (a.entity != b.entity || a.kind != b.kind) return false;
    if (a.schema == nullptr) return true;
    return a.schema->id == b.schema->id && (!a.has_after() || a.schema->equal(first.after(a), second.after(b)));
  });
}

/// A breadth-first search that leaves out every turn that uses the marked piece.
class CheatSearch {
 public:
  CheatSearch(const Layout& layout, const State& start, Entity marked, const Budget& budget)
      : budget_(&budget), marked_(marked), table_(space_that_keeps(start, marked), budget, 0), trial_(space().start) {
    if (std::optional<State> other = start_without(layout, start, marked, space())) without_.emplace(*std::move(other));
    const World& world = start.world();
    if (world.has<Position>(marked) && !world.has<Blocking>(marked) && !world.has<Pushable>(marked) &&
        !world.has<Collectible>(marked))
      floor_cell_ = world.cell_of(marked);
  }

  void run(Cheat& cheat) {
    cheat.kind = Cheat::Kind::none;
    cheat.limit = Limit::none;
    cheat.is_used_at_once = is_used_at_once();
    if (cheat.is_used_at_once) return;
    int depth = 0;
    for (std::uint32_t state = 0, depth_end = 1; state < table_.size(); ++state) {
      if (state == depth_end) {
        ++depth;
        depth_end = table_.size();
      }
      if (const std::optional<Action> win = expand(state, depth)) {
        cheat.kind = Cheat::Kind::found;
        cheat.actions = table_.actions_to(state);
        cheat.actions.push_back(*win);
        return;
      }
      budget_->show_search(table_.size(), depth);
      cheat.limit = either(table_.limit(), budget_->spent());
      if (cheat.limit != Limit::none) break;
    }
    if (cheat.limit != Limit::none) cheat.kind = Cheat::Kind::unknown;
  }

 private:
  const SearchSpace& space() const { return table_.space(); }

  void load(std::uint32_t state, int depth) {
    table_.load(trial_, state, depth);
    if (without_) table_.load(*without_, state, depth);
  }

  bool is_used_at_once() {
    if (floor_cell_ && space().start.world().any_at<Agent, Pushable>(*floor_cell_)) return true;
    load(0, 0);
    return std::ranges::all_of(kActions, [this](Action action) {
      trial_.step(action);
      return has_used(action);
    });
  }

  /// The action that wins, if one does.
  std::optional<Action> expand(std::uint32_t state, int depth) {
    load(state, depth);
    for (const Action action : state == 0 ? space().first_actions : space().actions) {
      const GameStatus status = trial_.step(action);
      if (status == GameStatus::lost || has_used(action)) continue;
      if (status == GameStatus::won) return action;
      table_.keep(trial_, state, action);
    }
    return std::nullopt;
  }

  bool has_used(Action action) {
    if (std::ranges::any_of(trial_.journal().changes(), [this](const Change& change) { return touches(change); }))
      return true;
    if (!without_) return false;
    without_->step(action);
    return !have_same_writes(trial_.journal(), without_->journal());
  }

  bool touches(const Change& change) const {
    if (change.entity == marked_) return true;
    if (!floor_cell_ || change.schema != &schema_of<Position>() || !change.has_after()) return false;
    // In the start too, since this turn may have destroyed it.
    const auto treads = [&](const World& world) {
      return world.has<Agent>(change.entity) || world.has<Pushable>(change.entity);
    };
    return Cell(from_row<Position>(trial_.journal().after(change))) == *floor_cell_ &&
           (treads(trial_.state().world()) || treads(space().start.world()));
  }

  const Budget* budget_;
  Entity marked_;
  std::optional<Cell> floor_cell_;  ///< If to be on the piece is to use it.
  StateTable table_;
  Trial trial_;
  std::optional<Trial> without_;
};

}  // namespace

std::vector<Cheat> search_for_cheats(const Level& level, const State& start, Verdict verdict, const Budget& budget,
                                     const Catalog& catalog) {
  std::vector<Entity> marked = start.world().entities_with(component_id<MustUse>);
  start.sort_in_entity_order(marked);
  std::vector<Cheat> cheats;
  cheats.reserve(marked.size());
  for (const Entity entity : marked) {
    cheats.push_back({entity_label(start, entity), start.origin(entity).id.text(),
                      cell_or_holders(start.world(), entity), Cheat::Kind::none});
  }
  if (verdict == Verdict::unsolvable) return cheats;

  budget.for_each("looking for cheats", marked.size(), [&](std::size_t i, const Budget& share) {
    Cheat& cheat = cheats[i];
    cheat.kind = Cheat::Kind::unknown;
    cheat.limit = share.spent();
    if (cheat.limit == Limit::none) CheatSearch(Layout(level, catalog), start, marked[i], share).run(cheat);
    if (cheat.kind == Cheat::Kind::found && !wins_with(start, cheat.actions))
      throw std::logic_error("a cheat does not replay: a component or system has broken one of its promises");
    return cheat.limit;
  });
  return cheats;
}

}  // namespace gridwright
