#pragma once

#include <string>
#include <string_view>

#include "engine/base/value.hpp"

namespace gridwright {

/// What tells an element of the list `section` from the others, and stays the same when the element is edited.
using ElementKey = std::string (*)(std::string_view section, std::size_t index, const Value& element);

bool has_comments(std::string_view json);

/// `json`, as `to_json_file` lays it out, with the comments of `commented` if that is JSON of the same `format`.
/// Each goes with the key or element that it stood by or, if that is gone, with its section or at the end.
/// Without `key_of`, an element that has changed counts as gone.
std::string with_comments(std::string_view commented, std::string json, ElementKey key_of = nullptr);

}  // namespace gridwright
