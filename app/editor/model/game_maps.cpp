#include "app/editor/model/game_maps.hpp"

#include <algorithm>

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

void follow_renamed_objects(ProjectEdit& edit, const Project& before, const Project& after) {
  const auto only_in = [](const Project& one, const Project& other) {
    std::vector<std::string> names;
    for (const Prefab& prefab : one.definitions.prefabs) {
      if (std::ranges::count(other.definitions.prefabs, prefab.name, &Prefab::name) == 0) names.push_back(prefab.name);
    }
    return names;
  };
  const std::vector<std::string> gone = only_in(before, after);
  const std::vector<std::string> come = only_in(after, before);
  if (gone.empty() || gone.size() != come.size()) return;
  edit.rewrite = renaming_objects(gone, come);
  edit.reverse = renaming_objects(come, gone);
}

}  // namespace gridwright::editor
