#include "app/editor/platform/key_layout.hpp"

#include <algorithm>
#include <set>
#include <string_view>

namespace gridwright::editor {
namespace {

constexpr std::string_view kLetterKeys = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";
constexpr std::string_view kDigitKeys = "0123456789";
constexpr std::string_view kSignKeys = "-=[]\\;'`,./+";
constexpr std::string_view kMovingKeys = "WASD";
/// A few Latin layouts lack Q, W, X or Y, and a few others have a Latin letter or two.
constexpr int kFewestLatinLetters = 16;

bool is_among(const std::string& key, std::string_view keys) {
  return key.size() == 1 && keys.find(key.front()) != std::string_view::npos;
}

}  // namespace

KeyLayout::KeyLayout(std::map<std::string, std::string> printed) : printed_(std::move(printed)) {
  if (std::ranges::count_if(printed_, [](const auto& key) { return is_among(key.second, kLetterKeys); }) <
      kFewestLatinLetters) {
    for (auto& [place, label] : printed_) label = place;
  }
  std::set<std::string> typed;
  for (const auto& [place, label] : printed_) {
    if (!is_among(place, kDigitKeys)) typed.insert(label);
  }
  for (const auto& [place, label] : printed_) {
    const bool keeps_label = is_among(label, kLetterKeys) || is_among(label, kSignKeys) || typed.contains(place);
    names_[place] = keeps_label && !is_among(place, kDigitKeys) ? label : place;
  }

  for (const char letter : kMovingKeys) {
    const std::string place(1, letter);
    if (names_.contains(place)) renamed_in_play_[names_[place]] = place;
  }
  for (const char letter : kMovingKeys) {
    const std::string freed(1, letter);
    std::string name = freed;
    for (std::size_t i = 0; i < kMovingKeys.size() && is_among(name, kMovingKeys); ++i)
      name = name_at(name).value_or(name);
    renamed_in_play_.try_emplace(freed, name);
  }
}

std::optional<std::string> KeyLayout::name_at(const std::string& place) const {
  const auto found = names_.find(place);
  return found != names_.end() ? std::optional(found->second) : std::nullopt;
}

std::string KeyLayout::in_play(const std::string& chord) const {
  const auto found = renamed_in_play_.find(chord);
  return found != renamed_in_play_.end() ? found->second : chord;
}

std::optional<std::string> KeyLayout::label(const std::string& chord, bool is_in_play) const {
  const std::size_t key_start = chord.size() < 2 ? 0 : chord.rfind('+', chord.size() - 2) + 1;
  const std::string held = chord.substr(0, key_start);
  for (const auto& [place, name] : names_) {
    if ((is_in_play ? in_play(held + name) : held + name) == chord)
      return held + (is_among(place, kDigitKeys) ? place : printed_.at(place));
  }
  // The keypad has a plus and a minus on any layout.
  const std::string key = chord.substr(key_start);
  const bool is_missing =
      !names_.empty() && key != "+" && key != "-" && (is_among(key, kLetterKeys) || is_among(key, kSignKeys));
  return is_missing ? std::nullopt : std::optional(chord);
}

}  // namespace gridwright::editor
