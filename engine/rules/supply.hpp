#pragma once

#include <bit>
#include <optional>
#include <span>
#include <vector>

#include "engine/base/hash_index.hpp"
#include "engine/rules/contact.hpp"
#include "engine/rules/derived.hpp"
#include "engine/rules/power.hpp"
#include "engine/rules/wiring.hpp"

namespace gridwright {

/// What the sources send along each line, and who listens to it.
class Supply {
 public:
  void survey(const State& state) {
    const World& world = state.world();
    fixed_ = world.live_count(component_id<Wire>) == 0 ? &derived<FixedWiring>(state) : nullptr;
    if (fixed_ == nullptr) {
      std::vector<Cell> cells = wire_cells(world);
      if (cells != changing_.wires() || world.size() != changing_.size())
        changing_ = Wiring(world.size(), std::move(cells));
    }
    loads_.clear();
    load_of_line_.clear();
    listeners_.clear();
    touched_.clear();
    for (const std::uint32_t slot : counted_) terminals_[slot] = {};
    counted_.clear();
    make_room(world);
    each_placed<Source>(world, [&](Entity source, Cell /*cell*/) { recount(world, source); });
    for (Load& load : loads_) load.told = load.signal();
    each_placed<Powered>(world, [&](Entity listener, Cell /*cell*/) { enlist(world, listener); });
  }

  /// Takes in writes that leave the wires alone, then calls `visit(Entity)` for all whose power they may have changed.
  template <class Visit>
  void follow(const World& world, std::span<const Change> changes, Visit visit) {
    const auto in_slot = [&](std::uint32_t slot) { return Entity{slot, world.slot_version(slot)}; };
    make_room(world);
    touched_.clear();
    for (const Change& change : changes) {
      if (!is_write_to<Source, Powered, Position>(change)) continue;
      enlist(world, in_slot(change.entity.index));
      recount(world, in_slot(change.entity.index));
    }
    for (const std::uint64_t line : touched_) {
      Load& load = load_of(line);
      if (std::exchange(load.told, load.signal()) == load.signal()) continue;
      listeners_.each(line, [&](std::uint32_t slot) { visit(in_slot(slot)); });
    }
    for (const Change& change : changes) {
      if (is_write_to<Powered, Position>(change)) visit(change.entity);
    }
  }

  bool feeds(Cell cell, const Powered& powered) const {
    Signal total;
    wiring().each_line(cell, powered.channel, [&](Wiring::Line line) {
      const std::optional<std::uint32_t> load = load_of_line_.find(key_of(line));
      if (!load) return;
      total.some_on |= loads_[*load].on > 0;
      total.some_off |= loads_[*load].off > 0;
    });
    return (total.some_on && (powered.needs == Needs::any || !total.some_off)) != powered.inverted;
  }
  const Wiring& wiring() const { return fixed_ != nullptr ? *fixed_ : changing_; }

 private:
  /// Made while no wire is live, so that it holds only the scenery's.
  struct FixedWiring : Wiring {
    explicit FixedWiring(const State& state) : Wiring(state.world().size(), wire_cells(state.world())) {}
  };
  struct Signal {
    bool some_on = false;
    bool some_off = false;

    bool operator==(const Signal&) const = default;
  };
  struct Load {
    int on = 0;
    int off = 0;
    Signal told;  ///< What the line's listeners were last checked against.

    Signal signal() const { return {on > 0, off > 0}; }
  };
  struct Tap {
    Cell cell;
    Symbol channel;

    bool operator==(const Tap&) const = default;
  };
  /// An entity as it was last counted.
  struct Terminal {
    std::optional<Tap> sends;
    std::optional<Tap> listens;
    bool on = false;
  };

  static std::vector<Cell> wire_cells(const World& world) {
    std::vector<Cell> cells;
    for (const auto [entity, wire, position] : world.view<Wire, Position>()) cells.push_back(position);
    return cells;
  }

  static std::uint64_t key_of(Wiring::Line line) {
    return line.run != 0 ? std::uint64_t{line.run} << 1U | 1U : std::bit_cast<std::uintptr_t>(line.channel);
  }

  template <class T>
  static std::optional<Tap> tap_of(const World& world, Entity entity) {
    const auto* position = world.try_get<Position>(entity);
    const auto* end = world.try_get<T>(entity);
    return position != nullptr && end != nullptr ? std::optional(Tap{*position, end->channel}) : std::nullopt;
  }

  void make_room(const World& world) {
    terminals_.resize(std::max<std::size_t>(terminals_.size(), world.slot_count()));
  }

  Load& load_of(std::uint64_t line) {
    if (const std::optional<std::uint32_t> known = load_of_line_.find(line)) return loads_[*known];
    load_of_line_.add(line, static_cast<std::uint32_t>(loads_.size()));
    return loads_.emplace_back();
  }

  void recount(const World& world, Entity entity) {
    Terminal& terminal = terminals_[entity.index];
    counted_.push_back(entity.index);
    const auto count = [&](int by) {
      if (!terminal.sends) return;
      wiring().each_line(terminal.sends->cell, terminal.sends->channel, [&](Wiring::Line line) {
        Load& load = load_of(key_of(line));
        (terminal.on ? load.on : load.off) += by;
        touched_.push_back(key_of(line));
      });
    };
    count(-1);
    terminal.sends = tap_of<Source>(world, entity);
    terminal.on = terminal.sends && world.get<Source>(entity).on;
    count(1);
  }

  /// It stays on the lists of the lines that it has left, which costs a needless look at the most.
  void enlist(const World& world, Entity entity) {
    const std::optional<Tap> tap = tap_of<Powered>(world, entity);
    if (std::exchange(terminals_[entity.index].listens, tap) == tap || !tap) return;
    counted_.push_back(entity.index);
    wiring().each_line(tap->cell, tap->channel, [&](Wiring::Line line) { listeners_.add(key_of(line), entity.index); });
  }

  const Wiring* fixed_ = nullptr;
  Wiring changing_;
  std::vector<Load> loads_;
  HashIndex load_of_line_;
  HashIndex listeners_;
  std::vector<Terminal> terminals_;     ///< By slot.
  std::vector<std::uint32_t> counted_;  ///< The slots that the next survey has to clear.
  std::vector<std::uint64_t> touched_;
};

}  // namespace gridwright
