#include "engine/formats/map_legend.hpp"

#include <algorithm>
#include <set>

namespace gridwright {
namespace {

/// Characters to try for a stack, best first.
std::string candidates_for(const std::vector<std::string>& names) {
  const std::map<std::string_view, std::string_view> customary{
      {"floor", "."}, {"wall", "#"}, {"exit", "E"}, {"spike", "^"}, {"lava", "~"}};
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
  const std::size_t code = 0x20000 + number - kAscii.size();
  const auto part = [&](unsigned lead, unsigned shift) { return static_cast<char>(lead | ((code >> shift) & 0x3FU)); };
  return {part(0xF0, 18), part(0x80, 12), part(0x80, 6), part(0x80, 0)};
}

}  // namespace

MapLegend::MapLegend(const Level& level, const Resolver& resolver) {
  std::set<Names> known;
  for (const LegendEntry& entry : level.legend) known.insert(entry.prefabs);

  std::unordered_map<const void*, Names> covered;
  for (int y = 0; y < level.size().height; ++y) {
    for (int x = 0; x < level.size().width; ++x) {
      const Stack& stack = level.board.at({x, y});
      const auto [entry, is_new] = covered.try_emplace(stack.identity());
      if (!is_new) continue;
      Names names;
      bool terrain = true;
      for (std::size_t i = 0; i < stack.size() && stack[i].is_plain(); ++i) {
        const Piece* prefab = resolver.prefab(stack[i].prefab);
        terrain = terrain && prefab != nullptr && prefab->all_promise(&Promises::still);
        names.push_back(stack[i].prefab);
        if (terrain || known.contains(names)) entry->second = names;
      }
      characters_[entry->second];
    }
  }
  choose_characters(level);
  for (const auto& [identity, names] : covered) covers_[identity] = {characters_.at(names), names.size()};
}

void MapLegend::choose_characters(const Level& level) {
  std::set<std::string> used;
  for (const LegendEntry& entry : level.legend) {
    const auto wanted = characters_.find(entry.prefabs);
    if (wanted != characters_.end() && wanted->second.empty() && used.insert(entry.character).second) {
      wanted->second = entry.character;
    }
  }
  std::size_t spares = 0;
  for (auto& [names, character] : characters_) {
    for (const char candidate : candidates_for(names)) {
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
  return Value::object(std::move(members));
}

}  // namespace gridwright
