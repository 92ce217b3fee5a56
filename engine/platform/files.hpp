#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "engine/base/result.hpp"
#include "engine/base/value.hpp"

namespace gridwright {

Result<std::string> read_file(const std::string& path);

Result<Value> read_json_file(const std::string& path);

/// The text of a JSON file that has comments, for `with_comments`. Empty for any other.
std::string commented_text(const std::string& path);

/// Writes a temporary file beside `path`, flushes it to disk and renames it, so that the file is always whole, old or
/// new. A symbolic link is followed and permissions are kept.
Result<Done> write_file(const std::string& path, std::string_view bytes);

/// The path of a file in a folder. If there is none of that name, one that differs in case alone will do.
std::string file_named(const std::string& folder, std::string_view name);

/// Fails unless the file is there and this user may write to it.
Result<Done> check_writable(const std::string& path);

Result<Done> make_folder(const std::string& path);
/// Makes a folder with a new name in `parent`, for this user alone. Returns its path, or "" if it could not.
std::string make_unique_folder(const std::string& parent);

/// The same under every name that a file has.
using FileIdentity = std::pair<std::uint64_t, std::uint64_t>;
std::optional<FileIdentity> file_identity(const std::string& path);

/// Changes whenever the file or folder does. It is 0 for one that is not there.
std::int64_t file_stamp(const std::string& path);

/// A name from a level as part of a file name: no separators, no dots, never empty.
std::string safe_file_stem(std::string_view name);
/// "03-name" for index 2, with as many digits as `count` needs, so that the files sort in order.
std::string numbered_stem(std::size_t index, std::size_t count, std::string_view name);

}  // namespace gridwright
