#include "engine/pieces/signals/supply.hpp"

#include <algorithm>
#include <bit>

#include "engine/pieces/hazards/contact.hpp"
#include "engine/rules/derived.hpp"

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

std::uint64_t key_of_line(Wiring::Line line) {
  return line.run != 0 ? std::uint64_t{line.run} << 1U | 1U : std::bit_cast<std::uintptr_t>(line.channel);
}

}  // namespace

template <class T>
Supply::Lines Supply::lines_of(const World& world, Entity entity) const {
  Lines lines{};
  const auto* position = world.try_get<Position>(entity);
  const auto* end = world.try_get<T>(entity);
  std::size_t count = 0;
  if (position != nullptr && end != nullptr)
    wiring().each_line(*position, end->channel, [&](Wiring::Line line) { lines[count++] = key_of_line(line); });
  return lines;
}

Supply::Load& Supply::load_of(std::uint64_t line) {
  if (const std::optional<std::uint32_t> known = load_of_line_.find(line)) return loads_[*known];
  load_of_line_.add(line, static_cast<std::uint32_t>(loads_.size()));
  return loads_.emplace_back();
}

void Supply::recount(const World& world, Entity entity) {
  Terminal& terminal = terminals_[entity.index];
  if (terminal.sends[0] == 0 && !world.has<Source>(entity)) return;
  counted_.push_back(entity.index);
  const auto count = [&](int by) {
    for (const std::uint64_t line : terminal.sends) {
      if (line == 0) break;
      Load& load = load_of(line);
      (terminal.on ? load.on : load.off) += by;
      touched_.push_back(line);
    }
  };
  count(-1);
  terminal.sends = lines_of<Source>(world, entity);
  terminal.on = terminal.sends[0] != 0 && world.get<Source>(entity).on;
  count(1);
}

/// It stays on the lists of the lines that it has left, which costs a needless look at the most.
void Supply::enlist(const World& world, Entity entity) {
  if (!world.has<Powered>(entity)) return;
  doubtful_.push_back(entity.index);
  const Lines lines = lines_of<Powered>(world, entity);
  if (terminals_[entity.index].listens == lines) return;
  counted_.push_back(entity.index);
  terminals_[entity.index].listens = lines;
  for (const std::uint64_t line : lines) {
    if (line != 0) listeners_.add(line, entity.index);
  }
}

void Supply::survey(const State& state) {
  const World& world = state.world();
  fixed_ = world.live_count(component_id<Wire>) == 0 ? &derived<FixedWiring>(state) : nullptr;
  if (fixed_ == nullptr) {
    std::vector<Cell> cells = wire_cells(world);
    if (is_rewired_ || cells != changing_.wires() || world.size() != changing_.size())
      changing_ = Wiring(world.size(), std::move(cells));
    is_rewired_ = false;
  }
  loads_.clear();
  load_of_line_.clear();
  listeners_.clear();
  touched_.clear();
  doubtful_.clear();
  for (const std::uint32_t slot : counted_) terminals_[slot] = {};
  counted_.clear();
  terminals_.resize(std::max<std::size_t>(terminals_.size(), world.slot_count()));
  world.each_live<Source>([&](Entity source) { recount(world, source); });
  for (Load& load : loads_) load.told = load.signal();
  world.each_live<Powered>([&](Entity listener) { enlist(world, listener); });
}

void Supply::rewire(const World& world, std::span<const Cell> changed_cells) {
  const auto is_wire = [&](Cell cell) { return world.any_at<Wire>(cell); };
  rewired_.clear();
  for (const Cell cell : changed_cells) {
    if (is_wire(cell) != (wiring().run_at(cell) != 0)) rewired_.push_back(cell);
  }
  if (rewired_.empty()) return;
  is_rewired_ = true;
  if (fixed_ != nullptr) changing_ = *std::exchange(fixed_, nullptr);
  changing_.rewire(rewired_, is_wire);
  for (const Cell cell : rewired_) {
    for (const Offset side : {Offset{}, kUp, kDown, kLeft, kRight}) {
      world.each_at(cell + side, [&](Entity entity) {
        if (entity.is_scenery()) return;
        recount(world, entity);
        enlist(world, entity);
      });
    }
  }
}

const std::vector<std::uint32_t>& Supply::follow(const World& world, std::span<const Change> changes,
                                                 std::span<const Cell> changed_cells) {
  terminals_.resize(std::max<std::size_t>(terminals_.size(), world.slot_count()));
  touched_.clear();
  doubtful_.clear();
  const auto is_to_a_wire = [&](const Change& change) {
    return is_write_to<Wire>(change) || world.has<Wire>(change.entity);
  };
  if (std::ranges::any_of(changes, is_to_a_wire)) rewire(world, changed_cells);
  for (const Change& change : changes) {
    if (!is_write_to<Source, Powered, Position>(change)) continue;
    // Whatever has the slot now.
    const Entity entity{change.entity.index, world.slot_version(change.entity.index)};
    recount(world, entity);
    enlist(world, entity);
  }
  for (const std::uint64_t line : touched_) {
    Load& load = load_of(line);
    if (std::exchange(load.told, load.signal()) != load.signal())
      listeners_.each(line, [&](std::uint32_t slot) { doubtful_.push_back(slot); });
  }
  return doubtful_;
}

bool Supply::feeds(Cell cell, const Powered& powered) const {
  Signal total;
  wiring().each_line(cell, powered.channel, [&](Wiring::Line line) {
    const std::optional<std::uint32_t> load = load_of_line_.find(key_of_line(line));
    if (!load) return;
    total.some_on |= loads_[*load].on > 0;
    total.some_off |= loads_[*load].off > 0;
  });
  return (total.some_on && (powered.needs == Needs::any || !total.some_off)) != powered.inverted;
}

}  // namespace gridwright
