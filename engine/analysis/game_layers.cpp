#include "engine/analysis/game_layers.hpp"

#include <algorithm>

#include "engine/base/text.hpp"
#include "engine/language/game_text.hpp"

namespace gridwright {

GameLayers::GameLayers(std::shared_ptr<const language::Program> program, const Level& level)
    : program_(std::move(program)) {
  for (const Prefab& prefab : level.prefabs) {
    const int kind = program_->kind_named(Symbol(prefab.name));
    if (kind >= 0 && !program_->has_errors) layers_[prefab.name] = program_->layer_of(program_->class_of_kind(kind));
  }
  find_walls(level);
  find_background(level);
}

int GameLayers::layer_of(const std::string& prefab) const {
  const auto found = layers_.find(prefab);
  return found != layers_.end() ? found->second : -1;
}

bool GameLayers::matches(const language::Selector& selector, const std::string& prefab) const {
  return selector.matches({program_->kind_named(Symbol(prefab))});
}

void GameLayers::find_walls(const Level& level) {
  const Size size = level.size();
  std::map<std::string, int> on_edge;
  int edge = 0;
  level.board.each_stack([&](Cell cell, const Stack& stack) {
    if (cell.x > 0 && cell.y > 0 && cell.x < size.width - 1 && cell.y < size.height - 1) return;
    ++edge;
    for (const EntitySpec& spec : stack) ++on_edge[spec.prefab];
  });
  const auto is_player = [&](const std::string& name) {
    return std::ranges::any_of(program_->player, [&](int selector) {
      return matches(program_->selectors[static_cast<std::size_t>(selector)], name);
    });
  };
  std::set<int> player_layers;
  for (const auto& [name, layer] : layers_) {
    if (is_player(name)) player_layers.insert(layer);
  }
  const auto group = std::ranges::find_if(
      program_->selectors, [](const language::Selector& selector) { return lower_case(selector.name) == "wall"; });
  for (const auto& [name, layer] : layers_) {
    const bool is_called_so = name == "wall" || (group != program_->selectors.end() && matches(*group, name));
    const bool is_fence = player_layers.contains(layer) && 2 * on_edge[name] > edge;
    if (layer >= 0 && (is_called_so || is_fence) && !is_player(name)) walls_.insert(name);
  }
}

void GameLayers::find_background(const Level& level) {
  const std::string named = program_->script.game ? program_->script.game->background : "background";
  if (is_object(named)) {
    background_ = named;
    background_layer_ = layer_of(named);
  }
  std::map<std::string, int> counts;
  int most = 0;
  level.board.each_stack([&](Cell /*cell*/, const Stack& stack) {
    for (const EntitySpec& spec : stack) {
      if (!is_on_background_layer(spec.prefab) || is_wall(spec.prefab) || ++counts[spec.prefab] <= most) continue;
      ++most;
      background_ = spec.prefab;
    }
  });
}

bool GameLayers::has_room(const Stack& stack, const std::string& prefab) const {
  const int layer = layer_of(prefab);
  return layer < 0 || layer == background_layer_ ||
         std::ranges::none_of(stack, [&](const EntitySpec& spec) { return layer_of(spec.prefab) == layer; });
}

void GameLayers::put(Level& level, Cell cell, EntitySpec spec) const {
  const int layer = layer_of(spec.prefab);
  std::vector<EntitySpec> specs = level.board.at(cell).specs();
  std::erase_if(specs, [&](const EntitySpec& other) { return layer >= 0 && layer_of(other.prefab) == layer; });
  const auto is_above = [&](const EntitySpec& other) { return layer >= 0 && layer_of(other.prefab) > layer; };
  specs.insert(std::ranges::find_if(specs, is_above), std::move(spec));
  level.board.set(cell, Stack(std::move(specs)));
}

void GameLayers::refill(Level& level, Cell cell) const {
  const auto is_background = [this](const EntitySpec& spec) { return is_on_background_layer(spec.prefab); };
  if (!background_.empty() && std::ranges::none_of(level.board.at(cell), is_background))
    put(level, cell, EntitySpec::of(background_));
}

}  // namespace gridwright
