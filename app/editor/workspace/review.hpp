#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "engine/level/catalog.hpp"
#include "engine/level/problem.hpp"
#include "engine/render/style.hpp"
#include "engine/solver/solver.hpp"

/// What is worked out about a level in the background while it is edited.
namespace gridwright::editor {

/// The cells that a piece passes, in order.
struct Route {
  std::vector<Cell> cells;
  bool is_chase = false;
};

struct Review {
  Problems problems;
  std::vector<Route> routes;
  std::optional<Reach> reach;
  std::shared_ptr<const BoardArt> board_art{};  ///< Of the level at its start. Null if there is none.
  Board board{};                                ///< The one that was reviewed.
  Board drawn_board{};                          ///< The same with its machines as they will stand once settled.

  /// What to draw for a cell of the level being edited, which may have changed since.
  const Stack& drawn(const Board& now, Cell cell) const {
    const bool is_same = board.size() == now.size() && board.at(cell).identity() == now.at(cell).identity();
    return (is_same ? drawn_board : now).at(cell);
  }
};

struct ReviewWishes {
  bool routes = false;
  bool reach = false;

  bool operator==(const ReviewWishes&) const = default;
};

/// Null for a level that has nothing for the style's board overlays, or has an error other than the lack of an agent.
std::shared_ptr<const BoardArt> draw_start(const Level& level, const Catalog& catalog, const Style& style);

/// Routes and reach need a valid level.
Review review_level(const Level& level, const Catalog& catalog, ReviewWishes wishes, SearchMonitor& monitor);

}  // namespace gridwright::editor
