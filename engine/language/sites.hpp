#pragma once

#include <algorithm>
#include <utility>

#include "engine/language/program.hpp"

namespace gridwright::language {

/// Where a bracket lies: its first cell, and how many cells each ellipsis skips.
struct Site {
  Cell first;
  std::array<int, 2> gaps{};
};

constexpr Offset times(Offset direction, int steps) { return {direction.x * steps, direction.y * steps}; }

template <class AnyBracket>
Cell cell_of(const AnyBracket& bracket, const Site& site, Offset direction, int index) {
  const int steps =
      index + (index >= bracket.gaps[0] ? site.gaps[0] : 0) + (index >= bracket.gaps[1] ? site.gaps[1] : 0);
  return site.first + times(direction, steps);
}

/// What one action's matching may cost on a board. A match costs 1, and each write to a piece 8 or more.
constexpr std::int64_t matching_budget(Size size) {
  return std::min<std::int64_t>(16'000'000 + std::int64_t{1024} * size.area(), 200'000'000);
}

/// The matcher: it finds where a variant holds, in PuzzleScript's order. It keeps its memory from one use to the next.
///
/// `Store` derives from it, and answers for the pieces as it keeps them: `size()`, `holds(pattern, cell)`,
/// `find_firsts(bracket, direction, cells)` for the cells before any ellipsis, and `agrees` and `each_choice` for
/// variables.
template <class Store>
class SiteFinder {
 public:
  /// How much more may be done. It depends only on the board, so equal states run out alike.
  std::int64_t budget = 0;
  /// What searches that found nothing have cost. It is not yet taken from the budget.
  std::int64_t fruitless = 0;
  bool is_exhausted() const { return budget < 0; }

  /// Lists each bracket's sites. False if one has none.
  template <class AnyVariant>
  bool list(const AnyVariant& variant) {
    const std::size_t count = variant.brackets.size();
    if (sites_.size() < count) sites_.resize(count);
    // A search that finds nothing has a budget of its own, since a sleeping rule would not have made it.
    const std::int64_t whole = matching_budget(store().size());
    const std::int64_t left = std::exchange(budget, whole);
    std::size_t listed = 0;
    std::int64_t starts = 0;
    for (; listed < count && !is_exhausted(); ++listed) {
      starts += list(variant.brackets[listed], variant.direction, sites_[listed]);
      if (sites_[listed].empty()) break;
    }
    if (listed != count) fruitless += whole - budget + starts;
    if (!is_exhausted()) budget = listed == count ? left - (whole - budget) : left;
    return listed == count && !is_exhausted();
  }

  /// Replaces the sites of one. Returns how many cells it has looked at.
  template <class AnyBracket>
  std::int64_t list(const AnyBracket& bracket, Offset direction, std::vector<Site>& sites) {
    sites.clear();
    firsts_.clear();
    const std::int64_t starts = store().find_firsts(bracket, direction, firsts_);
    for (const Cell first : firsts_) {
      if (bracket.gaps[0] == Bracket::kNoGap) {
        add(bracket, {first}, direction, sites);
      } else {
        extend(bracket, {first}, direction, 0, sites);
      }
    }
    return starts;
  }

  /// Calls `visit()` for each combination of the listed sites and each choice of pieces there, until that returns
  /// false. The first bracket varies fastest. Once `is_stale`, each is checked again.
  template <class AnyVariant, class Visit>
  void each_match(const AnyVariant& variant, const bool& is_stale, Visit visit) {
    const std::size_t count = variant.brackets.size();
    if (choice_.size() < count) choice_.resize(count);
    for (std::size_t i = 0; i < count; ++i) choice_[i] = 0;
    for (std::size_t varied = 0; varied < count && --budget >= 0;) {
      cells_.clear();
      for (std::size_t i = 0; i < count; ++i) {
        const auto& bracket = variant.brackets[i];
        const Site site = sites_[i][choice_[i]];
        for (int j = 0; j < std::ssize(bracket.cells); ++j)
          cells_.push_back(cell_of(bracket, site, variant.direction, j));
      }
      budget -= std::ssize(cells_) / 4;
      if ((!is_stale || still_holds(variant)) && !store().each_choice(variant, visit)) return;
      for (varied = 0; varied < count && ++choice_[varied] == sites_[varied].size(); ++varied) choice_[varied] = 0;
    }
  }
  /// Of the match that is being visited, bracket by bracket.
  std::span<const Cell> cells() const { return cells_; }

 protected:
  template <class AnyVariant>
  bool still_holds(const AnyVariant& variant) {
    const Cell* cell = cells_.data();
    for (const auto& bracket : variant.brackets) {
      for (const auto& pattern : bracket.cells) {
        if (!store().holds(pattern, *cell++)) return false;
      }
    }
    return true;
  }

  template <class AnyBracket>
  bool holds_between(const AnyBracket& bracket, const Site& site, Offset direction, int first, int last) {
    for (int i = last; i-- > first;) {
      if (!store().holds(bracket.cells[static_cast<std::size_t>(i)], cell_of(bracket, site, direction, i)))
        return false;
    }
    return true;
  }

 private:
  Store& store() { return static_cast<Store&>(*this); }

  template <class AnyBracket>
  void add(const AnyBracket& bracket, const Site& site, Offset direction, std::vector<Site>& sites) {
    if (!store().agrees(bracket, site, direction)) return;
    budget -= 2;
    sites.push_back(site);
  }

  /// The cells up to the gap hold. Tries each length for it, the shortest first.
  template <class AnyBracket>
  void extend(const AnyBracket& bracket, Site site, Offset direction, std::size_t gap, std::vector<Site>& sites) {
    const auto length = static_cast<int>(bracket.cells.size());
    const bool is_last = gap == 1 || bracket.gaps[1] == Bracket::kNoGap;
    for (; store().size().contains(cell_of(bracket, site, direction, length - 1)) && --budget >= 0; ++site.gaps[gap]) {
      if (!holds_between(bracket, site, direction, bracket.gaps[gap], is_last ? length : bracket.gaps[1])) continue;
      is_last ? add(bracket, site, direction, sites) : extend(bracket, site, direction, 1, sites);
    }
  }

  std::vector<std::vector<Site>> sites_;
  std::vector<Cell> firsts_;
  std::vector<std::size_t> choice_;  ///< Of a site for each bracket.
  std::vector<Cell> cells_;
};

}  // namespace gridwright::language
