#pragma once

#include <cstdint>
#include <map>
#include <string>

#include "app/editor/model/level_index.hpp"

namespace gridwright::editor {

/// All of a level that play depends on: where two are equal, the same actions win. Unlike a transcript's fingerprint,
/// it has the seed of a level with chance, and leaves out what no rule reads: looks, scores, the designer's own data
/// and the names of prefabs. Where the level has rules of its own, it has as much of those as the rules can tell apart.
struct LevelFingerprint {
  Level settings;  ///< With no board and no definitions, unless levels bring rules.
  std::uint64_t pieces = 0;
  std::uint64_t links = 0;
  std::uint64_t rules = 0;  ///< Their text, the fields that they use and the prefabs that they make.

  bool operator==(const LevelFingerprint&) const = default;
};

/// Takes the fingerprints of one level as it is edited. Each costs the cells that changed since the last, not the
/// board.
class Fingerprinter {
 public:
  /// The resolver and the index are the level's. Pass the same resolver each time, or call `clear` first.
  LevelFingerprint take(const Level& level, const Resolver& resolver, const LevelIndex& index);
  void clear() { *this = {}; }

 private:
  bool is_read(const Schema& schema) const;
  /// 0 for a piece that is only decoration.
  std::uint64_t hash_of(const Piece& piece, const Resolver& resolver, int spawn_depth = 0);
  std::uint64_t hash_of_spawned(const std::string& prefab, const Resolver& resolver, int spawn_depth);
  std::uint64_t hash_of_kind(const Piece& piece) const;
  std::uint64_t hash_of_rules(const Resolver& resolver);
  void follow_board(const Board& board, const Resolver& resolver);
  std::uint64_t hash_of_links(const Level& level, const Resolver& resolver, const LevelIndex& index) const;

  std::pair<std::string, std::string> rule_names_;
  std::shared_ptr<const language::Program> program_;
  Reads reads_;  ///< Of the move function, the objective and the level's own rules together.
  Board board_;
  std::uint64_t sum_ = 0;  ///< Over the cells of `board_`.
  std::map<std::string, std::uint64_t> spawned_;
};

}  // namespace gridwright::editor
