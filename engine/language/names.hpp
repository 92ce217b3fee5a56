#pragma once

#include <map>
#include <optional>
#include <set>

#include "engine/language/program.hpp"

namespace gridwright::language {

/// What a name stands for: a prefab, a component, or a group of those.
struct Meaning {
  std::string name;
  std::vector<int> members{};  ///< A prefab or a component is its own only member.
  bool is_group = false;
  bool is_aggregate = false;
  int kind = -1;       ///< The prefab of this name, if there is one.
  int component = -1;  ///< Its bit, if it matches by component.
  int rank = 1 << 30;  ///< Its place in the `layer` lines.
  int selector = -1;
};

/// Resolves the names of one text, and fills in its program's selectors, layers and player.
class Names {
 public:
  Names(Program& program, Diagnostics& diagnostics);

  /// Reports a name that means nothing. `others` gives more words that it may be a slip for.
  std::optional<int> find(const Name& name, const std::function<std::vector<std::string>()>& others = {});
  const Meaning& operator[](int meaning) const { return meanings_[static_cast<std::size_t>(meaning)]; }
  /// Reports an unknown one, and gives null.
  const Schema* component(const Name& name);
  /// Gives the component a bit in each PieceClass.
  int bit_of(const Schema& component, Span where);

  int selector_of(int meaning, Span where);
  /// -1 if it has none, and kSeveral if its members differ.
  int layer_of(int meaning) const;
  static constexpr int kSeveral = -2;
  bool has_member_on(int meaning, int layer) const;
  /// Whether every piece of the one, as its prefab makes it, is also one of the other.
  bool is_within(int meaning, int other) const;

  /// Call once all selectors have been asked for.
  void finish();

 private:
  template <class Visit>
  void each_ancestor(int kind, Visit visit) const;
  std::optional<int> lookup(const Name& name);
  int add_atom(int kind, const Schema* component, Span where);
  const std::set<int>& layers_of(int meaning) const;
  void define(const Definition& definition);
  void define_layers();
  void define_player();

  Program* program_;
  Diagnostics* diagnostics_;
  std::vector<Meaning> meanings_;
  std::map<std::string, int> groups_;  ///< By name in lower case.
  std::map<std::string, int> kinds_;   ///< By name as it is, and in lower case unless another has that.
  std::map<std::pair<int, const Schema*>, int> atoms_;
  std::vector<int> selected_;  ///< The meaning of each selector.
  // Remembered, since every variant asks again.
  mutable std::map<int, std::set<int>> layers_;
  mutable std::map<std::pair<int, int>, bool> within_;
};

}  // namespace gridwright::language
