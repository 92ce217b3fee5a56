#include "engine/platform/files.hpp"

#include <fmt/core.h>

#include "engine/base/file_format.hpp"
#include "engine/base/json_comments.hpp"
#include "engine/base/text.hpp"
#include "engine/platform/filesystem.hpp"
#include "engine/platform/memory.hpp"

namespace gridwright {
namespace {

std::string plain_stem(std::string_view name) {
  constexpr std::size_t kLongest = 60;
  std::string stem;
  const std::string lower = lower_case(printable(name));
  for (const std::string_view character : characters(lower)) {
    if (stem.size() >= kLongest) break;
    const char lead = character.front();
    if (character.size() > 1 || lead == '_' || (lead >= 'a' && lead <= 'z') || (lead >= '0' && lead <= '9')) {
      stem += character;
    } else if (!stem.empty() && stem.back() != '-') {
      stem += '-';
    }
  }
  if (stem.ends_with('-')) stem.pop_back();
  return stem.empty() ? "level" : stem;
}

/// Windows has no file of such a name, whatever its extension, and a project may go there from any system.
bool is_device_name(const std::string& stem) {
  const bool is_port =
      stem.size() == 4 && (stem.starts_with("com") || stem.starts_with("lpt")) && stem[3] >= '0' && stem[3] <= '9';
  return is_port || stem == "aux" || stem == "con" || stem == "nul" || stem == "prn";
}

}  // namespace

Result<Value> read_json_file(const std::string& path) {
  const Result<std::string> bytes = read_file(path);
  if (!bytes) return bytes.error();
  Result<Value> document = read_within_memory([&] { return parse_json_file(*bytes); });
  if (!document) return document.error().in_file(path);
  return document;
}

std::string commented_text(const std::string& path) {
  if (std::error_code error; !fs::is_regular_file(path, error)) return "";
  const Result<std::string> bytes = read_file(path);
  if (!bytes || !has_comments(*bytes)) return "";
  Result<std::string> text = utf8_text(*bytes);
  return text ? *std::move(text) : "";
}

std::string file_named(const std::string& folder, std::string_view name) {
  const fs::path exact = fs::path(folder) / name;
  std::error_code error;
  if (fs::exists(exact, error)) return exact;
  std::string found;
  for (fs::directory_iterator entry(folder, error); !error && entry != fs::directory_iterator();
       entry.increment(error)) {
    if (lower_case(entry->path().filename().string()) == lower_case(name))
      found = std::max(found, entry->path().string());
  }
  return found.empty() ? exact.string() : found;
}

Result<Done> make_folder(const std::string& path) {
  std::error_code error;
  fs::create_directories(path, error);
  if (error) return Error{path, "", "cannot make the folder: " + error.message()};
  return Done{};
}

std::string numbered_stem(std::size_t index, std::size_t count, std::string_view name) {
  const std::size_t digits = std::max<std::size_t>(2, std::to_string(count).size());
  return fmt::format("{:0{}}-{}", index + 1, digits, plain_stem(name));
}

std::string safe_file_stem(std::string_view name) {
  const std::string stem = plain_stem(name);
  return is_device_name(stem) ? stem + "_" : stem;
}

}  // namespace gridwright
