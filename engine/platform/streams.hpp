#pragma once

#include <cstdio>
#include <optional>
#include <string>

namespace gridwright {

bool is_terminal(std::FILE* stream);

/// Standard output or error, if the path leads to the file that it goes to.
std::FILE* own_stream_at(const std::string& path);
/// Whether the stream adds to the end of its file, as after a shell's >>.
bool is_appending(std::FILE* stream);

/// What arrives on standard input within the time, which may be "". Nothing at the end of input.
std::optional<std::string> read_standard_input(int wait_ms);

}  // namespace gridwright
