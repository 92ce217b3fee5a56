#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <string_view>

#include "engine/base/result.hpp"
#include "engine/base/value.hpp"

// Finds the JSON of playtests and transcripts in text that has been through a chat or a mail program.
namespace gridwright::playtest {

/// As UTF-8, from that or from UTF-16 with a byte-order mark.
Result<std::string> decoded(std::string_view bytes);

bool has_record(std::string_view text);

/// Gives each record, or what is wrong with it, and the line on which it starts. Text with none is one error, at line
/// 0.
void for_each_record(std::string_view text, const std::function<void(const Result<Value>&, std::size_t line)>& take);

}  // namespace gridwright::playtest
