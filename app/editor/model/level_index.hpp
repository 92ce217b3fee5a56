#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "engine/level/resolver.hpp"

namespace gridwright::editor {

struct Arrow {
  Spot from;
  Spot to;
  const LinkRole* role = nullptr;  ///< Of the name that the two share. Null for a link by an id.
};

/// Where the few entities are that others refer to: those with ids or links, the `linkable`,
/// and those drawn outside their cell. An update costs the cells that changed and those entities, not the board.
class LevelIndex {
 public:
  using Entry = PlacedPiece;

  LevelIndex() = default;
  LevelIndex(LevelIndex&&) = default;
  LevelIndex& operator=(LevelIndex&&) = default;
  ~LevelIndex() = default;

  /// Pass the same resolver each time, or call `clear` first.
  void update(const Board& board, const Resolver& resolver);
  void clear() { *this = {}; }

  const std::vector<Entry>& entries() const { return entries_; }
  /// The entity with this id or, for a held one, its holder on the board.
  std::optional<Spot> find(const std::string& id) const;
  bool has_id(const std::string& id) const { return ids_.contains(id); }
  const std::map<std::string, Spot>& ids() const { return ids_; }
  std::optional<Spot> agent() const { return agent_; }
  /// A wide piece that covers this cell from another.
  std::optional<Spot> reaching_over(Cell cell) const;
  const std::vector<Arrow>& arrows() const { return arrows_; }
  /// The entity that an unset mutual link, such as a portal's, leads to.
  const Entry* first_naming(const Field& field, const std::string& id) const;

 private:
  void note_cell(Cell cell, const Resolver& resolver);
  void note_ids(const Piece& piece, Spot spot);
  void derive(const Catalog& catalog);
  void derive_arrows_by_name(const LinkRole& role);
  void note_span(Spot spot, Size span);

  Board board_;
  std::map<Spot, Piece> pieces_;
  std::vector<Entry> entries_;
  std::map<std::string, Spot> ids_;
  std::map<std::pair<const Field*, std::string>, std::size_t> first_naming_;
  std::optional<Spot> agent_;
  std::vector<Arrow> arrows_;
  std::map<std::pair<int, int>, Spot> reached_;
};

/// Fills in mutual links that the other end sets. Returns whether the piece has any left to the other end.
bool complete_links(Piece& piece, const LevelIndex& index);

}  // namespace gridwright::editor
