#include "app/cli/state_json.hpp"

#include <algorithm>
#include <map>

#include "engine/level/from_state.hpp"

namespace gridwright::cli {

namespace {

/// To a piece that has been written out, and to all that it holds.
void add_kinds(const Piece& piece, Value& spec) {
  spec.set("kind", piece.prefab.empty() ? Value() : piece.prefab);
  std::map<const Schema*, std::size_t> counts;
  for (const Piece::Holding& holding : piece.held) {
    const auto field = std::ranges::find(holding.pocket->fields, FieldType::held, &Field::type);
    Value& list = *spec.find("components")->find(holding.pocket->name)->find(field->name);
    add_kinds(holding.piece, list.items().at(counts[holding.pocket]++));
  }
}

}  // namespace

Value state_value(const Play& play) {
  const State& state = play.state;
  Value::List entities;
  for (int y = 0; y < state.world().size().height; ++y) {
    for (int x = 0; x < state.world().size().width; ++x) {
      const Cell cell{x, y};
      for (const Entity entity : state.entities_at(cell)) {
        const Piece piece = piece_of(state, entity);
        Value spec = spec_to_value(written_out(piece), &cell);
        if (state.setup().program) add_kinds(piece, spec);
        if (spec.find("components") == nullptr) spec.set("components", Value::object());
        entities.push_back(std::move(spec));
      }
    }
  }
  const PlayView view = Reducer::view(play);
  Value line = Value::object({{"turn", view.turn}, {"score", view.score}, {"status", status_name(view.status)}});
  if (view.stars) line.set("stars", *view.stars);
  if (!view.messages.empty())
    line.set("messages", Value::list(Value::List(view.messages.begin(), view.messages.end())));
  Value counters = Value::object();
  for (const CounterView& counter : view.counters) counters.set(counter.name, counter.amount);
  if (!view.counters.empty()) line.set("counters", std::move(counters));
  line.set("entities", Value::list(std::move(entities)));
  return line;
}

}  // namespace gridwright::cli
