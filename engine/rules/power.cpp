#include "engine/rules/power.hpp"

#include "engine/rules/contact.hpp"
#include "engine/rules/derived.hpp"
#include "engine/rules/turn.hpp"
#include "engine/rules/wiring.hpp"

namespace gridwright {
namespace {

std::vector<Cell> wire_cells(const World& world) {
  std::vector<Cell> cells;
  for (const auto [entity, wire, position] : world.view<Wire, Position>()) cells.push_back(position);
  return cells;
}

/// Made while no wire is live, so that it holds only the scenery's.
struct FixedWiring : Wiring {
  explicit FixedWiring(const State& state) : Wiring(state.world().size(), wire_cells(state.world())) {}
};

/// Valid until this thread next asks.
const Wiring& wiring_of(const State& state) {
  const World& world = state.world();
  thread_local Wiring changing;
  if (world.live_count(component_id<Wire>) == 0) return derived<FixedWiring>(state);
  std::vector<Cell> cells = wire_cells(world);
  if (cells != changing.wires() || world.size() != changing.size()) changing = Wiring(world.size(), std::move(cells));
  return changing;
}

/// What the sources send along each line, at one moment. One at a time on a thread.
class Supply {
 public:
  explicit Supply(const State& state) : wiring_(&wiring_of(state)) {
    thread_local std::vector<Load> loads;
    loads_ = &loads;
    loads.clear();
    each_placed<Source>(state.world(), [&](Entity entity, Cell cell) {
      const auto source = state.world().get<Source>(entity);
      wiring_->each_line(cell, source.channel, [&](Wiring::Line line) {
        const auto known = std::ranges::find(*loads_, line, &Load::line);
        Load& load = known != loads_->end() ? *known : loads_->emplace_back(Load{line});
        (source.on ? load.some_on : load.some_off) = true;
      });
    });
  }

  bool feeds(Cell cell, const Powered& powered) const {
    Load total;
    wiring_->each_line(cell, powered.channel, [&](Wiring::Line line) {
      const auto load = std::ranges::find(*loads_, line, &Load::line);
      if (load == loads_->end()) return;
      total.some_on |= load->some_on;
      total.some_off |= load->some_off;
    });
    return (total.some_on && (powered.needs == Needs::any || !total.some_off)) != powered.inverted;
  }
  const Wiring& wiring() const { return *wiring_; }

 private:
  struct Load {
    Wiring::Line line{};
    bool some_on = false;
    bool some_off = false;
  };

  const Wiring* wiring_;
  std::vector<Load>* loads_ = nullptr;
};

void watch_power(Turn& turn) {
  const Supply supply(turn.state());
  each_placed<Powered>(turn.world(), [&](Entity entity, Cell cell) {
    const auto powered = turn.world().get<Powered>(entity);
    if (supply.feeds(cell, powered) != powered.on) turn.wake({entity, cell});
  });
}

void update_power(Turn& turn) {
  World& world = turn.world();
  const Entity entity = turn.consequence().subject;
  if (!world.has<Position>(entity)) return;
  auto powered = world.get<Powered>(entity);
  if (Supply(turn.state()).feeds(world.cell_of(entity), powered) == powered.on) return;
  powered.on = !powered.on;
  world.emplace_or_replace(entity, powered);
  turn.tell(entity, powered.on ? "gets power" : "loses power", {}, world.cell_of(entity));
}

}  // namespace

Schema Source::declare() {
  return describe<Source>(
      "source", "Sends power, while it is on, to what shares its channel or its wire.", {},
      {field("channel", &Source::channel, "Away from wires, it feeds all that is powered on the same channel."),
       field("on", &Source::on, "Whether it is sending.")});
}

Schema Powered::declare() {
  return describe<Powered>(
      "powered", "Works only while its sources are on.", {},
      {field("channel", &Powered::channel, "Away from wires, it listens to the sources on the same channel."),
       field("needs", &Powered::needs, "How many of its sources must be on.").named({"any", "all"}),
       field("inverted", &Powered::inverted, "Whether it works while they are not, instead."),
       field("on", &Powered::on, "Whether it has power now.")});
}

Schema Wire::declare() {
  return describe<Wire>("wire", "Joins the wires beside it. What is on or beside one uses it in place of a channel.",
                        {.still = true, .unordered = true});
}

std::vector<Cell> live_wires(const State& state) {
  const Supply supply(state);
  std::vector<Cell> cells = supply.wiring().wires();
  std::erase_if(cells, [&](Cell cell) { return !supply.feeds(cell, {}); });
  return cells;
}

bool set_source(World& world, Entity entity, bool on) {
  const auto* source = world.try_get<Source>(entity);
  if (source == nullptr || source->on == on) return false;
  world.emplace_or_replace(entity, Source{source->channel, on});
  return true;
}

void add_power(Ruleset& rules) {
  rules.add_components<Source, Powered, Wire>();

  rules.add_system({.name = "power",
                    .help = "What is powered follows its sources.",
                    .run = system_function<update_power>,
                    .needs = schemas_of<Powered, Source, Wire>(),
                    .promises = {.contained = true, .settled = true, .forgetful = true, .local = true},
                    .watch = watch_power,
                    .outline = outlines_nothing});
}

}  // namespace gridwright
