#pragma once

#include <functional>
#include <unordered_map>

#include "engine/render/animation.hpp"
#include "engine/render/painter.hpp"
#include "engine/render/screen.hpp"

namespace gridwright {

/// A game in play as one list of items, frame after frame. A frame costs what is in its window.
class BoardScene {
 public:
  /// All but the state, the time and the animation must be the same from frame to frame.
  struct Frame {
    const State& state;
    Painter& painter;
    const Headings& headings;
    const Animation& animation;
    std::span<const DecorationLayer> decoration;
    double seconds = 0;
  };
  /// An item whose lengths are from `cell`, and the piece that it shows, if any.
  struct Item {
    DrawItem item;
    Cell cell{};
    Entity entity{};
  };

  /// Call it when the state or the headings have changed.
  void look_again();
  /// What shows in the window, back to front. It may reach past it.
  std::vector<Item> draw(const Frame& frame, Screen window);
  /// Whether the last frame had a sprite that goes on to another picture in time.
  bool is_animated() const { return is_animated_; }

 private:
  class Lister;
  struct Drawn {
    DrawList list{};
    std::vector<Entity> entities{};
    std::uint64_t revision = 0;
    std::optional<double> until{};
    bool is_fixed = false;  ///< It shows only scenery, and so did all that it depends on.
  };

  const Drawn& drawn(const Frame& frame, Cell cell);

  std::unordered_map<unsigned, Drawn> cells_;
  std::optional<BoardArt> board_art_;
  std::uint64_t revision_ = 1;
  bool is_animated_ = false;
};

}  // namespace gridwright
