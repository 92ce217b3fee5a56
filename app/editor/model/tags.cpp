#include "app/editor/model/tags.hpp"

#include <array>
#include <random>

namespace gridwright::editor {
namespace {

// With no vowels and a digit in second place, a tag spells no word and is not mistaken for one.
constexpr std::string_view kTagLetters = "bcdfghjkmnpqrstvwxz";
constexpr std::string_view kTagDigits = "23456789";
constexpr std::string_view kTagCharacters = "bcdfghjkmnpqrstvwxz23456789";
constexpr std::array kTagPattern{kTagLetters, kTagDigits, kTagCharacters, kTagCharacters};

Hash& run_hash() {
  static Hash hash;
  return hash;
}

}  // namespace

void randomise_tags() {
  std::random_device device;
  run_hash().add(device()).add(device());
}

Hash hash_of_this_run() { return run_hash(); }

std::string fresh_tag(Hash from, const IsTaken& is_taken) {
  for (std::size_t tries = 0;; ++tries) {
    std::string tag;
    for (const std::string_view characters : kTagPattern)
      tag += characters[from.add(tries).value() % characters.size()];
    // Only a level that has used up most tags gets this far.
    if (tries > 16) tag += std::to_string(from.value() % 1'000'000'000);
    if (!is_taken(tag)) return tag;
  }
}

std::string tagged(const std::string& name, Hash from, const IsTaken& is_taken) {
  const std::string stem = has_tag(name) ? name.substr(0, name.size() - kTagPattern.size()) : name + "_";
  return stem + fresh_tag(from.add(name), [&](const std::string& tag) { return is_taken(stem + tag); });
}

bool has_tag(const std::string& name) {
  if (name.size() <= kTagPattern.size()) return false;
  const std::size_t start = name.size() - kTagPattern.size();
  for (std::size_t i = 0; i < kTagPattern.size(); ++i) {
    if (kTagPattern.at(i).find(name[start + i]) == std::string_view::npos) return false;
  }
  return name[start - 1] == '_';
}

}  // namespace gridwright::editor
