#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "engine/base/result.hpp"
#include "engine/playtest/attempt.hpp"

namespace gridwright::playtest {

inline constexpr std::string_view kFormat = "gridwright-playtest";
inline constexpr int kVersion = 1;
inline constexpr std::string_view kExtension = ".playtest.json";

inline constexpr std::size_t kLargestFileBytes = std::size_t{32} << 20U;
/// In one file, as is the next. Each tick counts.
inline constexpr std::size_t kMostInputs = 2'000'000;
inline constexpr std::size_t kMostAttempts = 50'000;

/// What could be read, and what could not. One of the two has something.
struct Reading {
  std::vector<Attempt> attempts{};
  std::vector<Error> problems{};
};

/// Every playtest and transcript in a file or in pasted text, whatever words are around them. `file` is for messages.
Reading parse_playtests(std::string_view bytes, const std::string& file);
/// The same from a file, or from those files in a folder and below it that hold any.
Reading load_playtests(const std::string& path);
/// Whether the text says that it holds a playtest or a transcript, sound or not.
bool mentions_playtest(std::string_view bytes);

}  // namespace gridwright::playtest
