#include "engine/debug/why_not_at.hpp"

#include <algorithm>

#include "engine/debug/rule_text.hpp"
#include "engine/debug/why_not.hpp"
#include "engine/level/traits.hpp"
#include "engine/rules/bodies.hpp"

namespace gridwright {

Reasons why_not_pieces(const State& state, Cell cell) {
  const World& world = state.world();
  if (!world.size().contains(cell)) return {};
  std::vector<Entity> pieces;
  each_covering(world, cell, [&](Entity entity) { pieces.push_back(entity); });
  state.sort_in_entity_order(pieces);
  std::vector<Lack> lacks;
  for (const Entity piece : pieces) {
    // What a piece is comes before how it is wired: "is closed", and then "has no power".
    Schemas schemas = world.components_of(piece);
    std::erase_if(schemas,
                  [](const Schema* each) { return each->traits == nullptr || each->traits->why_not == nullptr; });
    std::ranges::sort(schemas, {}, [](const Schema* each) { return std::pair(each->traits->linkable, each->name); });
    for (const Schema* schema : schemas) schema->traits->why_not(state, piece, lacks);
  }
  return reasons_for(state, lacks);
}

CellAnswers why_not_at(const Timeline& timeline, Cell cell, int line) {
  CellAnswers answers{why_not_pieces(timeline.state(), cell), {}, 0};
  if (!timeline.state().world().size().contains(cell)) return answers;
  for (const int each : rule_lines(timeline.state())) {
    if (line != 0 && each != line) continue;
    if (answers.rules.size() < CellAnswers::kMostRules) {
      answers.rules.push_back({each, why_not(timeline, each, cell)});
    } else {
      ++answers.rules_left_out;
    }
  }
  return answers;
}

}  // namespace gridwright
