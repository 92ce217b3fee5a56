#include "engine/play/counters.hpp"

#include <fmt/core.h>

#include "engine/base/json.hpp"
#include "engine/base/text.hpp"
#include "engine/ecs/field_value.hpp"
#include "engine/level/from_state.hpp"
#include "engine/level/traits.hpp"
#include "engine/play/players.hpp"
#include "engine/rules/holding.hpp"

namespace gridwright {

std::vector<ShownCounter> counters_in_use(const State& state, const LevelUses& uses) {
  std::vector<ShownCounter> counters;
  if (uses.score) counters.push_back({"Score", std::to_string(state.score())});
  if (const Health* health = shown_health(state, uses))
    counters.push_back({"Health", fmt::format("{} of {}", health->health, health->max_health)});
  for (const Readout::Figure& figure : read_out(state).figures)
    counters.push_back({figure.name, std::to_string(figure.amount), figure.remark});
  const Entity player = uses.own_counters.empty() ? Entity{} : first_player(state);
  for (const FieldPath& path : uses.own_counters) {
    const Word* row = player ? state.world().row(player, path.schema->id) : nullptr;
    if (row == nullptr) continue;
    const std::string& name = path.schema->name;
    counters.push_back({path.schema->fields.size() == 1 ? name : name + " " + path.field->name,
                        to_json(read_field(*path.field, row))});
  }
  return counters;
}

std::vector<HeldPiece> held_pieces(const State& state) {
  std::vector<HeldPiece> held;
  for (const Pocket pocket : {Pocket::inventory, Pocket::status}) {
    for (const Entity entity : holdings(state.world(), state.agent(), pocket)) {
      Piece piece = piece_of(state, entity);
      std::vector<std::string> captions;
      for (const Piece::Component& component : piece.components) {
        const Traits* traits = component.schema->traits;
        if (traits != nullptr && traits->caption != nullptr) captions.push_back(traits->caption(piece));
      }
      held.push_back({std::move(piece), join(captions, ", ")});
    }
  }
  return held;
}

}  // namespace gridwright
