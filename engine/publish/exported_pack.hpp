#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "engine/base/result.hpp"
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

/// Whether someone has changed the index's list of levels, so that it is not the list of what was exported.
bool is_rearranged(const Value& index);
/// The index's entries that are left when each of the names has claimed one.
std::vector<Value> entries_beyond(const Value& index, const std::vector<std::string>& names);

/// Some of a pack's levels.
struct PackPart {
  std::vector<std::string> names;   ///< Of all the levels of the source, in order.
  std::vector<std::size_t> places;  ///< Among those, of each level that is exported. Rising.
  /// The source is single files, so its places say nothing of the pack's. If they cover the pack, they are all of it.
  bool is_loose = false;
};

/// File names within the pack's folder.
struct PackLayout {
  std::vector<std::string> written;              ///< One for each level that is exported.
  std::vector<std::string> order;                ///< Those and the levels that stay.
  std::map<std::string, std::string> renamed{};  ///< The new file of a renamed level, by its old one.
};

/// A level takes the file of the pack's level of the same name; of several, the first takes the first's, and so on.
/// One that was renamed takes its place, and a new one goes beside its neighbour in the source. All other levels stay
/// as they are. It is an error if a name does not say which level is meant.
Result<PackLayout> lay_out_part(const PackPart& part, const Value& index);

}  // namespace gridwright
