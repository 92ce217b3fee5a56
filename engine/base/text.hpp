#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "engine/base/result.hpp"

namespace gridwright {

/// A text file's bytes, without a byte-order mark and with "\n" line ends. Anything but UTF-8 is an error that gives
/// the line and says how to save the file again. The caller adds the file's name.
Result<std::string> utf8_text(std::string_view bytes);
/// As `utf8_text`, but bad bytes become U+FFFD. For text whose ASCII is what matters.
std::string lossy_utf8_text(std::string_view bytes);

/// With U+FFFD in place of whatever is not UTF-8. For text that need not be, such as a file's name.
std::string replace_invalid_utf8(std::string_view text);

/// Each character of UTF-8 text, as its bytes.
std::vector<std::string_view> characters(std::string_view text);

std::vector<std::string_view> split(std::string_view text, char separator);
std::string join(const std::vector<std::string>& parts, std::string_view separator);
std::string_view trim(std::string_view text);
std::string lower_case(std::string_view text);
bool contains_ignoring_case(std::string_view text, std::string_view part);

/// Replaces control characters and bad bytes, so that text from a file cannot drive a terminal.
std::string printable(std::string_view text);

/// "1 action", "2 actions".
std::string counted(long long count, std::string_view noun);

/// `unknown KIND "NAME"`, followed by the nearest of the valid names.
std::string unknown_name(std::string_view kind, std::string_view name, const std::vector<std::string>& valid);

}  // namespace gridwright
