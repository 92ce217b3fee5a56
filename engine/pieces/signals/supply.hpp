#pragma once

#include <array>
#include <span>
#include <vector>

#include "engine/base/hash_index.hpp"
#include "engine/pieces/signals/power.hpp"
#include "engine/pieces/signals/wiring.hpp"

namespace gridwright {

/// What the sources send along each line, and who listens to it.
class Supply {
 public:
  /// Looks at the whole state.
  void survey(const State& state);
  /// Takes in what has changed since, and returns the slots of all whose power may be wrong now.
  const std::vector<std::uint32_t>& follow(const World& world, std::span<const Change> changes,
                                           std::span<const Cell> changed_cells);

  bool feeds(Cell cell, const Powered& powered) const;
  const Wiring& wiring() const { return fixed_ != nullptr ? *fixed_ : changing_; }

 private:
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
  /// The keys of the lines that a piece is on, then zeros.
  using Lines = std::array<std::uint64_t, 5>;
  /// An entity as it was last counted.
  struct Terminal {
    Lines sends{};
    Lines listens{};
    bool on = false;
  };

  template <class T>
  Lines lines_of(const World& world, Entity entity) const;
  Load& load_of(std::uint64_t line);
  void recount(const World& world, Entity entity);
  void enlist(const World& world, Entity entity);
  void rewire(const World& world, std::span<const Cell> changed_cells);

  const Wiring* fixed_ = nullptr;
  Wiring changing_;
  bool is_rewired_ = false;  ///< Whether `changing_` has moved on from its list of wires.
  std::vector<Load> loads_;
  HashIndex load_of_line_;
  HashIndex listeners_;
  std::vector<Terminal> terminals_;     ///< By slot.
  std::vector<std::uint32_t> counted_;  ///< The slots that the next survey has to clear.
  std::vector<std::uint64_t> touched_;
  std::vector<std::uint32_t> doubtful_;
  std::vector<Cell> rewired_;
};

}  // namespace gridwright
