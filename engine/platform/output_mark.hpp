#pragma once

#include <string>
#include <string_view>

/// The mark by which Gridwright knows a file that it wrote. It holds a checksum of the rest, so a file that someone has
/// edited since is theirs, even if their tool kept the mark.
namespace gridwright {

/// Eight hex digits. Carriage returns do not count, since version control may add them.
std::string checksum_of(std::string_view bytes);

/// Adds a text chunk to a PNG, a comment to a GIF or to XML, or a key to JSON that `to_json_file` laid out.
/// `kind` is a word such as "picture".
std::string with_output_mark(std::string bytes, std::string_view kind);
bool has_output_mark(std::string bytes, std::string_view kind);

}  // namespace gridwright
