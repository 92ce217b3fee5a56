#include "engine/base/file_format.hpp"

#include <fmt/core.h>

#include "engine/base/json.hpp"
#include "engine/base/text.hpp"

namespace gridwright {

Result<Done> check_format(const Value& document, std::string_view format, int newest_version) {
  if (document["format"].text() != format) {
    return Error{"", "/format", fmt::format(R"(not a {0} file: it needs "format": "{0}")", format)};
  }
  const std::int64_t version = document["version"].integer().value_or(0);
  if (version > newest_version) {
    return Error{
        "", "/version",
        fmt::format("version {} is from a newer Gridwright; this one reads up to version {}", version, newest_version)};
  }
  if (version < 1 && !document["version"].is_null()) {
    return Error{"", "/version", "must be a whole number from 1 up, not " + excerpt(document["version"])};
  }
  if (version < 1) return Error{"", "/version", fmt::format("it needs \"version\": {}", newest_version)};
  return Done{};
}

Result<Value> parse_json_file(std::string_view bytes) {
  const Result<std::string> text = utf8_text(bytes);
  return text ? parse_json(*text) : text.error();
}

}  // namespace gridwright
