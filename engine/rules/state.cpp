#include "engine/rules/state.hpp"

#include <algorithm>

#include "engine/rules/identity.hpp"

namespace gridwright {

State::State(World start, std::shared_ptr<const Setup> setup, Lifecycle lifecycle)
    : world_(std::move(start)), setup_(std::move(setup)) {
  set_lifecycle(std::move(lifecycle));
}

void State::set_lifecycle(Lifecycle lifecycle) { lifecycle_ = std::make_shared<const Lifecycle>(std::move(lifecycle)); }

Entity State::agent_on_board() const {
  if (setup_->slot_rules != nullptr) return {};
  const auto agents = world_.view<Agent, Position>();
  return agents.begin() == agents.end() ? Entity{} : std::get<Entity>(*agents.begin());
}

Origin State::origin(Entity entity) const {
  const std::vector<Origin>& origins = entity.is_scenery() ? setup_->scenery_origins : setup_->live_origins;
  if (entity.version == 1 && entity.slot() < origins.size()) return origins[entity.slot()];
  const std::size_t from_level = setup_->live_origins.size() + setup_->scenery_origins.size();
  const auto* kind = world_.try_get<Kind>(entity);
  return {{}, kind != nullptr ? kind->prefab : Symbol(), static_cast<std::uint32_t>(from_level + entity.slot())};
}

void State::sort_in_entity_order(std::vector<Entity>& entities) const {
  if (entities.size() > 1) std::ranges::sort(entities, {}, [this](Entity entity) { return order(entity); });
}

Entity State::find(std::string_view id) const {
  if (id.empty()) return {};
  for (const std::uint32_t kind : {0U, Entity::kSceneryBit}) {
    const std::vector<Origin>& origins = kind == 0 ? setup_->live_origins : setup_->scenery_origins;
    for (std::uint32_t slot = 0; slot < origins.size(); ++slot) {
      const Entity entity{slot | kind, 1};
      if (origins[slot].id.text() == id && world_.alive(entity)) return entity;
    }
  }
  return {};
}

std::vector<Entity> State::entities_at(Cell cell) const {
  std::vector<Entity> entities;
  find_at<Position>(cell, entities);
  return entities;
}

}  // namespace gridwright
