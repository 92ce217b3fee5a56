#include "app/editor/model/counters.hpp"

#include <fmt/core.h>

#include "engine/base/text.hpp"
#include "engine/debug/players.hpp"
#include "engine/level/from_state.hpp"
#include "engine/rules/holding.hpp"

namespace gridwright::editor {

std::vector<ShownCounter> counters_of(const PlaySession& play) {
  const State& state = play.state();
  const std::optional<int> limit = state.setup().turn_limit;
  std::vector<ShownCounter> counters{
      {"Turn", limit ? fmt::format("{} of {}", state.turn(), *limit) : std::to_string(state.turn())}};
  if (play.uses().score) counters.push_back({"Score", std::to_string(state.score())});
  if (const Health* health = shown_health(state, play.uses()))
    counters.push_back({"Health", fmt::format("{} of {}", health->health, health->max_health)});
  for (const Readout::Figure& figure : play.readout().figures)
    counters.push_back({figure.name, std::to_string(figure.amount), figure.remark});
  const Entity player = play.uses().own_counters.empty() ? Entity{} : first_player(state);
  for (const FieldPath& path : play.uses().own_counters) {
    if (!player || state.world().row(player, path.schema->id) == nullptr) continue;
    const std::string& name = path.schema->name;
    counters.push_back({path.schema->fields.size() == 1 ? name : name + " " + path.field->name,
                        value_text(value_at(state, player, path))});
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

}  // namespace gridwright::editor
