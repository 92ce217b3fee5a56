#pragma once

#include <functional>
#include <string>
#include <vector>

#include "engine/base/result.hpp"
#include "engine/level/catalog.hpp"

namespace gridwright {

/// Gives the bytes of one of a pack's files by its name, such as "pack.json", or says why it cannot.
using PackFiles = std::function<Result<std::string>(const std::string& name)>;

/// The levels that a pack's index lists, in its order; `export` writes such a pack. An error names the file.
/// A level that was proved has its `minimum`, `stars` and `solution`. One that is only known to be solvable has no
/// `minimum`, and any other has none of them.
Result<std::vector<Level>> parse_pack(const PackFiles& files, const std::string& index_name = "pack.json",
                                      const Catalog& catalog = standard_catalog());

/// The same from a folder. Takes the folder or its index. Needs gridwright::engine.
Result<std::vector<Level>> load_pack(const std::string& folder_or_index, const Catalog& catalog = standard_catalog());

}  // namespace gridwright
