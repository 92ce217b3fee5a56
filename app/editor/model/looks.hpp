#pragma once

#include <optional>
#include <string>
#include <vector>

#include "app/editor/model/document.hpp"
#include "engine/render/texture_map.hpp"

namespace gridwright::editor {

/// What one entry of a texture map is for: an appearance, in some case.
struct Look {
  std::string appearance{};
  std::vector<std::string> with{};
  std::optional<Offset> facing{};

  static Look of(const TextureEntry& entry) { return {entry.appearance, entry.with, entry.facing}; }

  /// Null if the map has none.
  const TextureEntry* in(const TextureMap& map) const;
  /// Its entry, made if need be, as one that takes its picture from this sheet. What else it had is dropped.
  TextureEntry& on_sheet(TextureMap& map, const std::string& sheet) const;
  void remove_from(TextureMap& map) const;
  /// Without the appearance: "Usual", "Facing up, locked".
  std::string case_text() const;

  bool operator==(const Look&) const = default;
};

/// "up", and so on.
std::string facing_name(Offset facing);

/// What an entry's `with` can say of one component: that a piece has it, and then each value of each field. Where
/// there are too many to list, those are the ones in the level and its prefabs, and a few small numbers.
std::vector<std::string> conditions_of(const Schema& component, const Document& document);

}  // namespace gridwright::editor
