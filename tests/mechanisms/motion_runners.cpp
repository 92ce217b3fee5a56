// The vectors of mechanisms that work on a board.

#include <deque>

#include "engine/mechanisms/flight.hpp"
#include "engine/mechanisms/paths.hpp"
#include "engine/mechanisms/projectiles.hpp"
#include "engine/mechanisms/push_chain.hpp"
#include "engine/mechanisms/rays.hpp"
#include "engine/mechanisms/sight.hpp"
#include "engine/mechanisms/simultaneous_moves.hpp"
#include "engine/mechanisms/transport.hpp"
#include "tests/mechanisms/vectors.hpp"

namespace gridwright::testing {
namespace {

/// Off the board it reads '?'.
class Rows {
 public:
  explicit Rows(const Value& input) : rows_(vector_of(input["rows"], text_of)) {}

  Size size() const { return {rows_.empty() ? 0 : static_cast<int>(rows_[0].size()), static_cast<int>(rows_.size())}; }
  char at(Cell cell) const {
    return size().contains(cell) ? rows_[static_cast<std::size_t>(cell.y)][static_cast<std::size_t>(cell.x)] : '?';
  }
  /// A test of whether a cell is one of these letters.
  auto is(std::string_view letters) const {
    return [this, letters](Cell cell) { return letters.find(at(cell)) != std::string_view::npos; };
  }

 private:
  std::vector<std::string> rows_;
};

Offset direction_of(char initial) { return kDirections.at(std::string_view("udlrUDLR").find(initial) % 4); }

Size footprint_of(const Value& mover) {
  return {number_of(mover["footprint"]["width"], 1), number_of(mover["footprint"]["height"], 1)};
}

/// Keeps alive the lists that movers point to.
class SwapLists {
 public:
  std::span<const std::string> of(const Value& mover) {
    return lists_.emplace_back(vector_of(mover["swapOk"], text_of));
  }

 private:
  std::deque<std::vector<std::string>> lists_;
};

// Objects that keep memory are static in the runners, so that every case but the first meets a used one.

Value resolve_moves_case(const Value& input) {
  const Rows rows(input);
  SwapLists swaps;
  const auto movers = vector_of(input["movers"], [&](const Value& mover) {
    return Mover<std::string>{mover["id"].text(),        cell_of(mover["from"]), cell_of(mover["to"]),
                              int_of(mover["priority"]), footprint_of(mover),    swaps.of(mover)};
  });
  const auto blocked = [&](Cell cell, const std::string& id) {
    return rows.at(cell) == '~' ? std::ranges::count(input["swimmers"].items(), Value(id)) == 0 : rows.at(cell) != '.';
  };
  static SimultaneousMoves<std::string> resolver;
  return list_of(resolver.resolve(movers, blocked), [](const auto& outcome) {
    return Value::list({outcome.id, cell_value(outcome.at)});
  });
}

/// Shot i flies along row i, from just left of column 0.
struct Range {
  explicit Range(const Value& input) : shots(input["shots"].items()), live(vector_of(input["live"], index_of)) {}

  const std::string& path(std::size_t shot) const { return shots.at(shot)["path"].text(); }
  std::optional<Cell> next(std::size_t shot) {
    if (flown[shot] == static_cast<int>(path(shot).size())) return std::nullopt;
    return Cell{flown[shot], static_cast<int>(shot)};
  }
  Impact collide(std::size_t shot, Cell cell) {
    log.add("collide", shot);
    return static_cast<Impact>(std::string_view("alc").find(path(shot).at(static_cast<std::size_t>(cell.x))));
  }
  void advance(std::size_t shot, Cell cell) {
    log.add("advance", shot);
    flown[shot] = cell.x + 1;
  }
  void land(std::size_t shot) { end("land", shot); }
  void consume(std::size_t shot) { end("consume", shot); }
  void end(const char* how, std::size_t shot) {
    log.add(how, shot);
    std::erase(live, shot);
    if (const Value* child = shots.at(shot).find("child")) live.push_back(index_of(*child));
  }
  bool pass() {
    static ProjectilePass<std::size_t> runner;
    return runner.run(live, *this);
  }

  Value::List shots;
  std::vector<std::size_t> live;
  std::map<std::size_t, int> flown;
  CallLog log;
};

Value projectiles(const Value& input) {
  Range range(input);
  const bool activity = range.pass();
  return Value::object({{"activity", activity}, {"log", range.log.lines}, {"live", list_of(range.live)}});
}

Value flight(const Value& input) {
  Range range(input);
  const auto active = [&] { return !range.live.empty(); };
  const auto advance = [&](int n) {
    range.log.add("pass", n);
    range.pass();
  };
  const int limit = int_of(input["maxPasses"]);
  const FlightResult result = input["hook"].flag()
                                  ? run_flight(limit, active, advance, [&](int n) { range.log.add("before", n); })
                                  : run_flight(limit, active, advance);
  return Value::object({{"passes", result.passes},
                        {"completed", result.completed},
                        {"log", range.log.lines},
                        {"live", list_of(range.live)}});
}

Value push_chain(const Value& input) {
  using Portal = std::optional<std::size_t>;
  const Rows rows(input);
  const Value::List& portals = input["portals"].items();
  const auto destination = [&](Cell cell, Offset direction) -> PushDestination<Portal> {
    for (std::size_t i = 0; i < portals.size(); ++i) {
      if (cell_of(portals[i].items().at(0)) == cell) return {cell_of(portals[i].items().at(1)), i};
    }
    return {cell + direction};
  };
  const auto blocked = [&](const PushDestination<Portal>& next) { return rows.is("#?")(next.to); };
  static PushChain<Portal> chain;
  const bool planned = chain.plan(cell_of(input["start"]), offset_of(input["direction"]), int_of(input["maxItems"]),
                                  rows.is("os"), destination, blocked, rows.is("s"));
  CallLog log;
  chain.commit([&](const auto& link) { log.add("move", &link - chain.links().data()); },
               [&](const auto& link) { log.add("arrive", &link - chain.links().data()); });
  const Value plan = list_of(chain.links(), [](const PushLink<Portal>& link) {
    Value step = Value::object({{"from", cell_value(link.from)}, {"to", cell_value(link.to)}});
    if (link.metadata) step.set("metadata", *link.metadata);
    return step;
  });
  return Value::object({{"plan", planned ? plan : Value()}, {"log", log.lines}});
}

Value rays(const Value& input) {
  StraightRay cells{cell_of(input["from"]), offset_of(input["direction"])};
  if (!input["length"].is_null()) cells.length = int_of(input["length"]);
  int pulled = 0;
  const auto next = [&] {
    const std::optional<Cell> cell = cells();
    pulled += cell ? 1 : 0;
    return cell;
  };
  const auto end = cast_ray(next, [&](Cell cell, std::int64_t /*step*/) -> std::optional<Value> {
    for (const Value& stop : input["stops"].items()) {
      if (cell_of(stop.items().at(0)) == cell) return stop.items().at(1);
    }
    return std::nullopt;
  });
  if (!end.stop) return Value::object({{"outcome", "exhausted"}, {"steps", end.steps}, {"pulled", pulled}});
  return Value::object({{"outcome", "stopped"},
                        {"cell", cell_value(end.cell)},
                        {"step", end.steps},
                        {"value", *end.stop},
                        {"pulled", pulled}});
}

Value transport_proposals(const Value& input) {
  const Rows rows(input);
  SwapLists swaps;
  std::map<std::string, Value> given;
  const auto passengers = vector_of(input["occupants"], [&](const Value& each) {
    given[each["id"].text()] = each;
    return Passenger<std::string>{each["id"].text(), cell_of(each["at"]), int_of(each["priority"]), footprint_of(each),
                                  swaps.of(each)};
  });
  const auto direction_at = [&](Cell cell) {
    return rows.is("udlrUDLR")(cell) ? std::optional(direction_of(rows.at(cell))) : std::nullopt;
  };
  const auto active_at = [&](Cell cell) { return !input["checkActive"].flag() || rows.is("UDLR")(cell); };
  const auto can_enter = [&](const auto& /*passenger*/, Cell cell) { return !rows.is("#?")(cell); };
  static std::vector<Mover<std::string>> movers;
  if (input["checkEnter"].flag()) {
    propose_transport(passengers, movers, direction_at, active_at, can_enter);
  } else {
    propose_transport(passengers, movers, direction_at, active_at);
  }
  return list_of(movers, [&](const Mover<std::string>& mover) {
    Value out = Value::object({{"id", mover.id},
                               {"from", cell_value(mover.from)},
                               {"to", cell_value(mover.to)},
                               {"priority", mover.priority}});
    // The vectors tell a default that is spelt out from one that is not, and the types do not.
    const Size size = mover.footprint;
    if (size != Size{1, 1} || given[mover.id].find("footprint") != nullptr) {
      out.set("footprint", Value::object({{"width", size.width}, {"height", size.height}}));
    }
    if (!mover.may_swap_with.empty() || given[mover.id].find("swapOk") != nullptr)
      out.set("swapOk", list_of(mover.may_swap_with));
    return out;
  });
}

std::vector<Offset> steps_of(const Value& input) {
  if (input["steps"].is_null()) return {kDirections.begin(), kDirections.end()};
  return vector_of(input["steps"], offset_of);
}

Value shortest_path(const Value& input) {
  const Rows rows(input);
  static PathFinder finder;
  const BlockedGoal goal = input["allowBlockedGoal"].flag() ? BlockedGoal::allowed : BlockedGoal::refused;
  const auto found = finder.shortest(rows.size(), cell_of(input["start"]), cell_of(input["goal"]), rows.is("#"), goal,
                                     steps_of(input));
  return Value::object({{"path", found ? list_of(found->path, cell_value) : Value()}});
}

Value nearest_cell(const Value& input) {
  const Rows rows(input);
  const Cell weights = input["weights"].is_null() ? Cell{} : cell_of(input["weights"]);
  const auto less = [&](Cell a, Cell b) {
    return weights.x * a.x + weights.y * a.y < weights.x * b.x + weights.y * b.y;
  };
  static PathFinder finder;
  const auto found =
      finder.nearest(rows.size(), cell_of(input["start"]), rows.is("#Q"), rows.is("qQ"), less, steps_of(input));
  if (!found) return {};
  return Value::object({{"goal", cell_value(found->goal)}, {"path", list_of(found->path, cell_value)}});
}

Value bresenham(const Value& input) {
  BresenhamLine line(cell_of(input["from"]), cell_of(input["to"]));
  Value cells = Value::list();
  while (const std::optional<Cell> cell = line()) cells.items().push_back(cell_value(*cell));
  return cells;
}

Value line_of_sight(const Value& input) {
  const Rows rows(input);
  return has_line_of_sight(cell_of(input["from"]), cell_of(input["to"]), rows.is("#"));
}

Value cone(const Value& input) {
  const Rows rows(input);
  static std::vector<Cell> cells;
  cone_cells({cell_of(input["from"]), direction_of(input["direction"].text().at(0)), int_of(input["range"])},
             std::not_fn(rows.is("_?")), rows.is("#"), cells);
  return list_of(cells, cell_value);
}

}  // namespace

Runners motion_runners() {
  return {{"moves", resolve_moves_case},
          {"projectiles", projectiles},
          {"flight", flight},
          {"push_chain", push_chain},
          {"rays", rays},
          {"transport_proposals", transport_proposals},
          {"shortest_path", shortest_path},
          {"nearest_cell", nearest_cell},
          {"bresenham", bresenham},
          {"line_of_sight", line_of_sight},
          {"cone", cone}};
}

}  // namespace gridwright::testing
