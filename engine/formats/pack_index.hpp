#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "engine/base/result.hpp"
#include "engine/base/value.hpp"

namespace gridwright {

inline constexpr std::string_view kPackFormat = "gridwright-pack";

/// Checks the format, the version and that `levels` is a list of names. The error names no file.
Result<Done> check_pack_index(const Value& index);

/// The unknown keys of a folder's index, and the files that it lists but the folder lacks. Takes either path.
std::vector<Error> pack_warnings(const std::string& folder_or_index);

}  // namespace gridwright
