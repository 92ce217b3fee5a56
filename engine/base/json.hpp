#pragma once

#include <string>
#include <string_view>

#include "engine/base/result.hpp"
#include "engine/base/value.hpp"

namespace gridwright {

inline constexpr int kMaxJsonDepth = 128;

/// Parses UTF-8 JSON, comments allowed. A repeated key is an error, since one of its values would be lost.
Result<Value> parse_json(std::string_view text);

/// One line, with a space after each comma and colon.
std::string to_json(const Value& value);

/// An object as a file that diffs well: one member a line, and one element a line in the members named in `opened`.
std::string to_json_file(const Value& object, std::initializer_list<std::string_view> opened);

/// The JSON pointer to a member or element of what `parent` points to.
std::string pointer_to(std::string_view parent, std::string_view key);
std::string pointer_to(std::string_view parent, std::size_t index);

/// A value as a message quotes it: its JSON, cut short if long.
std::string excerpt(const Value& value);

}  // namespace gridwright
