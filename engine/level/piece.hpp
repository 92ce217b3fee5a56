#pragma once

#include <string>
#include <vector>

#include "engine/level/entity_spec.hpp"
#include "engine/rules/fwd.hpp"

namespace gridwright {

/// The editor's layers, bottom first. A piece's follows from what it is, so files do not store it.
enum class Layer { terrain, items, actors };

/// An entity with its prefabs resolved: typed rows, links by id, and what it holds. A Resolver makes one from a level
/// and `piece_of` from a state, so that drawing and writing have one form to read. Link fields in the rows are unset.
struct Piece {
  /// A component's values, laid out as its schema says.
  struct Component {
    const Schema* schema = nullptr;
    Row row;
  };
  /// A link field, and the id that it names.
  struct Link {
    const Schema* schema = nullptr;
    const Field* field = nullptr;
    std::string target;
  };
  struct Holding;

  std::string id;
  std::string prefab;
  std::vector<Component> components;  ///< By name.
  std::vector<Link> links;            ///< Only those that are set.
  std::vector<Holding> held;          ///< Items, then effects.
  /// The layer of the catalog's prefab that it is built on or, with none, whose picture it has.
  Layer prefab_layer = Layer::actors;

  /// Null if the piece lacks the component.
  const Component* find(const Schema& schema) const;
  const Component* find(std::string_view name) const;
  template <class T>
  bool has() const {
    return find(schema_of<T>()) != nullptr;
  }
  template <class T>
  std::optional<T> get() const {
    const Component* component = find(schema_of<T>());
    return component != nullptr ? std::optional(from_row<T>(component->row.data())) : std::nullopt;
  }

  /// The id that a link names. Empty if unset.
  std::string target(const Field& field) const;
  void set_target(const Schema& schema, const Field& field, std::string target_id);
  /// Adds the component, with its defaults, if it is missing.
  Component& add(const Schema& schema);
  void remove(const Schema& schema);

  /// A field as a file holds it; held entities come with all their components written out.
  Value value(const Component& component, const Field& field) const;
  /// The first field of its components that is a `mutual` link, with what that names.
  std::optional<Link> mutual_link() const;
  /// Whether every component makes this promise.
  bool all_promise(bool Promises::*promise) const;
  /// The same, in a level that may have replaced some.
  bool all_promise(bool Promises::*promise, const ComponentPromises& promises) const;
  /// This one and all that it holds, at any depth.
  std::size_t entity_count() const;
};

/// A piece that another holds, and the component that holds it: `inventory` or `status`.
struct Piece::Holding {
  const Schema* pocket = nullptr;
  Piece piece;
};

/// With no prefab and every component and field written out.
EntitySpec written_out(const Piece& piece);

}  // namespace gridwright
