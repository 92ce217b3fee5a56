#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/base/result.hpp"
#include "engine/base/value.hpp"

namespace gridwright {

/// Ignoring case, and favouring what `name` abbreviates. Null if there are no valid names.
const std::string* nearest_name(std::string_view name, const std::vector<std::string>& valid);

/// For names that are free to be anything: as `unknown_name`, but only if `name` is a slip of the finger from a valid
/// one.
std::optional<std::string> likely_slip(std::string_view kind, std::string_view name,
                                       const std::vector<std::string>& valid);

/// The first key of the object at the JSON pointer `path` that is not a known one.
std::optional<Error> unknown_key(const Value& object, const std::string& path, const std::vector<std::string>& known);

}  // namespace gridwright
