#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "engine/base/result.hpp"
#include "engine/base/value.hpp"

namespace gridwright {

inline constexpr std::string_view kPackFormat = "gridwright-pack";
/// The newest that is read. An index is version 2 only if a level of its export has stars and no minimum.
inline constexpr int kPackVersion = 2;
/// A folder's optional index, which puts its level files in order.
inline constexpr std::string_view kPackIndexName = "pack.json";

/// In one file or one pack's index.
inline constexpr std::size_t kMostLevels = 100'000;
std::string too_many_levels();

/// Checks the format, the version and that `levels` is a list of names. The error names no file.
Result<Done> check_pack_index(const Value& index);

std::optional<Error> unknown_index_key(const Value& index);

}  // namespace gridwright
