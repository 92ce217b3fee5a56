#pragma once

#include <span>
#include <unordered_map>

#include "engine/render/draw_list.hpp"
#include "engine/render/presentation.hpp"
#include "engine/rules/note.hpp"

namespace gridwright {

inline constexpr double kGlideSeconds = 0.15;
inline constexpr double kEffectSeconds = 0.45;

struct PlacedItem {
  Cell cell;
  DrawItem item;
};

/// Makes pieces glide to the cells that they are already on, and shows pick-ups, damage, teleports and losses.
/// It only reads the rules' state.
class Animation {
 public:
  /// Starts what some changes call for. `state` is the one after them.
  void show(const State& state, const Journal& journal, std::span<const Change> changes, std::span<const Note> notes);
  void advance(double seconds);
  void clear();

  bool is_enabled() const { return enabled_; }
  void set_enabled(bool enabled);
  /// Whether the next frame will differ.
  bool is_busy() const { return presentation_.world().live_count() > 0; }

  /// How far from its cell an entity of the rules is drawn, in cells.
  Vec2 offset(Entity piece) const;
  /// Moves the items that `Painter::draw_cell` gave for this state and cell by their pieces' offsets.
  void displace(const State& state, Cell cell, DrawList& list) const;
  /// To be drawn over the board.
  std::vector<PlacedItem> effects() const;

 private:
  struct Glide {
    Entity piece;
    Entity carrier;  ///< In the presentation world.
  };

  void glide(Entity piece, Vec2 from, bool hops);
  void show_moves(const State& state, const Journal& journal, std::span<const Change> changes,
                  std::span<const Note> notes);

  bool enabled_ = true;
  Presentation presentation_;
  std::unordered_map<std::uint32_t, Glide> glides_;  ///< By the piece's index.
};

}  // namespace gridwright
