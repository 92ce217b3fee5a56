#pragma once

#include <string_view>

#include "engine/base/result.hpp"
#include "engine/base/value.hpp"

namespace gridwright {

/// The key of a JSON file that holds the mark by which Gridwright knows its own output.
inline constexpr std::string_view kMarkKey = "gridwright_mark";

/// Checks the `format` and `version` keys that start each of Gridwright's own files.
Result<Done> check_format(const Value& document, std::string_view format, int newest_version);

/// Parses a JSON file's bytes, which `utf8_text` must accept. The caller adds the file's name to an error.
Result<Value> parse_json_file(std::string_view bytes);

}  // namespace gridwright
