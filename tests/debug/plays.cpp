#include "tests/debug/plays.hpp"

#include <map>

#include "engine/base/json.hpp"
#include "engine/base/text.hpp"

namespace gridwright::testing {

Level corridor(std::string_view cells) {
  const std::map<char, EntitySpec> specs{{'@', EntitySpec::of("agent").named("hero")},
                                         {'#', EntitySpec::of("wall")},
                                         {'$', EntitySpec::of("box")},
                                         {'E', EntitySpec::of("exit")},
                                         {'k', EntitySpec::of("key")},
                                         {'D', EntitySpec::of("door")},
                                         {'c', EntitySpec::of("coin")},
                                         {'*', EntitySpec::of("core")},
                                         {'^', EntitySpec::of("spike")},
                                         {'~', EntitySpec::of("poison_cloud")},
                                         {'1', EntitySpec::of("portal").named("in").set("portal", "pair", "out")},
                                         {'2', EntitySpec::of("portal").named("out")}};
  Level level = make_level({static_cast<int>(cells.size()), 1});
  for (std::size_t x = 0; x < cells.size(); ++x) {
    if (cells[x] != '.') level.board.add({static_cast<int>(x), 0}, specs.at(cells[x]));
  }
  return level;
}

Level ruled_corridor(std::string_view cells, std::vector<std::string> rules) {
  Level level = corridor(cells);
  level.rules = std::move(rules);
  return level;
}

std::string text_of(const Reasons& reasons) {
  std::vector<std::string> texts;
  for (const Reason& reason : reasons) texts.push_back(reason.text);
  return join(texts, "; ");
}

Timeline played(const Level& level, std::string_view actions, const Catalog& catalog) {
  Timeline timeline(must(Recording::of(level, catalog)));
  for (const Action action : must(timeline.state().actions().parse_list(actions))) timeline.act(action);
  return timeline;
}

Value snapshot(const State& state) {
  const World& world = state.world();
  Value::Members rows;
  for (ComponentId id = 0; id < static_cast<ComponentId>(world.table_count()); ++id) {
    for (const Entity entity : world.entities_with(id)) {
      const Schema& schema = *world.schema(id);
      rows.push_back(
          {to_json(entity_name(state, entity)) + " " + schema.name, row_value(state, schema, world.row(entity, id))});
    }
  }
  return Value::object(std::move(rows));
}

Cell hero_cell(const Timeline& timeline) { return timeline.state().world().cell_of(timeline.state().find("hero")); }

Probe hero_probe(const Timeline& timeline, std::string component, std::string field) {
  return {timeline.state().find("hero"), std::move(component), std::move(field)};
}

}  // namespace gridwright::testing
