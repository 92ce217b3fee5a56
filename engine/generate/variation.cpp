#include "engine/generate/variation.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "engine/analysis/game_layers.hpp"
#include "engine/base/text.hpp"
#include "engine/generate/maze.hpp"
#include "engine/language/game_line.hpp"
#include "engine/level/design_marks.hpp"
#include "engine/level/looks.hpp"

namespace gridwright {
namespace {

/// Anything else with `vary`, such as a floor, marks its cell too but stays.
bool is_only_a_marker(const Layout& layout, const Piece& piece) {
  return layout.role_of(piece) == Role::ground && !piece.get<Appearance>().value_or(Appearance{}).background;
}

/// The same for the same numbers everywhere, unlike std::uniform_int_distribution.
int draw(CountRange range, Mulberry32& random) {
  return range.low + static_cast<int>(random.below(static_cast<std::uint32_t>(range.high - range.low) + 1));
}

}  // namespace

void Variation::take_markers(const Layout& pattern) {
  pattern.level().board.each_stack([&](Cell cell, const Stack& /*stack*/) {
    const std::vector<Piece>& pieces = pattern.at(cell);
    for (std::size_t i = pieces.size(); i-- > 0;) {
      if (!pieces[i].has<Vary>()) continue;
      if (area_.empty() || area_.back() != cell) area_.push_back(cell);
      Piece unmarked = pieces[i];
      unmarked.remove(schema_of<Vary>());
      replace(base_, {cell, i}, pattern.resolver().shorten(unmarked));
      if (is_only_a_marker(pattern, pieces[i])) lift(base_, {cell, i});
    }
    if (base_.board.at(cell).empty()) base_.board.add(cell, EntitySpec::of("floor"));
  });
}

void Variation::lift_pieces(const Layout& unmarked) {
  for (const Cell cell : area_) {
    const std::size_t earlier = loose_.size();
    for (std::size_t i = unmarked.at(cell).size(); i-- > 0;) {
      if (unmarked.role_of(unmarked.at({cell, i})) != Role::piece) continue;
      // A game may make one thing of several objects.
      if (!game_ || loose_.size() == earlier) loose_.emplace_back();
      loose_.back().push_back(lift(base_, {cell, i}));
    }
  }
}

/// A game has only its own objects, and their names in any case.
Result<Done> Variation::check_names(const Layout& layout) {
  std::vector<std::string> names = layout.resolver().prefab_names();
  if (game_) std::erase_if(names, [this](const std::string& name) { return !game_->is_object(name); });
  for (Scatter& scatter : recipe_.place) {
    for (std::string& prefab : scatter.prefabs) {
      if (game_ && !game_->is_object(prefab)) prefab = language::folded(prefab);
      if (std::ranges::count(names, prefab) == 0 || layout.resolver().prefab(prefab) == nullptr)
        return Error{"", "", unknown_name(game_ ? "object" : "prefab", prefab, names)};
    }
  }
  if (recipe_.maze && wall_.prefab.empty()) return Error{"", "", "the game has no wall to make a maze of"};
  return Done{};
}

Result<Variation> Variation::prepare(const Level& pattern, const Recipe& recipe, const Catalog& catalog) {
  Variation made;
  made.recipe_ = recipe;
  made.base_ = pattern;
  made.take_markers(Layout(pattern, catalog));

  const Level level = made.base_;
  const Layout layout(level, catalog);
  const Size size = level.size();
  for (unsigned number = 0; number < size.area(); ++number) made.open_.push_back(layout.is_open(size.cell(number)));
  made.game_ = layout.game();
  if (made.game_) made.base_.message.clear();
  if (!recipe.area.empty()) made.area_ = recipe.area;
  if (made.area_.empty()) made.area_ = layout.inner_cells();
  std::erase_if(made.area_, [&](Cell cell) { return !layout.is_open(cell); });
  if (made.area_.empty() && (made.game_ || !recipe.area.empty())) return Error{"", "", "the area has no open cell"};
  if (made.area_.empty()) return Error{"", "", "the template has no area: put vary markers on cells with no wall"};
  made.lift_pieces(layout);
  made.wall_ = layout.usual(Role::wall);
  if (const Result<Done> known = made.check_names(layout); !known) return known.error();

  std::size_t fewest = made.loose_.size();
  for (Scatter& scatter : made.recipe_.place) {
    if (scatter.count.low < 0 || scatter.count.high < scatter.count.low)
      return Error{"", "", "a count of pieces must run from a lower number to a higher"};
    fewest += scatter.prefabs.size() * static_cast<std::size_t>(scatter.count.low);
    scatter.count.high = std::min(scatter.count.high, static_cast<int>(made.area_.size()));
  }
  if (fewest > made.area_.size()) {
    return Error{"", "",
                 fmt::format("{} pieces do not fit an area of {}", fewest, counted(std::ssize(made.area_), "cell"))};
  }
  if (made.loose_.empty() && recipe.place.empty() && !recipe.maze)
    return Error{"", "", "nothing varies: put pieces in the area, give some to place, or carve a maze"};
  return made;
}

std::optional<Level> Variation::attempt(int number) const {
  Mulberry32 random(fnv1a(fmt::format("{} {}", recipe_.seed, number)));
  Level level = base_;
  const Size size = level.size();
  std::vector<Cell> free = area_;
  if (recipe_.maze) {
    const auto is_open = [&](Cell cell) { return open_[size.number(cell)]; };
    const std::vector<Cell> walls = maze_walls(size, area_, is_open, random);
    for (const Cell cell : walls) place(level, cell, wall_, game_.get());
    std::erase_if(free, [&](Cell cell) { return std::ranges::binary_search(walls, cell, reads_before); });
  }

  std::vector<std::vector<EntitySpec>> groups = loose_;
  for (const Scatter& scatter : recipe_.place) {
    const auto count = static_cast<std::size_t>(draw(scatter.count, random));
    for (const std::string& prefab : scatter.prefabs) groups.insert(groups.end(), count, {EntitySpec::of(prefab)});
  }
  if (groups.size() > free.size()) return std::nullopt;
  for (std::vector<EntitySpec>& group : groups) {
    std::swap(free[random.below(static_cast<std::uint32_t>(free.size()))], free.back());
    for (EntitySpec& spec : group) place(level, free.back(), std::move(spec), game_.get());
    free.pop_back();
  }
  return level;
}

}  // namespace gridwright
