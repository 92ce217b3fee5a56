#pragma once

#include <initializer_list>
#include <string>
#include <string_view>

#include "engine/interchange/mapping.hpp"

namespace gridwright::testing {

/// Cuts an input at each line "====" and writes the parts as these files, so that one input can be a map and the files
/// that it names. Those left over are empty. An image, tiles.png, lies beside them. Returns the path of the first.
std::string scratch_files(std::string_view input, std::initializer_list<const char*> names);

/// Reads a file as the editor and the commands do, and exercises its first few levels.
void exercise_file(const std::string& path, const Mapping& mapping = {});

}  // namespace gridwright::testing
