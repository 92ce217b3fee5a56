#pragma once

#include <string>

namespace gridwright {

/// `json`, as `to_json_file` lays it out, with the comments of the file at `path` if that is JSON of the same `format`.
/// Each goes with the key or element that it stood by or, if that is gone, with its section or at the end.
std::string with_comments_of(const std::string& path, std::string json);

}  // namespace gridwright
