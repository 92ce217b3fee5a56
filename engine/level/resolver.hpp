#pragma once

#include <map>
#include <memory>
#include <string>
#include <unordered_map>
#include <vector>

#include "engine/level/catalog.hpp"
#include "engine/level/piece.hpp"
#include "engine/level/problem.hpp"

namespace gridwright {

inline constexpr int kDeepestNesting = 64;       ///< Prefabs built on prefabs, and entities held in entities.
inline constexpr std::size_t kMostHeld = 10000;  ///< By one entity, at all depths.

/// Turns specs into pieces by one level's prefabs and components. What it cannot use it reports and skips, so that an
/// invalid level can still be drawn and mended. Its pieces point at its schemas and must not outlive it.
/// The catalog must outlive it. One thread at a time.
class Resolver {
 public:
  explicit Resolver(const Level& level, const Catalog& catalog);

  /// Whether `level` has the prefabs and components that this was made from.
  bool fits(const Level& level) const;

  Piece resolve(const EntitySpec& spec) const;
  /// Adds what is wrong to `problems`, with paths that start with `path`.
  Piece resolve(const EntitySpec& spec, const std::string& path, Problems& problems) const;
  /// Remembered, so a stack that covers many cells is resolved once. Valid until `forget_stacks`.
  const std::vector<Piece>& resolve(const Stack& stack) const;
  void forget_stacks() const { stacks_.clear(); }
  std::size_t stacks_remembered() const { return stacks_.size(); }

  /// The shortest spec for a piece: its prefab, and what differs from that.
  EntitySpec shorten(const Piece& piece) const;

  /// Sets `Piece::prefab_layer`, which a piece taken from a state lacks.
  void note_prefab_layer(Piece& piece) const;

  /// Null if there is none by this name.
  const Piece* prefab(std::string_view name) const;
  /// What the spec of one of the level's prefabs builds on. One that names itself means the built-in.
  const Piece* base_of(const Prefab& definition) const;
  const Schema* component(std::string_view name) const;
  /// The built-in ones, then the level's.
  const std::vector<std::string>& prefab_names() const { return prefab_names_; }
  const std::vector<const Schema*>& components() const { return components_; }
  const std::vector<std::shared_ptr<const Schema>>& own_components() const { return own_components_; }
  const Catalog& catalog() const { return *catalog_; }
  /// These rules, compiled with this level's names. The last is remembered. Never null.
  const std::shared_ptr<const language::Program>& program(const std::vector<std::string>& rules) const;
  /// What is wrong with the level's prefabs and components themselves.
  const Problems& definition_problems() const { return definition_problems_; }

 private:
  using Pieces = std::map<std::string, Piece, std::less<>>;
  struct ResolvedStack {
    Stack keeps_identity;
    std::vector<Piece> pieces;
  };
  class Merger;

  const Catalog* catalog_;
  std::vector<Prefab> prefab_specs_;
  Value component_declarations_;
  std::vector<std::shared_ptr<const Schema>> own_components_;
  std::vector<const Schema*> components_;
  std::vector<std::string> prefab_names_;
  Pieces built_ins_;
  Pieces own_prefabs_;
  Problems definition_problems_;
  mutable std::unordered_map<const void*, ResolvedStack> stacks_;
  mutable std::shared_ptr<const language::Program> program_;
};

/// The parameters of a move function or an objective as a row, with what is wrong added to `problems`.
Row resolve_parameters(const Schema* schema, const Value& parameters, const std::string& path, Problems& problems);

}  // namespace gridwright
