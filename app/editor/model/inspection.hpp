#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "app/editor/model/document.hpp"
#include "engine/rules/holding.hpp"

namespace gridwright::editor {

/// What the inspector edits: the selection or a prefab, or something that one of those holds.
struct Subject {
  struct HeldStep {
    Pocket pocket = Pocket::inventory;
    std::size_t index = 0;

    bool operator==(const HeldStep&) const = default;
  };

  std::optional<std::string> prefab{};
  std::vector<HeldStep> held{};

  bool operator==(const Subject&) const = default;
};

/// One of the subject's entities. It points into the document's resolver, so it is good until the next edit.
struct Inspected {
  EntitySpec spec;
  Piece piece;
  const Piece* base = nullptr;  ///< Its prefab.
  std::size_t count = 1;        ///< How many selected entities share this very spec.
};

std::vector<Inspected> inspect(const Document& document, const Subject& subject);

using SubjectEdit = std::function<void(EntitySpec& spec, const Piece* base)>;
/// Changing a built-in prefab makes a prefab of the level's own that replaces it.
void modify(const Document& document, Draft& draft, const Subject& subject, const SubjectEdit& edit);

/// What a spec holds in a pocket: its own list, else its prefab's.
std::vector<EntitySpec> held_specs(const Resolver& resolver, const EntitySpec& spec, const Piece* base, Pocket pocket);
void set_held_specs(EntitySpec& spec, const Piece* base, Pocket pocket, const std::vector<EntitySpec>& held);

/// One field across entities that all have its component.
struct FieldSummary {
  Value value;              ///< The first entity's.
  bool mixed = false;       ///< Whether another has a different one.
  bool overridden = false;  ///< Whether any differs from its prefab.
};
FieldSummary summarise(const std::vector<Inspected>& entities, const Schema& schema, const Field& field);

/// Gives the one entity of the subject an id, or none, and keeps links to it. Says why not if the id is taken.
std::optional<std::string> set_id(Document& document, const Subject& subject, const std::string& id);

}  // namespace gridwright::editor
