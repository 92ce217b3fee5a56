#include "app/editor/model/game_maps.hpp"

#include <algorithm>
#include <set>

#include "app/editor/model/game_file.hpp"
#include "engine/base/text.hpp"
#include "engine/language/game_line.hpp"
#include "engine/language/game_text.hpp"
#include "engine/language/program.hpp"

namespace gridwright::editor {
namespace {

/// One that the text has lost may stay where it is, and be erased.
Refusal settle_cell(const CollisionLayers& layers, const Level& before, Board& board, Cell cell) {
  std::vector<EntitySpec> specs;
  for (const EntitySpec& spec : board.at(cell)) {
    if (!spec.is_plain()) return not_in_a_game("fields, ids or links");
    const bool is_object = before.find_prefab(spec.prefab) != nullptr;
    if (!is_object && spec.prefab == "floor") continue;
    if (!is_object && std::ranges::count(before.board.at(cell), spec.prefab, &EntitySpec::prefab) == 0)
      return not_in_a_game("piece \"" + printable(spec.prefab) + "\", as that is not among its OBJECTS");
    specs.push_back(spec);
  }
  if (Stack settled = layers.settled(Stack(std::move(specs))); settled != board.at(cell))
    board.set(cell, std::move(settled));
  return {};
}

Refusal settle_board(const CollisionLayers& layers, const Level& before, Board& board) {
  std::vector<Cell> cells;
  if (board.size() == before.size()) {
    board.each_difference(before.board, [&](Cell cell) { cells.push_back(cell); });
  } else {
    for (int y = 0; y < board.size().height; ++y) {
      for (int x = 0; x < board.size().width; ++x) cells.push_back({x, y});
    }
  }
  for (const Cell cell : cells) {
    if (Refusal refusal = settle_cell(layers, before, board, cell)) return refusal;
  }
  return {};
}

/// Empty if only the board and the message differ.
std::string unheld_change(const Level& before, Level edited) {
  if (edited.name != before.name) return "names for its levels";
  if (edited.minimum || edited.solution || edited.stars) return "place for stored minimums, solutions or stars";
  if (edited.decoration != before.decoration) return "decoration";
  if (edited.art != before.art) return "art but the sprites in its text";
  if (edited.prefabs != before.prefabs || edited.components != before.components)
    return "pieces but the objects in its text";
  edited.board = before.board;
  edited.message = before.message;
  edited.legend = before.legend;
  edited.rules = before.rules;
  edited.membership = before.membership;
  return edited == before ? "" : "settings for one level";
}

Rewrite renaming_objects(const std::vector<std::string>& from, const std::vector<std::string>& to) {
  std::map<std::string, std::string> names;
  for (std::size_t i = 0; i < from.size(); ++i) names[from[i]] = to[i];
  return [names](Level& level, const std::string& /*file*/) {
    const Board before = level.board;
    std::map<const void*, Stack> renamed;
    before.each_stack([&](Cell cell, const Stack& stack) {
      if (std::ranges::none_of(stack, [&](const EntitySpec& spec) { return names.contains(spec.prefab); })) return;
      std::vector<EntitySpec> specs = stack.specs();
      for (EntitySpec& spec : specs) {
        if (const auto name = names.find(spec.prefab); name != names.end()) spec.prefab = name->second;
      }
      level.board.set(cell, renamed.try_emplace(stack.identity(), std::move(specs)).first->second);
    });
    return Refusal();
  };
}

/// In a game's `Project::unread`, which is never written but goes back with Undo: the lines whose names the maps have,
/// while the project's own have new errors.
constexpr std::string_view kCleanLinesKey = "clean_lines";

/// What a text says of its objects.
struct ObjectRoster {
  explicit ObjectRoster(const std::vector<std::string>& lines) {
    language::Diagnostics diagnostics(lines);
    text = language::parse_game(lines, diagnostics).game;
    is_readable = text != nullptr && diagnostics.errors() == 0 && diagnostics.slips() <= language::kMostSlips;
    if (text == nullptr) return;
    for (const language::GameObject& object : text->objects) names.push_back(language::folded(object.name.text));
    for (const language::Glyph& glyph : text->glyphs) {
      for (const std::string& name : glyph.objects) characters[name].insert(glyph.character);
    }
    const int rules = text->heading(language::Section::rules);
    for (const language::Diagnostic& found : std::move(diagnostics).take())
      slips += found.is_slip && (rules == 0 || found.span.line < rules) ? 1 : 0;
  }

  /// The numbers of its objects whose names the other lacks.
  std::vector<std::size_t> not_in(const ObjectRoster& other) const {
    const std::set<std::string_view> known(other.names.begin(), other.names.end());
    std::vector<std::size_t> numbers;
    for (std::size_t i = 0; i < names.size(); ++i) {
      if (!known.contains(names[i])) numbers.push_back(i);
    }
    return numbers;
  }

  std::shared_ptr<const language::GameText> text;
  std::vector<std::string> names;
  std::map<std::string, std::set<std::string>> characters;  ///< Of the legend, by the objects that they have.
  int slips = 0;                                            ///< Above the rules.
  bool is_readable = false;
};

/// How much speaks for two objects being one. It is 0 unless they share a character, or their layer and their looks.
std::size_t likeness(const ObjectRoster& old, std::size_t gone, const ObjectRoster& now, std::size_t come) {
  const language::GameObject& a = old.text->objects[gone];
  const language::GameObject& b = now.text->objects[come];
  const bool looks_alike = a.layer == b.layer && a.sprite == b.sprite &&
                           std::ranges::equal(a.colours, b.colours, {}, &language::Name::text, &language::Name::text);
  std::size_t points = looks_alike ? 1 : 0;
  const auto had = old.characters.find(old.names[gone]);
  const auto has = now.characters.find(now.names[come]);
  if (had == old.characters.end() || has == now.characters.end()) return points;
  for (const std::string& character : had->second) points += 2 * has->second.count(character);
  return points;
}

/// The old names and the new ones, pair by pair. No name is there twice, so no two objects become one.
std::pair<std::vector<std::string>, std::vector<std::string>> renames_between(const ObjectRoster& old,
                                                                              const ObjectRoster& now) {
  std::multimap<std::size_t, std::pair<std::size_t, std::size_t>, std::greater<>> likely;
  const std::vector<std::size_t> added = now.not_in(old);
  for (const std::size_t gone : old.not_in(now)) {
    for (const std::size_t come : added) {
      if (const std::size_t points = likeness(old, gone, now, come); points > 0)
        likely.emplace(points, std::pair(gone, come));
    }
  }
  std::set<std::string> paired;
  std::pair<std::vector<std::string>, std::vector<std::string>> renames;
  for (const auto& [points, pair] : likely) {
    const std::string& from = old.names[pair.first];
    const std::string& to = now.names[pair.second];
    if (paired.contains(from) || paired.contains(to)) continue;
    paired.insert(from);
    paired.insert(to);
    renames.first.push_back(from);
    renames.second.push_back(to);
  }
  return renames;
}

}  // namespace

CollisionLayers::CollisionLayers(const Document& document) : CollisionLayers(document.working_program()) {}

CollisionLayers::CollisionLayers(const language::Program& program) {
  const language::GameText* text = program.script.game.get();
  if (text == nullptr) return;
  background_ = text->background;
  for (const language::GameObject& object : text->objects) {
    if (object.layer >= 0) layers_.emplace(language::folded(object.name.text), object.layer);
  }
}

std::optional<int> CollisionLayers::of(const std::string& prefab) const {
  const auto found = layers_.find(prefab);
  return found == layers_.end() ? std::nullopt : std::optional(found->second);
}

Stack CollisionLayers::settled(const Stack& stack) const {
  std::map<int, EntitySpec> by_layer;
  if (const std::optional<int> layer = of(background_)) by_layer[*layer] = EntitySpec::of(background_);
  std::vector<EntitySpec> others;
  for (const EntitySpec& spec : stack) {
    const std::optional<int> layer = of(spec.prefab);
    (layer ? by_layer[*layer] : others.emplace_back()) = spec;
  }
  std::vector<EntitySpec> specs;
  specs.reserve(by_layer.size() + others.size());
  for (const auto& [layer, spec] : by_layer) specs.push_back(spec);
  specs.insert(specs.end(), others.begin(), others.end());
  return Stack(std::move(specs));
}

Stack bare_cell(const Document& document) {
  const CollisionLayers layers(document);
  if (layers.empty()) return Stack({EntitySpec::of("floor")});
  // As in PuzzleScript, the map's own comes before the usual one.
  for (const EntitySpec& spec : document.level().board.at({0, 0})) {
    if (layers.is_background(spec.prefab)) return Stack({spec});
  }
  return layers.settled({});
}

Refusal settle_map(const Document& document, Level& edited) {
  const Level& before = document.level();
  if (const std::string what = unheld_change(before, edited); !what.empty()) return not_in_a_game(what);
  edited.legend = before.legend;
  return settle_board(CollisionLayers(document), before, edited.board);
}

Result<Level> as_map(const Level& level, const ProjectContents& contents) {
  if (!level.decoration.empty()) return Error{"", "", not_in_a_game("decoration")};
  Level map = joined({}, contents.project, contents.project->rules_file);
  const CollisionLayers layers(*Resolver(map, *contents.catalog).program(map.rules));
  Board board = level.board;
  if (const Refusal refusal = settle_board(layers, map, board)) return Error{"", "", *refusal};
  map.board = std::move(board);
  map.message = level.message;
  return map;
}

void follow_renamed_objects(ProjectEdit& edit, const Project& before, Project& after) {
  if (after.definitions.rules == before.definitions.rules) return;
  std::vector<std::string> clean;
  for (const Value& line : before.unread[kCleanLinesKey].items()) clean.push_back(line.text());
  if (clean.empty()) clean = before.definitions.rules;
  const ObjectRoster old(clean);
  const ObjectRoster now(after.definitions.rules);
  // Half a rename has errors, as an object is named on a layer too. So has a name that is only being passed through.
  if (!now.is_readable || now.slips > old.slips ||
      !std::ranges::equal(now.names, after.definitions.prefabs, {}, {}, &Prefab::name)) {
    after.unread.set(kCleanLinesKey, Value::list({clean.begin(), clean.end()}));
    return;
  }
  after.unread.erase(kCleanLinesKey);
  const auto [from, to] = renames_between(old, now);
  if (from.empty()) return;
  edit.rewrite = renaming_objects(from, to);
  edit.reverse = renaming_objects(to, from);
}

}  // namespace gridwright::editor
