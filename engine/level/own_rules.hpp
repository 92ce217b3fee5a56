#pragma once

#include <set>

#include "engine/language/program.hpp"
#include "engine/level/spawns.hpp"

// A level's own rules, as the rest of the level sees them.
namespace gridwright {

/// The names that a level gives its rules.
language::Vocabulary vocabulary_of(const Resolver& resolver);
/// Null for a level with no rules, or only comments. It may have errors.
std::shared_ptr<const language::Program> program_of(const Level& level, const Resolver& resolver);

/// Whether the level's rules say who plays, so that it needs no agent.
bool names_its_player(const Level& level, const Resolver& resolver);

language::PieceClass class_of(const language::Program& program, const Piece& piece);

/// Its lines, with `run_rules_on_level_start` commented out.
std::vector<std::string> without_opening(const language::Program& program);

/// Adds the prefabs that the rules make.
void add_made_prefabs(const language::Program& program, Spawns& spawns);

/// The lines, from 1, of rules that can never match in this level, and whose going would join no others in a group.
std::vector<int> idle_rule_lines(const Level& level, const Catalog& catalog);

/// Checks a level's rules, and what they ask of its pieces.
class RulesChecker {
 public:
  RulesChecker(const Level& level, const Resolver& resolver) : level_(&level), program_(program_of(level, resolver)) {}

  /// Null as for `program_of`.
  const language::Program* program() const { return program_.get(); }
  /// Call for each piece on the board, and each that may be made.
  void see(const Piece& piece, bool is_made);
  void finish(Problems& problems) const;
  /// Of rules that can never match and conditions that are decided, among the pieces seen.
  std::vector<language::Diagnostic> idle_lines() const;

 private:
  const Level* level_;
  std::shared_ptr<const language::Program> program_;
  std::set<std::pair<int, Word>> classes_;
  bool has_player_ = false;
};

}  // namespace gridwright
