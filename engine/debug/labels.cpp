#include "engine/debug/labels.hpp"

#include <fmt/core.h>

#include "engine/level/from_state.hpp"
#include "engine/level/looks.hpp"
#include "engine/rules/identity.hpp"

namespace gridwright {

Labels::Labels(const State& state, const Journal& journal) : state_(&state) {
  for (const Change& change : journal.changes()) {
    if (change.schema == nullptr) continue;
    const Word* row = change.has_before() ? journal.before(change) : journal.after(change);
    const std::pair key(change.entity.index, change.entity.version);
    if (change.schema->id == component_id<Kind>) passing_[key] = from_row<Kind>(row).prefab;
    if (change.schema->id == component_id<Appearance>) passing_.try_emplace(key, from_row<Appearance>(row).name);
  }
}

Symbol Labels::kind(Entity entity) const {
  if (const Symbol prefab = state_->origin(entity).prefab; !prefab.empty()) return prefab;
  if (const auto* appearance = state_->world().try_get<Appearance>(entity)) return appearance->name;
  const auto found = passing_.find({entity.index, entity.version});
  return found != passing_.end() ? found->second : Symbol();
}

std::string Labels::operator()(Entity entity) const {
  const Origin origin = state_->origin(entity);
  if (state_->world().alive(entity) || !origin.id.empty() || kind(entity).empty()) return entity_label(*state_, entity);
  return fmt::format("{} #{}", kind(entity).text(), origin.order);
}

}  // namespace gridwright
