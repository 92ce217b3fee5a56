#include "engine/solver/rules/lawn.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <random>
#include <string>
#include <unordered_set>
#include <vector>

namespace gridwright::testing {
namespace {

/// `g` is due and entered once, `G` is due and free, `.` is free, and `@` is the walker on a cell that closes behind
/// it.
int steps_on(const std::vector<std::string>& rows) {
  const Size size{static_cast<int>(rows[0].size()), static_cast<int>(rows.size())};
  Lawn lawn(size);
  Cell walker;
  for (unsigned i = 0; i < size.area(); ++i) {
    const Cell cell = size.cell(i);
    const char sign = rows[static_cast<std::size_t>(cell.y)][static_cast<std::size_t>(cell.x)];
    if (sign == '@') walker = cell;
    lawn[cell] = {.is_open = sign != '#' && sign != '@', .is_once = sign == 'g', .is_due = sign == 'g' || sign == 'G'};
  }
  return lawn.least_steps(walker);
}

/// By breadth-first search over the walker's cell and the cells that it has entered.
int shortest_walk(Lawn& lawn, Size size, Cell walker) {
  unsigned due = 0;
  for (unsigned i = 0; i < size.area(); ++i) due |= lawn[size.cell(i)].is_due ? 1U << i : 0;
  std::vector<std::pair<Cell, unsigned>> layer{{walker, 0}};
  std::unordered_set<unsigned> seen;
  for (int steps = 0; !layer.empty(); ++steps) {
    for (const auto& [cell, entered] : std::exchange(layer, {})) {
      if ((due & ~entered) == 0 && lawn[cell].is_end) return steps;
      for (const Offset step : kDirections) {
        const Cell next = cell + step;
        if (!size.contains(next) || !lawn[next].is_open) continue;
        const unsigned bit = lawn[next].is_once || lawn[next].is_due ? 1U << size.number(next) : 0;
        if (!(lawn[next].is_once && (entered & bit) != 0) &&
            seen.insert((entered | bit) * 32 + size.number(next)).second)
          layer.emplace_back(next, entered | bit);
      }
    }
  }
  return Bound::kDead;
}

TEST(Lawn, CountsWhatIsDueAndTheWayToIt) {
  EXPECT_EQ(steps_on({"@gg", "ggg"}), 5);
  EXPECT_EQ(steps_on({"@..G.G"}), 5);
  EXPECT_EQ(steps_on({"@GG", "#G#"}), 4);
}

TEST(Lawn, FindsDeadPositions) {
  EXPECT_EQ(steps_on({"@g#g"}), Bound::kDead) << "out of reach";
  EXPECT_EQ(steps_on({"gg#gg", "gg@gg"}), Bound::kDead) << "cut in two";
  EXPECT_EQ(steps_on({"@ggg", "gggg", "g#g#"}), Bound::kDead) << "two dead ends";
  EXPECT_EQ(steps_on({"g@g", "ggg", "ggg"}), Bound::kDead) << "too many of one colour";
}

/// Whether a walk can enter every open cell once.
bool can_mow(Lawn& lawn, Size size, Cell walker, int left) {
  if (left == 0) return lawn[walker].is_end;
  return std::ranges::any_of(kDirections, [&](Offset step) {
    const Cell next = walker + step;
    if (!size.contains(next) || !std::exchange(lawn[next].is_open, false)) return false;
    const bool can = can_mow(lawn, size, next, left - 1);
    lawn[next].is_open = true;
    return can;
  });
}

TEST(Lawn, TellsNearlyAllThatCannotBeMownFromAllThatCan) {
  std::mt19937 random(1);
  const Size size{5, 5};
  std::array<int, 2> passed{};
  for (int number = 0; number < 500; ++number) {
    Lawn lawn(size);
    const Cell walker = size.cell(static_cast<unsigned>(random() % size.area()));
    int due = 0;
    for (unsigned i = 0; i < size.area(); ++i) {
      const bool is_grass = size.cell(i) != walker && random() % 7 != 0;
      lawn[size.cell(i)] = {is_grass, true, is_grass, number % 2 == 0 || random() % 3 == 0};
      due += is_grass ? 1 : 0;
    }
    const int steps = lawn.least_steps(walker);
    const bool can = (steps != Bound::kDead || due < 21) && can_mow(lawn, size, walker, due);
    ASSERT_TRUE(!can || steps == due) << number;
    passed.at(can ? 1 : 0) += steps != Bound::kDead ? 1 : 0;
  }
  EXPECT_LT(passed[0] * 20, passed[1]);
}

TEST(Lawn, NeverExceedsTheShortestWalk) {
  std::mt19937 random(1);
  int exact = 0;
  constexpr int kLawns = 1500;
  for (int number = 0; number < kLawns; ++number) {
    const Size size{2 + static_cast<int>(random() % 3), 1 + static_cast<int>(random() % 4)};
    const auto chance = [&](std::uint_fast32_t tenths) { return random() % 10 < tenths; };
    const std::array tenths{5 + random() % 7, random() % 13, 1 + random() % 14};
    Lawn lawn(size);
    for (unsigned i = 0; i < size.area(); ++i) {
      const bool is_open = chance(9);
      lawn[size.cell(i)] = {is_open, chance(tenths[0]), is_open && chance(tenths[1]), chance(tenths[2])};
    }
    const Cell walker = size.cell(static_cast<unsigned>(random() % size.area()));
    if (chance(7)) lawn[walker].is_open = lawn[walker].is_due = false;
    const int shortest = shortest_walk(lawn, size, walker);
    ASSERT_LE(lawn.least_steps(walker), shortest) << number;
    exact += lawn.least_steps(walker) == shortest ? 1 : 0;
  }
  EXPECT_GT(exact, kLawns * 3 / 4);
}

}  // namespace
}  // namespace gridwright::testing
