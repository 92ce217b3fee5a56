#include "engine/interchange/puzzlescript/map_characters.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <unordered_map>

#include "engine/base/code_point.hpp"
#include "engine/base/text.hpp"
#include "engine/language/game_line.hpp"

namespace gridwright::puzzlescript {
namespace {

/// All of ASCII but brackets, "=", and the words of rules: | < > ^ v.
constexpr std::string_view kAsciiGlyphs = "abcdefghijklmnopqrstuwxyz0123456789@#$%&*!?~+-_:;,./{}'`\"\\";

/// Small Latin, Greek and Cyrillic letters, without those that have no plain capital, and then ideographs.
constexpr std::array<std::pair<unsigned, unsigned>, 6> kLetterRanges{
    {{0xE0, 0xF6}, {0xF8, 0xFE}, {0x3B1, 0x3C1}, {0x3C4, 0x3C9}, {0x430, 0x44F}, {0x4E00, 0x9FA5}}};

/// Empty past the last.
std::string spare_glyph(std::size_t number) {
  if (number < kAsciiGlyphs.size()) return {kAsciiGlyphs[number]};
  number -= kAsciiGlyphs.size();
  for (const auto& [first, last] : kLetterRanges) {
    if (first + number <= last) return utf8_of(first + number);
    number -= last - first + 1;
  }
  return "";
}

bool is_small_letter(std::string_view character) { return character >= "a" && character <= "z"; }

Error fault_in_cell(Cell cell, const std::string& cause) {
  return {"", fmt::format("cell ({}, {})", cell.x, cell.y), cause, Error::Kind::invalid};
}

}  // namespace

Result<GameObjects> GameObjects::of(std::span<const std::string> lines) {
  language::Diagnostics diagnostics(lines);
  GameObjects objects;
  objects.script_ = language::parse(lines, {}, diagnostics);
  if (objects.script_.game == nullptr)
    return Error{"", "", "its rules do not have PuzzleScript's headings", Error::Kind::invalid};
  const language::GameText& text = objects.text();
  for (std::size_t i = 0; i < text.objects.size(); ++i)
    objects.numbers_.emplace(language::folded(text.objects[i].name.text), static_cast<int>(i));
  objects.background_ = objects.find(text.background);
  if (objects.background_ < 0) return Error{"", "", "the game has no background", Error::Kind::invalid};
  return objects;
}

int GameObjects::find(const std::string& prefab) const {
  const auto found = numbers_.find(prefab);
  return found != numbers_.end() ? found->second : -1;
}

int GameObjects::background_in(const Objects& objects) const {
  const auto found =
      std::ranges::find(objects, (*this)[background_].layer, [&](int object) { return (*this)[object].layer; });
  return found != objects.end() ? *found : -1;
}

Objects GameObjects::filled(Objects objects, int background) const {
  if (background_in(objects) < 0) objects.push_back(background);
  std::ranges::sort(objects, {}, [&](int object) { return (*this)[object].layer; });
  return objects;
}

bool GameObjects::has_several_backgrounds() const {
  return std::ranges::count(text().objects, (*this)[background_].layer, &language::GameObject::layer) > 1;
}

Result<Objects> GameObjects::objects_of(const Stack& stack) const {
  const auto refusal = [](std::string cause) { return Error{"", "", std::move(cause)}; };
  Objects objects;
  for (const EntitySpec& spec : stack) {
    const int object = find(spec.prefab);
    if (spec.prefab.empty()) return refusal("a piece with no prefab is none of the game's objects");
    if (object < 0) return refusal(fmt::format("{} is none of the game's objects", spec.prefab));
    if (!spec.is_plain())
      return refusal(fmt::format("this {} has fields or an id, and PuzzleScript's objects have none", spec.prefab));
    const auto rival = std::ranges::find(objects, (*this)[object].layer, [&](int each) { return (*this)[each].layer; });
    if (rival != objects.end()) {
      return refusal(fmt::format("{} and {} are on one layer, so they cannot share a cell", (*this)[*rival].name.text,
                                 (*this)[object].name.text));
    }
    objects.push_back(object);
  }
  return objects;
}

Result<CellGrid> GameObjects::grid_of(const Board& board) const {
  CellGrid grid{board.size()};
  if (grid.size.area() == 0) return Error{"", "", "a map needs at least one cell", Error::Kind::invalid};
  int background = -1;
  for (int x = 0; x < grid.size.width && background < 0; ++x) {
    for (int y = 0; y < grid.size.height && background < 0; ++y) {
      if (const Result<Objects> objects = objects_of(board.at({x, y}))) background = background_in(*objects);
    }
  }
  std::unordered_map<const void*, std::size_t> by_stack;
  std::map<Objects, std::size_t> by_content;
  for (unsigned i = 0; i < grid.size.area(); ++i) {
    const Stack& stack = board.at(grid.size.cell(i));
    const auto [known, is_new] = by_stack.try_emplace(stack.identity());
    if (is_new) {
      Result<Objects> objects = objects_of(stack);
      if (!objects) return fault_in_cell(grid.size.cell(i), objects.error().message);
      const auto [content, is_first] = by_content.try_emplace(
          filled(*std::move(objects), background >= 0 ? background : background_), grid.contents.size());
      if (is_first) grid.contents.push_back(content->first);
      known->second = content->second;
    }
    grid.cells.push_back(known->second);
  }
  return grid;
}

bool is_usable_character(std::string_view character) {
  return character.size() == 1 && kAsciiGlyphs.find(lower_case(character)) != std::string_view::npos;
}

MapCharacters::MapCharacters(const GameObjects& objects, const SourceText& source)
    : objects_(&objects), taken_(objects.text().names.begin(), objects.text().names.end()) {
  count_uses(source);
  std::map<std::string, std::string> spelt;
  for (const language::Definition& definition : objects.script().definitions)
    spelt.emplace(language::folded(definition.name.text), definition.name.text);
  for (const auto& [spelling, count] : uses_) {
    std::string& best = spelt[language::folded(spelling)];
    if (count > uses_of(best)) best = spelling;
  }
  for (const language::Glyph& glyph : objects.text().glyphs) {
    Objects& meant = meanings_[glyph.character];
    for (const std::string& prefab : glyph.objects) meant.push_back(objects.find(prefab));
    std::erase(meant, -1);
    // It might close a comment.
    if (glyph.character != ")")
      spellings_[meant].push_back(spelt.emplace(glyph.character, glyph.character).first->second);
  }
  // A word that is an error today must not come to mean something.
  for (const std::vector<language::Token>& tokens : objects.script().tokens) {
    for (const language::Token& token : tokens) {
      if (token.kind == language::Token::Kind::word) taken_.insert(language::folded(token.text));
    }
  }
}

void MapCharacters::count_uses(const SourceText& source) {
  for (const MapLines& map : source.maps) {
    for (const SourceLine& row : map.rows) {
      for (const std::string_view character : characters(row.content())) {
        const auto known = uses_.find(character);
        ++(known != uses_.end() ? known->second : uses_[std::string(character)]);
      }
    }
  }
  int capitals = 0;
  for (const auto& [spelling, count] : uses_) {
    taken_.insert(language::folded(spelling));
    if (is_small_letter(lower_case(spelling))) capitals += is_small_letter(spelling) ? -1 : 1;
  }
  likes_capitals_ = capitals >= 0;
}

std::size_t MapCharacters::uses_of(const std::string& spelling) const {
  const auto found = uses_.find(spelling);
  return found != uses_.end() ? found->second : 0;
}

const Objects& MapCharacters::meaning(std::string_view character) const {
  static const Objects nothing;
  auto found = meanings_.find(character);
  if (found == meanings_.end()) found = meanings_.find(language::folded(character));
  return found != meanings_.end() ? found->second : nothing;
}

std::optional<std::string> MapCharacters::find(const Objects& objects, std::string_view shunned) const {
  const auto found = spellings_.find(objects);
  if (found == spellings_.end()) return std::nullopt;
  std::optional<std::string> best;
  for (const std::string& spelling : found->second) {
    if (lower_case(spelling) != lower_case(shunned) && (!best || uses_of(spelling) > uses_of(*best))) best = spelling;
  }
  return best;
}

std::string MapCharacters::free_character(const Objects& objects) {
  const std::string name = lower_case((*objects_)[objects.back()].name.text);
  for (const std::string_view letter : characters(name)) {
    if (is_small_letter(letter) && is_usable_character(letter) && !taken_.contains(std::string(letter)))
      return std::string(letter);
  }
  while (taken_.contains(spare_glyph(spares_tried_)) && !spare_glyph(spares_tried_).empty()) ++spares_tried_;
  return spare_glyph(spares_tried_);
}

std::optional<std::string> MapCharacters::add(const Objects& objects, const std::string& wish) {
  const bool has_wish = is_usable_character(wish) && !taken_.contains(lower_case(wish));
  std::string spelling = has_wish ? wish : free_character(objects);
  if (spelling.empty()) return std::nullopt;
  taken_.insert(lower_case(spelling));
  meanings_[lower_case(spelling)] = objects;
  if (!has_wish && likes_capitals_ && is_small_letter(spelling))
    spelling[0] = static_cast<char>(spelling[0] - 'a' + 'A');
  spellings_[objects].push_back(spelling);
  std::vector<std::string> names;
  for (const int object : objects) names.push_back((*objects_)[object].name.text);
  new_lines_.push_back(fmt::format("{} = {}", spelling, join(names, " and ")));
  return spelling;
}

}  // namespace gridwright::puzzlescript
