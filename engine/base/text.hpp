#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace gridwright {

/// Turns a text file's bytes into UTF-8 with "\n" line ends. Takes UTF-8, UTF-16 and, failing those, Latin-1.
std::string decode_text(std::string_view bytes);

/// Each character of UTF-8 text, as its bytes.
std::vector<std::string_view> characters(std::string_view text);

std::vector<std::string_view> split(std::string_view text, char separator);
std::string join(const std::vector<std::string>& parts, std::string_view separator);
std::string_view trim(std::string_view text);
std::string lower_case(std::string_view text);
bool contains_ignoring_case(std::string_view text, std::string_view part);

/// Replaces control characters, so that text from a file cannot drive a terminal.
std::string printable(std::string_view text);

/// "1 action", "2 actions".
std::string counted(long long count, std::string_view noun);

/// `unknown KIND "NAME"`, followed by the nearest of the valid names.
std::string unknown_name(std::string_view kind, std::string_view name, const std::vector<std::string>& valid);

}  // namespace gridwright
