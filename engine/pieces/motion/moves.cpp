#include <algorithm>
#include <charconv>
#include <limits>
#include <utility>

#include "engine/mechanisms/random.hpp"
#include "engine/pieces/kit.hpp"
#include "engine/rules/bodies.hpp"
#include "engine/rules/state.hpp"

namespace gridwright {
namespace {

constexpr double kChanceOfWind = 0.3;

void plan_step(const State& /*state*/, Cell from, Offset direction, Path& path) {
  // In place, because copying a temporary here stalls the processor.
  PathStep& step = path.emplace_back();
  step.target = from + direction;
  step.direction = direction;
}

void plan_wrap(const State& state, Cell from, Offset direction, Path& path) {
  path.push_back({wrapped(state.world().size(), from + direction), direction});
}

void plan_mirror(const State& state, Cell from, Offset direction, Path& path) {
  plan_step(state, from, kFlipHorizontal(direction), path);
}

/// A box that does not block ends no slide: the agent pushes it along.
bool ends_slide(const State& state, Cell cell, Offset direction) {
  const World& world = state.world();
  if (!world.size().contains(cell)) return true;
  if (!has_refined_blocking(world)) return world.any_at<Blocking>(cell);
  bool ends = false;
  each_covering(world, cell, [&](Entity other) {
    ends = ends || ((world.has<Blocking>(other) || world.has<OneWay>(other)) && other != state.agent() &&
                    stops(world, other, {state.agent(), cell, direction}));
  });
  return ends;
}

void plan_slide(const State& state, Cell from, Offset direction, Path& path) {
  for (Cell cell = from + direction; !ends_slide(state, cell, direction); cell = cell + direction) {
    path.push_back({cell, direction});
  }
}

void plan_fall(const State& state, Cell from, Offset direction, Path& path) {
  for (Cell cell = from + direction; !is_occupied(state.world(), cell, state.agent(), direction); cell = cell + kDown) {
    path.push_back({cell, std::exchange(direction, kDown)});
  }
}

/// The roll for "EVENT:TURN", with the key built on the stack.
double roll_this_turn(const State& state, std::string_view event) {
  std::array<char, 32> key{};
  char* end = std::ranges::copy(event, key.data()).out;
  *end++ = ':';
  end = std::to_chars(end, key.data() + key.size(), state.turn()).ptr;
  return roll(state.setup().seed, {key.data(), end});
}

void plan_windy(const State& state, Cell from, Offset direction, Path& path) {
  const Size size = state.world().size();
  const Cell next = from + direction;
  if (!size.contains(next)) return;
  path.push_back({next, direction});
  if (roll_this_turn(state, "wind") >= kChanceOfWind) return;
  const Offset gust = kDirections.at(static_cast<std::size_t>(4 * roll_this_turn(state, "gust")));
  if (size.contains(next + gust)) path.push_back({next + gust, gust});
}

void plan_dash_drift(const State& /*state*/, Cell from, Offset direction, Path& path) {
  for (const Offset step : {direction, direction, kClockwise(direction)}) {
    from = from + step;
    path.push_back({from, step});
  }
}

std::int64_t every_turn(const State& /*state*/) { return std::numeric_limits<int>::max(); }

}  // namespace

void add_moves(Kit& kit) {
  constexpr bool kFixed = true;
  const Reads board{.declared = true};
  kit.rules.add_move({"default", "One cell.", plan_step, board, nullptr, false, kFixed});
  kit.rules.add_move(
      {"wrap", "One cell, and round from each edge to the opposite one.", plan_wrap, board, nullptr, true, kFixed});
  kit.rules.add_move({"mirror", "One cell, with left and right swapped.", plan_mirror, board, nullptr, false, kFixed});
  kit.rules.add_move({"slippery", "Slides until an edge or something blocking.", plan_slide, board});
  kit.rules.add_move({"gravity", "One cell, then falls until something is below.", plan_fall, board});
  kit.rules.add_move({"windy",
                      "One cell, and on three turns in ten a gust blows it one more.",
                      plan_windy,
                      {.declared = true, .turn_horizon = every_turn}});
  kit.rules.add_move(
      {"dash_drift", "Two cells, then one more to its right.", plan_dash_drift, board, nullptr, false, kFixed});
}

}  // namespace gridwright
