#include <algorithm>

#include "examples/extending/marsh.hpp"

namespace marsh {

using namespace gridwright;

namespace {

std::optional<std::string> by_hop(const Piece& piece) {
  const auto toadstool = piece.get<Toadstool>();
  if (!toadstool) return std::nullopt;
  return "hop " + std::to_string(toadstool->hop);
}

/// A bar along the foot of the cell, with a pip for each turn that is left.
void draw_turns_left(const Piece& piece, DrawList& list) {
  constexpr int kMostPips = 8;
  const auto spores = piece.get<Spores>();
  if (!spores) return;
  list.push_back({.points = {{0.08, 0.88}, {0.92, 0.88}}, .line_width = 0.14, .colour = {20, 22, 30, 255}});
  for (int pip = 0; pip < std::min(spores->turns, kMostPips); ++pip) {
    const double left = 0.115 + 0.1 * pip;
    list.push_back({.points = {{left, 0.84}, {left + 0.07, 0.84}, {left + 0.07, 0.92}, {left, 0.92}}});
  }
}

}  // namespace

const Style& style() {
  static const Style extended = [] {
    Style made = standard_style();
    made.group_rules.push_back({"toadstools", "Toadstools, by hop.", by_hop});
    made.overlays.push_back({"spore_clock", draw_turns_left});
    return made;
  }();
  return extended;
}

}  // namespace marsh
