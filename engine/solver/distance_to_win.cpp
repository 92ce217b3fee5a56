#include "engine/solver/distance_to_win.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <span>

#include "engine/language/piece_index.hpp"
#include "engine/mechanisms/paths.hpp"

namespace gridwright {
namespace {

/// How many cells of a board have something, and the first few of them, which keeps a crowded board cheap.
class FewCells {
 public:
  /// `cells_in(word)` gives the bits of one word of a plane.
  template <class CellsIn>
  FewCells(const language::SlotRules& rules, CellsIn cells_in) {
    for (std::uint32_t word = 0; word < rules.words; ++word) {
      Word bits = cells_in(word);
      const std::size_t first = std::size_t{word} * 64;
      if (const std::size_t left = rules.cells.size() - std::min(first, rules.cells.size()); left < 64)
        bits &= (Word{1} << left) - 1;
      count_ += static_cast<std::size_t>(std::popcount(bits));
      for (; bits != 0 && kept_ < cells_.size(); bits &= bits - 1)
        cells_[kept_++] = rules.cells[first + static_cast<std::size_t>(std::countr_zero(bits))];
    }
  }

  std::size_t count() const { return count_; }
  std::span<const Cell> first() const { return std::span(cells_).first(kept_); }
  /// Between the nearest two, or 0 if either has none.
  int cells_to(std::span<const Cell> others) const {
    int least = -1;
    for (const Cell cell : first()) {
      for (const Cell other : others)
        least = least < 0 ? manhattan_distance(cell, other) : std::min(least, manhattan_distance(cell, other));
    }
    return std::max(least, 0);
  }

 private:
  std::array<Cell, 16> cells_;
  std::size_t kept_ = 0;
  std::size_t count_ = 0;
};

}  // namespace

DistanceToWin::DistanceToWin(const World& start) : size_(start.size()), to_exit_(size_.area(), -1) {
  for (const auto [entity, exit, position] : start.view<Exit, Position>()) exits_.push_back(position);
}

WinDistance DistanceToWin::of(const State& state, Cell player) {
  const World& world = state.world();
  const std::vector<Lack> lacks = state.setup().objective.lacks_in(state);
  std::int64_t cells = 0;
  for (const Lack& lack : lacks) {
    const auto* position = world.try_get<Position>(lack.entity);
    if (position == nullptr) continue;
    const bool is_body =
        world.has<Agent>(lack.entity) || world.has<Pushable>(lack.entity) || world.has<Collidable>(lack.entity);
    cells += is_body ? to_exit(*position) : manhattan_distance(*position, player);
  }
  return {lacks.size(), cells};
}

int DistanceToWin::to_exit(Cell cell) {
  if (exits_.empty()) return 0;
  int& known = to_exit_[size_.number(cell)];
  const auto distance = [&](Cell exit) { return manhattan_distance(cell, exit); };
  if (known < 0) known = distance(std::ranges::min(exits_, {}, distance));
  return known;
}

WinDistance distance_in_slots(const State& state) {
  using Quantifier = language::ConditionSyntax::Quantifier;
  const language::SlotBoard& board = language::PieceIndex::if_fresh(state)->slots();
  const language::SlotRules& rules = board.rules();
  const FewCells players(rules, [&](std::uint32_t word) { return board.cells_with(rules.player, word); });
  WinDistance distance;
  for (const language::SlotRules::Goal& goal : rules.wins) {
    if (board.meets(goal)) continue;
    const Word flip = goal.quantifier == Quantifier::no ? 0 : ~Word{0};
    const FewCells amiss(rules, [&](std::uint32_t word) {
      return board.cells_with(goal.subject, word) & (board.cells_with(goal.ground, word) ^ flip);
    });
    distance.lacking += goal.quantifier == Quantifier::some ? 1 : amiss.count();
    if (goal.quantifier == Quantifier::no) {
      distance.cells += players.cells_to(amiss.first());
      continue;
    }
    const FewCells places(rules, [&](std::uint32_t word) {
      return board.cells_with(goal.ground, word) & ~board.cells_with(goal.subject, word);
    });
    if (goal.quantifier == Quantifier::some) {
      distance.cells += places.cells_to(amiss.first());
    } else {
      for (const Cell& cell : amiss.first()) distance.cells += places.cells_to({&cell, 1});
    }
  }
  return distance;
}

}  // namespace gridwright
