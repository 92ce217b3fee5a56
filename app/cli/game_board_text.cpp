#include "app/cli/game_board_text.hpp"

#include <algorithm>

#include "engine/base/text.hpp"
#include "engine/language/game_line.hpp"
#include "engine/language/game_text.hpp"
#include "engine/play/players.hpp"

namespace gridwright::cli {
namespace {

/// The letter case in which the file defines each name.
std::map<std::string, std::string> spellings_in(const language::Program& program) {
  const language::GameText& game = *program.script.game;
  std::map<std::string, std::string> spellings;
  const auto note = [&](const std::string& name) { spellings.emplace(language::folded(name), name); };
  for (const language::GameObject& object : game.objects) {
    note(object.name.text);
    for (const language::Name& alias : object.aliases) note(alias.text);
  }
  for (int line = game.heading(language::Section::legend); line < std::ssize(program.lines); ++line) {
    const std::string_view text = program.lines[static_cast<std::size_t>(line)];
    note(std::string(trim(text.substr(0, text.find('=')))));
  }
  return spellings;
}

}  // namespace

GameBoardPrinter::GameBoardPrinter(const language::Program& program) : background_(program.script.game->background) {
  const language::GameText& game = *program.script.game;
  for (const language::GameObject& object : game.objects) layers_[language::folded(object.name.text)] = object.layer;
  std::map<std::string, std::string> spellings = spellings_in(program);
  for (const language::Glyph& glyph : game.glyphs) {
    taken_.insert(glyph.character);
    if (printable(glyph.character) != glyph.character) continue;
    const Objects objects(glyph.objects.begin(), glyph.objects.end());
    spelt_.insert(objects.begin(), objects.end());
    characters_.emplace(objects, spellings.try_emplace(glyph.character, glyph.character).first->second);
  }
}

bool GameBoardPrinter::is_background(const std::string& object) const {
  return layers_.contains(background_) && layers_.at(object) == layers_.at(background_);
}

GameBoardPrinter::Objects GameBoardPrinter::shown_at(const State& state, Cell cell,
                                                     const std::vector<Entity>& players) const {
  Objects all;
  Objects shown;
  for (const Entity entity : state.entities_at(cell)) {
    const std::string& object = state.origin(entity).prefab.text();
    if (!layers_.contains(object)) continue;
    all.insert(object);
    if (spelt_.contains(object) || std::ranges::count(players, entity) > 0) shown.insert(object);
  }
  const auto is_behind = [this](const std::string& object) { return is_background(object); };
  if (!all.empty() && std::ranges::all_of(shown, is_behind))
    shown.insert(std::ranges::max(all, {}, [this](const std::string& object) { return layers_.at(object); }));
  if (characters_.contains(shown) || std::ranges::all_of(shown, is_behind)) return shown;
  // A character may leave the background to be filled in, or name the usual one.
  std::erase_if(shown, is_behind);
  Objects on_usual = shown;
  on_usual.insert(background_);
  return !characters_.contains(shown) && characters_.contains(on_usual) ? on_usual : shown;
}

std::string GameBoardPrinter::spare_letter(const Objects& objects) {
  if (const auto known = spares_.find(objects); known != spares_.end()) return known->second;
  constexpr std::string_view kSpare = "abcdefghijklmnopqrstuvwxyz0123456789@$%&*+!~:;";
  const std::string top = std::ranges::max(objects, {}, [this](const std::string& each) { return layers_.at(each); });
  for (const char letter : top + std::string(kSpare)) {
    if (kSpare.find(letter) != std::string_view::npos && taken_.insert({letter}).second)
      return spares_[objects] = std::string(1, letter);
  }
  return "?";
}

std::string GameBoardPrinter::text(const State& state) {
  const Size size = state.world().size();
  const std::vector<Entity> players = players_of(state);
  std::vector<std::string> rows(static_cast<std::size_t>(size.height));
  std::set<std::string> key;
  for (unsigned number = 0; number < size.area(); ++number) {
    const Cell cell = size.cell(number);
    const Objects objects = shown_at(state, cell, players);
    std::string& row = rows[static_cast<std::size_t>(cell.y)];
    if (const auto own = characters_.find(objects); own != characters_.end()) {
      row += own->second;
    } else if (objects.empty()) {
      row += ' ';
    } else {
      const std::string letter = spare_letter(objects);
      row += letter;
      key.insert(letter + " " + printable(join({objects.begin(), objects.end()}, " and ")));
    }
  }
  return '|' + join(rows, "|\n|") + '|' + (key.empty() ? "" : "\nkey: " + join({key.begin(), key.end()}, ", "));
}

}  // namespace gridwright::cli
