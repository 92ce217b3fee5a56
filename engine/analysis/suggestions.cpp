#include "engine/analysis/suggestions.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>

#include "engine/analysis/game_layers.hpp"
#include "engine/analysis/layout.hpp"
#include "engine/analysis/shortest_ways.hpp"
#include "engine/base/text.hpp"
#include "engine/level/to_state.hpp"
#include "engine/solver/memory_limit.hpp"

namespace gridwright {
namespace {

using Kind = Suggestion::Kind;

constexpr std::size_t kMostEdits = 100'000;

struct Edit {
  Kind kind;
  Spot spot;
  Cell to{};
  std::vector<Action> solution{};  ///< If it reaches the goal.
  Limit limit = Limit::none;       ///< With a solution, why that is not proved shortest.

  bool is_shortest() const { return limit == Limit::none; }
};

/// Makes edits of one level, from any thread.
class EditMaker {
 public:
  explicit EditMaker(const Layout& layout)
      : level_(&layout.level()),
        catalog_(&layout.resolver().catalog()),
        game_(layout.game()),
        wall_(layout.usual(Role::wall)),
        ground_(layout.usual(Role::ground)),
        needs_ground_(!layout.is_floorless()) {}

  Level edited(const Edit& edit) const {
    if (edit.kind == Kind::remove_piece) return without(*level_, edit.spot, *catalog_);
    Level level = *level_;
    const Cell cell = edit.spot.cell;
    if (edit.kind == Kind::add_wall) place(level, cell, wall_, game_.get());
    if (edit.kind == Kind::move_piece) place(level, edit.to, lift(level, edit.spot), game_.get());
    if (edit.kind == Kind::remove_wall) lift(level, edit.spot);
    if (game_) game_->refill(level, cell);
    if (level.board.at(cell).empty() && needs_ground_) level.board.add(cell, ground_);
    return level;
  }

 private:
  const Level* level_;
  const Catalog* catalog_;
  std::shared_ptr<const GameLayers> game_;
  EntitySpec wall_;
  EntitySpec ground_;
  bool needs_ground_;
};

bool has_room(const Layout& layout, Cell cell, const std::string& prefab) {
  return !layout.game() || layout.game()->has_room(layout.level().board.at(cell), prefab);
}

void add_new_walls(const Layout& layout, const std::vector<Cell>& cells, std::vector<Edit>& edits) {
  const std::string wall = layout.usual(Role::wall).prefab;
  for (const Cell cell : cells) {
    if (!layout.has(cell, Role::piece) && has_room(layout, cell, wall)) edits.push_back({Kind::add_wall, {cell}});
  }
}

void add_moves(const Layout& layout, Spot piece, const std::vector<Cell>& cells, std::vector<Edit>& edits) {
  for (const Cell cell : cells) {
    if (has_room(layout, cell, layout.at(piece).prefab)) edits.push_back({Kind::move_piece, piece, cell});
  }
}

/// In the order that breaks ties.
Result<std::vector<Edit>> list_edits(const Layout& layout, const State& start, const SuggestionRequest& request) {
  const std::vector<Cell>& area = request.area;
  const auto may_edit = [&](const Piece& piece) { return !request.may_edit || request.may_edit(piece); };
  const Size size = layout.level().size();
  std::vector<bool> chosen(size.area(), area.empty());
  for (const Cell cell : area) {
    if (size.contains(cell)) chosen[size.number(cell)] = true;
  }
  const auto spots_in_area = [&](Role role) {
    std::vector<Spot> spots = layout.spots_of(role);
    std::erase_if(spots, [&](Spot spot) { return !chosen[size.number(spot.cell)] || !may_edit(layout.at(spot)); });
    return spots;
  };
  const std::vector<Spot> walls = spots_in_area(Role::wall);
  const std::vector<Spot> pieces = spots_in_area(Role::piece);
  std::vector<Cell> free = layout.inner_cells();
  // A game's objects share cells, as far as their layers allow.
  std::erase_if(
      free, [&](Cell cell) { return !chosen[size.number(cell)] || (!layout.game() && layout.has(cell, Role::piece)); });
  if (const std::size_t count = walls.size() + pieces.size() + (pieces.size() + 1) * free.size(); count > kMostEdits) {
    return Error{"", "", fmt::format("the area allows {} edits, and {} is the most: choose less", count, kMostEdits)};
  }

  std::vector<Edit> edits;
  edits.reserve(walls.size() + free.size());
  for (const Spot wall : walls) edits.push_back({Kind::remove_wall, wall});
  if (const EntitySpec wall = layout.usual(Role::wall);
      !wall.prefab.empty() && may_edit(layout.resolver().resolve(wall)))
    add_new_walls(layout, free, edits);
  for (const Spot piece : pieces) add_moves(layout, piece, free, edits);
  for (const Spot piece : pieces) {
    if (!start.agent() || layout.entity_at(start, piece) != start.agent()) edits.push_back({Kind::remove_piece, piece});
  }
  return edits;
}

/// For a solvable game: Limit::none and whether one action sequence alone is shortest, or the limit that hides it.
std::pair<Limit, bool> is_unique(const State& start, int minimum, const Budget& budget) try {
  const std::unique_ptr<ShortestWays> ways = ShortestWays::within(start, minimum, budget);
  return {ways->limit(), ways->limit() == Limit::none && ways->count() == 1};
} catch (const std::bad_alloc&) {
  return {Limit::memory, false};
}

void judge(Edit& edit, const State& start, SuggestionGoal goal, int old_minimum, const Budget& budget) {
  Solution solution =
      after_second_attempt({.actions = {}, .best_found = std::move(edit.solution)}, budget.solve(start));
  edit.limit = solution.limit;
  edit.solution = goal == SuggestionGoal::solvable ? solution.best_found : std::vector<Action>();
  if (solution.verdict != Verdict::solved) return;
  bool reaches_goal = goal != SuggestionGoal::longer || solution.minimum() > old_minimum;
  if (goal == SuggestionGoal::unique) std::tie(edit.limit, reaches_goal) = is_unique(start, solution.minimum(), budget);
  if (reaches_goal) edit.solution = std::move(solution.actions);
}

/// Why there is nothing to look for, or nothing.
std::string obstacle(const State& start, const Solution& before, SuggestionGoal goal, const Budget& budget) {
  if (goal == SuggestionGoal::solvable) {
    return before.is_solvable() ? "The level is solvable already." : "";
  }
  if (before.verdict == Verdict::unsolvable) return "The level is unsolvable: make it solvable first.";
  if (before.verdict == Verdict::unknown)
    return fmt::format("The level's own minimum is unknown: stopped by {}.", limit_phrase(before.limit));
  return goal == SuggestionGoal::unique && is_unique(start, before.minimum(), budget).second
             ? "The shortest solution is unique already."
             : "";
}

std::string deed(const Layout& layout, const Edit& edit) {
  if (edit.kind == Kind::add_wall) {
    const std::string wall = layout.game() ? layout.usual(Role::wall).prefab : "wall";
    return fmt::format("Add a wall{} at {}", wall == "wall" ? "" : " (" + wall + ")", cell_text(edit.spot.cell));
  }
  const NamedPiece piece = layout.name(edit.spot);
  const std::string name = piece.id.empty() ? "the " + piece.label : piece.label;
  return edit.kind == Kind::move_piece ? fmt::format("Move {} to {}", name, cell_text(edit.to)) : "Remove " + name;
}

std::string effect(SuggestionGoal goal, int old_minimum, const Edit& edit) {
  const auto minimum = static_cast<int>(edit.solution.size());
  if (goal == SuggestionGoal::solvable)
    return fmt::format("it can then be won in {}{}", edit.is_shortest() ? "" : "at most ", counted(minimum, "action"));
  std::string change = minimum == old_minimum ? fmt::format("the minimum stays {}", minimum)
                                              : fmt::format("the minimum goes from {} to {}", old_minimum, minimum);
  return goal == SuggestionGoal::unique ? "one shortest solution is left, and " + change : change;
}

void refresh_stored(Level& level, const Edit& edit) {
  const std::vector<Action>& solution = edit.solution;
  if (!edit.is_shortest()) level.minimum.reset();
  if (level.minimum) level.minimum = static_cast<int>(solution.size());
  if (level.solution) level.solution = solution;
  if (level.stars) level.stars = suggest_stars(std::ssize(solution));
}

std::string summarise(const Suggestions& result, SuggestionGoal goal) {
  constexpr std::array<std::string_view, 3> kAims{"the level solvable", "the level longer", "the solution unique"};
  std::string text =
      fmt::format("{} of {} make{} {}.", result.found, counted(static_cast<long long>(result.edits), "edit"),
                  result.found == 1 ? "s" : "", kAims.at(static_cast<std::size_t>(goal)));
  if (result.undecided > 0)
    text += fmt::format(" Undecided: {}, stopped by {}.", result.undecided, limit_phrase(result.limit));
  return text;
}

}  // namespace

Result<Suggestions> suggest_edits(const Level& level, const SuggestionRequest& request, const SolveOptions& options,
                                  Progress* progress, const Catalog& catalog) {
  const Budget budget(options, progress);
  const Result<State> start = to_state(level, catalog);
  if (!start) return start.error();
  if (const std::optional<NoMinimum> none = why_no_minimum(*start))
    return Suggestions{.limit = none->limit,
                       .summary = fmt::format("No edit can be proved to help, as {}.", none->reason)};
  const Layout layout(level, catalog);
  Result<std::vector<Edit>> listed = list_edits(layout, *start, request);
  if (!listed) return listed.error();
  std::vector<Edit>& edits = *listed;

  budget.begin("solving");
  const Solution before = budget.with_time_share(0.5).solve(*start);
  if (std::string why = obstacle(*start, before, request.goal, budget); !why.empty())
    return Suggestions{.limit = before.limit, .summary = std::move(why)};

  const EditMaker maker(layout);
  budget.for_each("trying edits", edits.size(), [&](std::size_t i, const Budget& share) {
    Edit& edit = edits[i];
    edit.limit = share.spent();
    if (edit.limit != Limit::none) return edit.limit;
    if (const Result<State> edited = to_state(maker.edited(edit), catalog); edited && !is_won_as_drawn(*edited))
      judge(edit, *edited, request.goal, before.minimum(), share);
    return edit.limit;
  });

  Suggestions result{.edits = edits.size()};
  for (const Edit& edit : edits) {
    if (edit.limit == Limit::none || !edit.solution.empty()) continue;
    ++result.undecided;
    result.limit = either(result.limit, edit.limit);
  }
  std::erase_if(edits, [](const Edit& edit) { return edit.solution.empty(); });
  result.found = edits.size();
  result.summary = summarise(result, request.goal);
  std::ranges::stable_sort(edits, {}, [&](const Edit& edit) {
    const auto minimum = static_cast<int>(edit.solution.size());
    return request.goal == SuggestionGoal::unique ? std::abs(minimum - before.minimum()) : -minimum;
  });
  for (const Edit& edit : std::span(edits).first(std::min(request.most, edits.size()))) {
    const std::string text = fmt::format("{}: {}.", deed(layout, edit), effect(request.goal, before.minimum(), edit));
    result.best.push_back(
        {edit.kind, edit.spot.cell, std::nullopt, text, edit.solution, maker.edited(edit), edit.is_shortest()});
    if (edit.kind == Kind::move_piece) result.best.back().to = edit.to;
    refresh_stored(result.best.back().level, edit);
  }
  return result;
}

}  // namespace gridwright
