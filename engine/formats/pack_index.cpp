#include "engine/formats/pack_index.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "engine/base/file_format.hpp"
#include "engine/base/spelling.hpp"

namespace gridwright {

std::string too_many_levels() { return fmt::format("it has more than {} levels", kMostLevels); }

std::optional<Error> unknown_index_key(const Value& index) {
  return unknown_key(index, "",
                     {"$schema", "format", "version", "name", "author", "ending", "again_interval", "levels",
                      "exported", "atlas", "checksums"});
}

Result<Done> check_pack_index(const Value& index) {
  if (const Result<Done> known = check_format(index, kPackFormat, kPackVersion); !known) return known.error();
  const Value& levels = index["levels"];
  if (const auto misspelt = levels.is_null() ? unknown_index_key(index) : std::nullopt) return *misspelt;
  if (!levels.is_list() || !std::ranges::all_of(levels.items(), &Value::is_text))
    return Error{"", "/levels", "must be a list of file names"};
  if (levels.items().size() > kMostLevels) return Error{"", "/levels", too_many_levels()};
  return Done{};
}

}  // namespace gridwright
