#pragma once

#include <map>
#include <memory>
#include <set>
#include <vector>

#include "engine/language/program.hpp"
#include "engine/level/resolver.hpp"

namespace gridwright {

enum class Role;

/// What a level's own rules make of pieces that would otherwise be just ground or walls. One thread at a time.
class RuleRoles {
 public:
  RuleRoles(std::shared_ptr<const language::Program> program, const Resolver& resolver);

  /// `usual` is its role with no rules. It keeps that unless they tell it from a plain floor or wall.
  Role role_of(const Piece& piece, Role usual) const;

 private:
  bool tells_apart(language::PieceClass piece, language::PieceClass plain) const;
  Role work_out(language::PieceClass piece, Role usual) const;

  std::shared_ptr<const language::Program> program_;
  std::set<int> selectors_;  ///< Those of the rules, the conditions and `player`, which leaves out the layers'.
  language::PieceClass floor_;
  language::PieceClass wall_;
  std::set<int> player_layers_;
  std::set<int> busy_layers_;  ///< Those that hold something other than ground.
  mutable std::map<std::tuple<int, Word, Role>, Role> known_;
};

}  // namespace gridwright
