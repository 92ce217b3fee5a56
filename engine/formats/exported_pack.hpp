#pragma once

#include <set>
#include <string>
#include <vector>

#include "engine/base/value.hpp"

/// What an export finds in a pack's folder, and where its levels go among those that are there.
namespace gridwright {

inline constexpr std::string_view kAtlasFolder = "atlas";
inline constexpr std::string_view kAtlasImageFile = "atlas/atlas.png";
inline constexpr std::string_view kAtlasMapFile = "atlas/textures.json";

struct ExportedPack {
  Value index;  ///< Null unless the folder has an export's index.
  /// The files that the export wrote and nobody has edited since. An index without `checksums` is taken at its word.
  std::set<std::string> own_files;
};
ExportedPack read_exported_pack(const std::string& folder);

/// Some of a pack's levels.
struct PackPart {
  std::vector<std::string> names;   ///< Of all the levels of the source, in order.
  std::vector<std::size_t> places;  ///< Among those, of each level that is exported. Rising.
};

/// File names within the pack's folder.
struct PackLayout {
  std::vector<std::string> written;  ///< One for each level that is exported.
  std::vector<std::string> order;    ///< Those and the levels that stay.
};

/// A level takes the file of the pack's level of the same name. One that was renamed takes its place, and a new one
/// goes beside its neighbour in the source. All other levels stay as they are.
PackLayout lay_out_part(const PackPart& part, const Value& index);

}  // namespace gridwright
