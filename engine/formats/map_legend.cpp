#include "engine/formats/map_legend.hpp"

#include <set>

#include "engine/base/code_point.hpp"

namespace gridwright {
namespace {

/// Characters to try for a stack, best first.
std::string candidates_for(const std::vector<std::string>& names, const std::map<std::string, std::string>& customary) {
  if (names.empty()) return "_ ";
  const auto found = customary.find(names.back());
  std::string letters(found != customary.end() ? found->second : "");
  for (const char letter : names.back()) {
    if (letter >= 'a' && letter <= 'z') letters += {letter, static_cast<char>(letter - 'a' + 'A')};
  }
  return letters;
}

/// Spare characters without end: ASCII, then CJK ideographs and the planes beyond.
std::string spare_character(std::size_t number) {
  constexpr std::string_view kAscii = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789!$%&*+=?@";
  if (number < kAscii.size()) return {kAscii[number]};
  return utf8_of(0x20000 + number - kAscii.size());
}

}  // namespace

MapLegend::MapLegend(const Level& level, const Resolver& resolver) {
  constexpr std::size_t kMostListed = 100'000;
  if (cover_stacks(level, resolver, false) > kMostListed) cover_stacks(level, resolver, true);
  choose_characters(level, resolver.catalog());
}

std::size_t MapLegend::cover_stacks(const Level& level, const Resolver& resolver, bool takes_all_plain) {
  covers_.clear();
  characters_.clear();
  std::set<Names> known;
  std::set<std::size_t> known_sizes;
  for (const LegendEntry& entry : level.legend) {
    known.insert(entry.prefabs);
    known_sizes.insert(entry.prefabs.size());
  }
  const auto covered = [&](const Stack& stack) {
    Names names;
    std::size_t count = 0;
    bool terrain = true;
    for (std::size_t i = 0; i < stack.size() && stack[i].is_plain(); ++i) {
      const Piece* prefab = resolver.prefab(stack[i].prefab);
      terrain = terrain && prefab != nullptr && prefab->all_promise(&Promises::still);
      names.push_back(stack[i].prefab);
      if (takes_all_plain || terrain || (known_sizes.contains(i + 1) && known.contains(names))) count = i + 1;
    }
    names.resize(count);
    return names;
  };
  std::size_t listed = 0;
  for (unsigned i = 0; i < level.size().area(); ++i) {
    const Stack& stack = level.board.at(level.size().cell(i));
    const auto [entry, is_new] = covers_.try_emplace(stack.identity());
    if (is_new) entry->second = characters_.try_emplace(covered(stack)).first;
    listed += stack.size() - entry->second->first.size();
  }
  return listed;
}

void MapLegend::choose_characters(const Level& level, const Catalog& catalog) {
  std::set<std::string> used;
  for (const LegendEntry& entry : level.legend) {
    if (!used.insert(entry.character).second) continue;
    std::string& character = characters_[entry.prefabs];
    if (!character.empty()) spares_.push_back(entry);
    if (character.empty()) character = entry.character;
  }
  std::size_t spares = 0;
  for (auto& [names, character] : characters_) {
    for (const char candidate : candidates_for(names, catalog.map_characters)) {
      if (character.empty() && used.insert({candidate}).second) character = {candidate};
    }
    while (character.empty()) {
      if (const auto [spare, is_free] = used.insert(spare_character(spares++)); is_free) character = *spare;
    }
  }
}

bool MapLegend::is_needed() const { return !characters_.empty() && !characters_.rbegin()->first.empty(); }

Value MapLegend::to_value() const {
  Value::Members members;
  for (const auto& [names, character] : characters_)
    members.push_back({character, Value::list({names.begin(), names.end()})});
  for (const auto& [character, names] : spares_)
    members.push_back({character, Value::list({names.begin(), names.end()})});
  return Value::object(std::move(members));
}

}  // namespace gridwright
