#pragma once

#include <map>
#include <set>
#include <tuple>
#include <unordered_map>
#include <vector>

#include "engine/interchange/foreign/foreign_map.hpp"

namespace gridwright::foreign {

/// The cells of a grid that a picture reaches into. `step` is the size of one.
CellBox cells_under(const Affine& frame, Vec2 step = {1, 1});

/// Makes decoration layers of drawn ones. A decoration layer has one tile a cell, one offset, one opacity and one
/// place, and is drawn in reading order. So a drawn layer becomes as many as it takes to look the same.
class LayerStack {
 public:
  explicit LayerStack(File& file) : file_(&file) {}

  /// The layer must outlive the tiles that are added from it.
  void begin(const DrawnLayer& layer);
  void add(Cell cell, const Picture& picture, DecorationLayer::Place place);
  std::vector<DecorationLayer> take();

 private:
  using Key = std::tuple<DecorationLayer::Place, double, double, double>;
  /// The highest layer that reaches into a cell, and the last of its tiles to do so.
  struct Top {
    std::size_t layer = 0;
    Cell from{};
  };

  std::size_t lowest_for(Cell cell, CellBox reach) const;
  std::optional<std::size_t> layer_for(const Key& key, std::size_t lowest);

  bool has_room(std::size_t layer, Cell cell);

  File* file_;
  const DrawnLayer* source_ = nullptr;
  std::vector<DecorationLayer> layers_;
  std::size_t first_ = 0;  ///< Of the present source's, as are the next two.
  std::map<Key, std::vector<std::size_t>> by_key_;
  std::unordered_map<std::uint64_t, Top> tops_;
  std::set<std::tuple<std::size_t, int, int>> blocks_;  ///< By layer, column and row.
};

}  // namespace gridwright::foreign
