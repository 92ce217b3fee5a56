#pragma once

#include <algorithm>
#include <utility>

#include "engine/language/program.hpp"

namespace gridwright::language {

/// Where a bracket lies: its first cell, and how many cells each ellipsis skips.
template <class Place>
struct BasicSite {
  Place first{};
  std::array<int, 2> gaps{};
};
using Site = BasicSite<Cell>;

constexpr Offset times(Offset direction, int steps) { return {direction.x * steps, direction.y * steps}; }

template <class AnyBracket, class Place, class Way>
Place cell_of(const AnyBracket& bracket, const BasicSite<Place>& site, Way direction, int index) {
  const int steps =
      index + (index >= bracket.gaps[0] ? site.gaps[0] : 0) + (index >= bracket.gaps[1] ? site.gaps[1] : 0);
  return site.first + times(direction, steps);
}

/// How many cells there are from this one to the edge, itself included.
constexpr int room_from(Size size, Cell cell, Offset direction) {
  if (direction.x != 0) return direction.x > 0 ? size.width - cell.x : cell.x + 1;
  return direction.y > 0 ? size.height - cell.y : cell.y + 1;
}

/// What one action's matching may cost on a board. A match costs 1, and each write to a piece 8 or more.
constexpr std::int64_t matching_budget(Size size) {
  return std::min<std::int64_t>(16'000'000 + std::int64_t{1024} * size.area(), 200'000'000);
}

/// The matcher: it finds where a variant holds, in PuzzleScript's order. It keeps its memory from one use to the next.
///
/// `Store` derives from it, and answers for the pieces as it keeps them, with cells as a `Place`: `size`, `room`,
/// `may_match`, `holds`, `still_holds`, `each_first` for the cells before any ellipsis, and `agrees` and `each_choice`
/// for variables.
template <class Store, class Place>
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
    if (sites_.size() < count) [[unlikely]]
      sites_.resize(count);
    // A search that finds nothing has a budget of its own, since a sleeping rule would not have made it.
    const std::int64_t whole = matching_budget(store().size());
    const std::int64_t left = std::exchange(budget, whole);
    std::size_t listed = 0;
    cell_count_ = 0;
    for (; listed < count && !is_exhausted(); ++listed) {
      list(variant.brackets[listed], variant.direction, sites_[listed]);
      if (sites_[listed].empty()) break;
      cell_count_ += variant.brackets[listed].cells.size();
    }
    if (listed != count) fruitless += whole - budget;
    if (!is_exhausted()) budget = listed == count ? left - (whole - budget) : left;
    return listed == count && !is_exhausted();
  }

  /// Replaces the sites of one.
  template <class AnyBracket, class Way>
  void list(const AnyBracket& bracket, Way direction, std::vector<BasicSite<Place>>& sites) {
    sites.clear();
    store().each_first(bracket, direction, [&](Place first) {
      if (bracket.gaps[0] == Bracket::kNoGap) [[likely]]
        return add(bracket, {first}, direction, sites);
      extend(bracket, {first}, direction, 0, sites);
    });
  }

  /// Calls `visit()` for each combination of the listed sites and each choice of pieces there, until that returns
  /// false. The first bracket varies fastest. Once `is_stale`, each is checked again.
  template <class AnyVariant, class Visit>
  void each_match(const AnyVariant& variant, const bool& is_stale, Visit visit) {
    const std::size_t count = variant.brackets.size();
    if (cells_.size() < cell_count_) [[unlikely]] {
      cells_.resize(cell_count_);
      choice_.resize(cell_count_);
    }
    for (std::size_t i = 1; i < count; ++i) choice_[i] = 0;
    const std::int64_t cost = 1 + static_cast<std::int64_t>(cell_count_ / 4);
    // Often the first match spoils all the other combinations, which one look can tell.
    bool has_looked = false;
    for (std::size_t varied = 0; varied < count;) {
      Place* next = cells_.data() + variant.brackets[0].cells.size();
      for (std::size_t i = 1; i < count; ++i)
        next = place(variant.brackets[i], sites_[i][choice_[i]], variant.direction, next);
      for (const BasicSite<Place>& site : sites_[0]) {
        if ((budget -= cost) < 0) return;
        place(variant.brackets[0], site, variant.direction, cells_.data());
        if (!is_stale || store().still_holds(variant)) {
          if (!store().each_choice(variant, visit)) return;
          has_looked = false;
        } else if (count > 1 && !std::exchange(has_looked, true) && !store().may_match(variant)) {
          return;
        }
      }
      for (varied = 1; varied < count && ++choice_[varied] == sites_[varied].size(); ++varied) choice_[varied] = 0;
    }
  }
  /// Of the match that is being visited, bracket by bracket.
  std::span<const Place> cells() const { return {cells_.data(), cell_count_}; }

 protected:
  template <class AnyBracket, class Way>
  bool holds_between(const AnyBracket& bracket, const BasicSite<Place>& site, Way direction, int first, int last) {
    for (int i = last; i-- > first;) {
      if (!store().holds(bracket.cells[static_cast<std::size_t>(i)], cell_of(bracket, site, direction, i)))
        return false;
    }
    return true;
  }

 private:
  Store& store() { return static_cast<Store&>(*this); }

  template <class AnyBracket, class Way>
  static Place* place(const AnyBracket& bracket, const BasicSite<Place>& site, Way direction, Place* cells) {
    Place cell = site.first;
    for (int i = 0; i < std::ssize(bracket.cells); ++i, cell = cell + times(direction, 1)) {
      if (i >= bracket.gaps[0]) [[unlikely]]
        cell = cell_of(bracket, site, direction, i);
      *cells++ = cell;
    }
    return cells;
  }

  template <class AnyBracket, class Way>
  void add(const AnyBracket& bracket, const BasicSite<Place>& site, Way direction,
           std::vector<BasicSite<Place>>& sites) {
    if (!store().agrees(bracket, site, direction)) return;
    budget -= 2;
    // Member by member: GCC copies a temporary in a way that stalls the processor.
    BasicSite<Place>& added = sites.emplace_back();
    added.first = site.first;
    added.gaps = {site.gaps[0], site.gaps[1]};
  }

  /// The cells up to the gap hold. Tries each length for it, the shortest first.
  template <class AnyBracket, class Way>
  [[gnu::noinline]] void extend(const AnyBracket& bracket, BasicSite<Place> site, Way direction, std::size_t gap,
                                std::vector<BasicSite<Place>>& sites) {
    const auto length = static_cast<int>(bracket.cells.size());
    const bool is_last = gap == 1 || bracket.gaps[1] == Bracket::kNoGap;
    const int longest = store().room(site.first, direction) - length - site.gaps[0];
    for (; site.gaps[gap] <= longest && --budget >= 0; ++site.gaps[gap]) {
      if (!holds_between(bracket, site, direction, bracket.gaps[gap], is_last ? length : bracket.gaps[1])) continue;
      is_last ? add(bracket, site, direction, sites) : extend(bracket, site, direction, 1, sites);
    }
  }

  std::vector<std::vector<BasicSite<Place>>> sites_;
  std::vector<std::size_t> choice_;  ///< Of a site for each bracket but the first.
  std::vector<Place> cells_;
  std::size_t cell_count_ = 0;
};

}  // namespace gridwright::language
