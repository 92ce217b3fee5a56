#include "engine/mechanisms/reducer.hpp"

#include <unordered_set>

namespace gridwright {
namespace {

void add_indexed(const std::string& id, const ReducerView& view, std::vector<ReducerAction>& actions) {
  std::unordered_set<std::int64_t> seen;
  for (const auto* list : {&view.items, &view.dialogue_options, &view.points_of_interest}) {
    for (const std::int64_t index : *list) {
      if (seen.insert(index).second) actions.push_back({.id = id, .index = index});
    }
  }
}

}  // namespace

std::string_view episode_status_name(EpisodeStatus status) {
  if (status == EpisodeStatus::playing) return "playing";
  return status == EpisodeStatus::won ? "won" : "failed";
}

std::vector<ReducerAction> enumerate_actions(std::span<const ActionDefinition> definitions, const ReducerView& view) {
  std::vector<ReducerAction> actions;
  actions.reserve(definitions.size());
  for (const ActionDefinition& definition : definitions) {
    switch (definition.parameters) {
      case ActionParameters::none: actions.push_back({definition.id}); break;
      case ActionParameters::index: add_indexed(definition.id, view, actions); break;
      case ActionParameters::xy:
        for (const Cell cell : definition.targets ? *definition.targets : view.targets) {
          actions.push_back({definition.id, cell.x, cell.y});
        }
        break;
    }
  }
  return actions;
}

}  // namespace gridwright
