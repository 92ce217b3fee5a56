#pragma once

#include <array>
#include <functional>
#include <map>

#include "engine/interchange/tiled/tiled_sheet_writer.hpp"
#include "engine/level/resolver.hpp"
#include "engine/render/painter.hpp"

namespace gridwright::foreign {

/// The tiles that show a level's pieces in a map that is being written, each as the painter draws it.
class PieceTiles {
 public:
  struct Found {
    std::uint32_t gid = 0;  ///< Zero when its tileset is full.
    Size pixels{};          ///< As large as its object has to be.
    bool overhangs = false;
  };
  /// What Tiled is told of an entity's tile, other than its id.
  using Describe = std::function<Value(const EntitySpec&)>;

  /// `side` is the pixels across a cell. Unless `keeps_sizes`, every picture is brought to one cell.
  PieceTiles(const Level& level, const Resolver& resolver, Painter& painter, WrittenTilesets& tilesets, int side,
             bool keeps_sizes, Describe describe);

  /// As it looks on that cell, or else alone.
  Found find(EntitySpec spec, std::optional<Cell> cell = {});
  bool depends_on_place(const Stack& stack) const {
    return painter_->dependence_of(resolver_->resolve(stack)).on_place;
  }

 private:
  struct Kind {
    Piece piece;
    bool depends_on_place = false;
    std::map<std::vector<Sprite>, Found> tiles{};
  };

  bool has(Cell cell, Symbol appearance) const;
  Found add(const EntitySpec& spec, Size span, const DrawList& list);

  const Level* level_;
  const Resolver* resolver_;
  Painter* painter_;
  WrittenTilesets* tilesets_;
  int side_;
  bool keeps_sizes_;
  Describe describe_;
  WrittenTileset* main_;
  std::map<std::string, Kind> kinds_;
  std::map<std::array<int, 6>, WrittenTileset*> others_;  ///< By span and margins.
  std::map<std::pair<const Field*, std::string>, std::string> named_by_;
};

}  // namespace gridwright::foreign
