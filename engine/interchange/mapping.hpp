#pragma once

#include <string>
#include <vector>

#include "engine/base/result.hpp"
#include "engine/base/value.hpp"
#include "engine/level/decoration.hpp"

namespace gridwright {

inline constexpr std::string_view kMappingFormat = "gridwright-mapping";

/// Overrides what the tiles and entities of another tool's map become. The members are the keys of its file.
struct Mapping {
  /// From a class, name, "TILESET:ID" or "layer:NAME" to a prefab's name, an EntitySpec, a list of those, or null for
  /// decoration.
  Value pieces = Value::object();
  Value properties = Value::object();  ///< From a property's name to "component.field".
  Value level = Value::object();       ///< Keys of a level file, for every level.
  std::string file{};                  ///< Where it was read from, for messages.
};

Result<Mapping> load_mapping(const std::string& path);
Result<Done> save_mapping(const Mapping& mapping, const std::string& path);

/// What an import made of a file.
struct ImportReport {
  enum class Basis { name, mapping, unknown };
  struct Kind {
    std::string name;  ///< Its key in a mapping's `pieces`.
    Basis basis = Basis::unknown;
    std::string becomes;  ///< Such as "wall", "exit + box", "decoration" or "nothing".
    std::size_t count = 0;
  };

  /// What can be mapped by itself: a tile, an IntGrid's value, or the objects of one class.
  struct Item {
    Kind kind;
    std::string label;  ///< Its class, if that is not its key.
    Tile picture{};     ///< Of the levels' art. Empty if it has none.
  };

  std::vector<Kind> kinds;                   ///< In the order met.
  std::vector<std::string> nameless_layers;  ///< The keys of layers with unknown tiles that have no class.
  std::vector<std::string> notes;            ///< What was guessed, moved or left out.
  std::vector<Item> items{};                 ///< Objects first, then tiles in the order of their tilesets.

  /// Such as "torch (3), tiles:7 (12)", with no more than `most` named. Empty if all are known.
  std::string unknown_text(std::size_t most) const;
};

}  // namespace gridwright
