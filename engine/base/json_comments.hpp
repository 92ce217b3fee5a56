#pragma once

#include <string>
#include <string_view>

namespace gridwright {

/// `json`, as `to_json_file` lays it out, with the comments of `commented` if that is JSON of the same `format`.
/// Each goes with the key or element that it stood by or, if that is gone, with its section or at the end.
std::string with_comments(std::string_view commented, std::string json);
/// The text of a file that has comments. Empty for any other.
std::string commented_text(const std::string& path);
/// `with_comments` from a file.
std::string with_comments_of(const std::string& path, std::string json);

}  // namespace gridwright
