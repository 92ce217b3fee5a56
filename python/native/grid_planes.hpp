#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "engine/base/result.hpp"
#include "engine/level/resolver.hpp"
#include "engine/rules/ruleset.hpp"
#include "engine/rules/state.hpp"

namespace gridwright {

/// A level's states as bytes by row, column and channel. Scenery is drawn once, so an update costs what can change.
///
/// The channel "COMPONENT" counts the pieces on a cell that have it, and "COMPONENT.FIELD" is their largest value of
/// it. "kind:PREFAB" counts those made from a prefab. With "held:" in front, any of them is about what the cell's
/// pieces hold.
class GridPlanes {
 public:
  static Result<GridPlanes> of(const State& start, const Resolver& resolver, const std::vector<std::string>& channels);

  /// The state must be of the same level.
  void update(const State& state);
  /// They stay where they are.
  const std::uint8_t* bytes() const { return bytes_.data(); }

 private:
  /// Holds no pointers, since a level's own components are declared anew at each reset.
  struct Channel {
    ComponentId component = 0;
    std::optional<Field> field{};
    bool held = false;
    Symbol kind{};  ///< In place of the component.
  };

  static Result<Channel> parse_channel(std::string_view name, const std::vector<const Schema*>& schemas,
                                       const Resolver& resolver);
  void draw(const State& state, Entity entity, std::size_t channel);
  std::int64_t number_of(const Field& field, const Word* row);
  std::int64_t number_of(Symbol text);

  std::vector<Channel> channels_;
  std::vector<std::uint8_t> bytes_;
  std::vector<std::pair<std::size_t, std::uint8_t>> overwritten_;  ///< By live entities, in order.
  std::vector<Symbol> texts_;
};

/// The channels that show what a level's own rules read and change. They depend on its rules and prefabs, not its
/// board.
std::vector<std::string> rule_channels(const State& start, const Catalog& catalog);

}  // namespace gridwright
