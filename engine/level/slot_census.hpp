#pragma once

#include <unordered_map>

#include "engine/language/slot_rules.hpp"
#include "engine/level/spawns.hpp"
#include "engine/rules/lifecycle.hpp"

namespace gridwright {

/// Decides whether a level's pieces can be kept in slots: each is its prefab and no more, no built-in system has a use
/// for it, and no two of one layer share a cell.
class SlotCensus {
 public:
  SlotCensus(const Level& level, const Resolver& resolver, std::shared_ptr<const language::Program> program,
             const ComponentPromises& promises);

  /// For each piece of the board, cell by cell. False once the answer is no.
  bool add(const Piece& piece, Cell cell);
  /// Null for no. For yes, it adds to `spawns` what an undo or a restart may have to bring back.
  std::shared_ptr<const language::SlotRules> rules(const Lifecycle& lifecycle, Spawns& spawns) const;

 private:
  bool is_inert(const Piece& piece) const;
  /// -1 for a piece that the rules do not see. Nothing for one that is not plain.
  std::optional<int> kind_of(const Piece& piece) const;

  const Level* level_;
  const Resolver* resolver_;
  std::shared_ptr<const language::Program> program_;
  const ComponentPromises* promises_;
  std::unordered_map<const Piece*, std::optional<int>> kinds_;
  std::vector<int> counts_;                      ///< By occupant.
  std::vector<std::optional<Cell>> last_cells_;  ///< By layer.
};

}  // namespace gridwright
