#include "app/cli/board_text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <tuple>

#include "engine/base/text.hpp"
#include "engine/language/program.hpp"
#include "engine/level/from_state.hpp"
#include "engine/level/looks.hpp"
#include "engine/level/traits.hpp"
#include "engine/play/players.hpp"
#include "engine/rules/bodies.hpp"
#include "engine/rules/damage.hpp"
#include "engine/rules/holding.hpp"

namespace gridwright::cli {
namespace {

/// The traits that draw on the whole board, by their components' names.
using Drawers = std::map<std::string_view, const Traits*>;

constexpr Glyph kNoGlyph{' ', std::numeric_limits<int>::max()};

Glyph glyph_of(const World& world, Entity entity, Drawers& drawers) {
  Glyph best = kNoGlyph;
  for (const Schema* schema : world.components_of(entity)) {
    const Traits* traits = schema->traits;
    if (traits == nullptr) continue;
    if (traits->draw_text != nullptr) drawers[schema->name] = traits;
    const Glyph glyph = traits->glyph_of != nullptr ? traits->glyph_of(world, entity) : traits->glyph;
    if (glyph.symbol != 0 && glyph.rank < best.rank) best = glyph;
  }
  return best;
}

/// What a cell shows: a built-in symbol, or else one of the level's own kinds.
struct Shown {
  Glyph glyph = kNoGlyph;
  std::string kind{};
  std::pair<int, int> depth{};  ///< Among those of one rank, the lowest is shown.
  bool is_exit = false;
};

Shown own_piece(const State& state, Entity entity, Glyph glyph, bool is_player) {
  constexpr int kPlayerRank = 15;
  constexpr int kItemRank = 305;
  constexpr int kTerrainRank = 500;
  const language::Program& program = *state.setup().program;
  const Symbol kind = state.origin(entity).prefab;
  const auto* found = state.world().try_get<Appearance>(entity);
  const Appearance looks = found != nullptr ? *found : Appearance{};
  glyph.rank = std::min(glyph.rank, is_player ? kPlayerRank : looks.background ? kTerrainRank : kItemRank);
  const int number = program.kind_named(kind);
  return {glyph,
          kind.text(),
          {number < 0 ? 1 : -program.layer_of(program.class_of_kind(number)), looks.priority},
          state.world().has<Exit>(entity)};
}

std::vector<Shown> shown_by_cell(const State& state, const std::set<std::string>& built_in, Drawers& drawers) {
  const World& world = state.world();
  const std::vector<Entity> players = players_of(state);
  std::vector<Shown> cells(world.size().area());
  for (unsigned number = 0; number < cells.size(); ++number) {
    Shown& best = cells[number];
    each_covering(world, world.size().cell(number), [&](Entity entity) {
      Shown shown{glyph_of(world, entity, drawers)};
      const Symbol kind = state.setup().program ? state.origin(entity).prefab : Symbol();
      // A game's object may have a built-in piece's name and nothing else of it.
      const bool is_namesake =
          !kind.empty() && state.setup().program->settings().as_puzzlescript && shown.glyph.rank == kNoGlyph.rank;
      if (is_namesake || (!kind.empty() && !built_in.contains(kind.text())))
        shown = own_piece(state, entity, shown.glyph, std::ranges::count(players, entity) > 0);
      if (std::tie(shown.glyph.rank, shown.depth) < std::tie(best.glyph.rank, best.depth)) best = std::move(shown);
    });
  }
  return cells;
}

char capital(char letter) { return letter >= 'a' && letter <= 'z' ? static_cast<char>(letter - 'a' + 'A') : letter; }

}  // namespace

BoardPrinter::BoardPrinter(const Catalog& catalog) {
  for (const Prefab& prefab : catalog.prefabs) built_in_.insert(prefab.name);
}

char BoardPrinter::letter_for(const std::string& kind, const std::string& taken) {
  if (const auto known = letters_.find(kind); known != letters_.end()) return known->second;
  constexpr std::string_view kLetters = "abcdefghijklmnopqrstuvwxyz0123456789";
  for (const char letter : lower_case(kind) + std::string(kLetters)) {
    const auto has_it = [&](const auto& entry) { return entry.second == letter; };
    if (kLetters.find(letter) != std::string_view::npos && taken.find(letter) == std::string::npos &&
        std::ranges::none_of(letters_, has_it))
      return letters_[kind] = letter;
  }
  return '?';
}

std::string BoardPrinter::text(const State& state) {
  if (const auto& program = state.setup().program; program && program->script.game)
    return (game_ ? *game_ : game_.emplace(*program)).text(state);
  const World& world = state.world();
  Drawers drawers;
  const std::vector<Shown> cells = shown_by_cell(state, built_in_, drawers);
  std::string taken;
  for (const Shown& shown : cells) {
    if (shown.kind.empty() && taken.find(shown.glyph.symbol) == std::string::npos) taken += shown.glyph.symbol;
  }
  taken = lower_case(taken);
  std::erase_if(letters_, [&](const auto& entry) { return taken.find(entry.second) != std::string::npos; });

  std::vector<std::string> rows(static_cast<std::size_t>(world.size().height));
  std::set<std::string> key;
  for (unsigned number = 0; number < cells.size(); ++number) {
    const Cell cell = world.size().cell(number);
    const Shown& shown = cells[number];
    const bool is_on_exit = world.any_at<Exit>(cell);
    char symbol = is_on_exit && shown.glyph.on_exit != 0 ? shown.glyph.on_exit : shown.glyph.symbol;
    if (!shown.kind.empty()) {
      const char letter = letter_for(shown.kind, taken);
      // A kind of exit is not on one.
      symbol = is_on_exit && !shown.is_exit ? capital(letter) : letter;
      key.insert(fmt::format("{} {}{}", symbol, printable(shown.kind), symbol == letter ? "" : " on exit"));
    }
    rows[static_cast<std::size_t>(cell.y)] += symbol;
  }
  for (const auto& [name, traits] : drawers) traits->draw_text(state, rows);
  return '|' + join(rows, "|\n|") + '|' + (key.empty() ? "" : "\nkey: " + join({key.begin(), key.end()}, ", "));
}

std::string status_text(const State& state, const LevelUses& uses) {
  std::string text =
      fmt::format("turn {}{}, {}", state.turn(), uses.score ? fmt::format(", score {}", state.score()) : "",
                  status_name(state.status()));
  if (const Health* health = shown_health(state, uses))
    text += fmt::format(", health {}/{}", health->health, health->max_health);
  for (const Readout::Figure& figure : read_out(state).figures)
    text += fmt::format(", {} {}", figure.name, figure.amount);
  for (const Pocket pocket : {Pocket::inventory, Pocket::status}) {
    std::vector<std::string> labels;
    for (const Entity held : holdings(state.world(), state.agent(), pocket))
      labels.push_back(entity_label(state, held));
    if (!labels.empty())
      text += fmt::format("; {}: {}", pocket == Pocket::inventory ? "items" : "effects", join(labels, ", "));
  }
  return printable(text);
}

}  // namespace gridwright::cli
