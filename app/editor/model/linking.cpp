#include "app/editor/model/linking.hpp"

#include <algorithm>

#include "app/editor/model/layers.hpp"
#include "app/editor/model/specs.hpp"
#include "engine/rules/basics.hpp"
#include "engine/rules/damage.hpp"
#include "engine/rules/locks.hpp"
#include "engine/rules/pathfinding.hpp"
#include "engine/rules/portals.hpp"

namespace gridwright::editor {
namespace {

template <class T>
const Field& first_field() {
  return schema_of<T>().fields.front();
}

void set(const Document& document, Level& level, Spot spot, const Schema& schema, const Field& field,
         const Value& value) {
  edit_spec(level, spot, [&](EntitySpec& spec) {
    const Piece* base = document.resolver().prefab(spec.prefab);
    add_component(spec, base, schema);
    set_field(spec, base, schema, field, value);
  });
}

template <class T>
void set(const Document& document, Level& level, Spot spot, const Value& value) {
  set(document, level, spot, schema_of<T>(), first_field<T>(), value);
}

bool can_chase(const Piece& piece) {
  return piece.has<Pathfinding>() || (layer_of(piece) == Layer::actors && piece.has<Damage>() && !piece.has<Agent>());
}

/// The first reference that is unset, else the first.
std::optional<Piece::Link> other_reference(const Piece& piece) {
  std::optional<Piece::Link> best;
  for (const Piece::Component& component : piece.components) {
    if (component.schema == &schema_of<Portal>() || component.schema == &schema_of<Pathfinding>()) continue;
    for (const Field& field : component.schema->fields) {
      if (field.type != FieldType::link || (best && (best->target.empty() || !piece.target(field).empty()))) continue;
      best = {component.schema, &field, piece.target(field)};
    }
  }
  return best;
}

void unset_links_back(const Document& document, Level& level, Spot spot) {
  const std::string& id = document.piece(spot).id;
  for (const auto& [other, piece] : document.index().entries()) {
    for (const Piece::Link& link : piece->links) {
      if (link.field->mutual && link.target == id) set(document, level, other, *link.schema, *link.field, {});
    }
  }
}

void pair_portals(const Document& document, Level& level, Spot from, Spot to) {
  unset_links_back(document, level, from);
  unset_links_back(document, level, to);
  const std::string from_id = ensure_id(document, level, from);
  set<Portal>(document, level, from, ensure_id(document, level, to));
  set<Portal>(document, level, to, from_id);
}

/// The door takes the key's key_id. If they have the same one already and share it with others, as all freshly painted
/// keys and doors do, the drag can only mean that these two belong together, so they get a new one.
void fit_key(const Document& document, Level& level, Spot key, Spot door) {
  std::map<std::string, int> keys;
  std::map<std::string, int> locks;
  for (const auto& [spot, piece] : document.index().entries()) {
    if (spot == key || spot == door) continue;
    if (const auto other = piece->get<Key>()) ++keys[other->key_id.text()];
    if (const auto other = piece->get<Locked>()) ++locks[other->key_id.text()];
  }
  std::string key_id = document.piece(key).get<Key>()->key_id.text();
  if (key_id == document.piece(door).get<Locked>()->key_id.text() && (keys[key_id] > 0 || locks[key_id] > 0)) {
    for (int i = 0; keys[key_id] > 0 || locks[key_id] > 0; ++i) {
      key_id = i < 26 ? std::string(1, static_cast<char>('a' + i)) : "k" + std::to_string(i);
    }
  }
  set<Key>(document, level, key, key_id);
  set<Locked>(document, level, door, key_id);
}

}  // namespace

std::string ensure_id(const Document& document, Level& level, Spot spot) {
  const EntitySpec& spec = level.board.at(spot.cell)[spot.index];
  if (!spec.id.empty()) return spec.id;
  std::set<std::string> just_given;
  if (level.size() == document.level().size()) {
    level.board.each_difference(document.level().board, [&](Cell cell) {
      for (const EntitySpec& other : level.board.at(cell)) just_given.insert(other.id);
    });
  }
  const std::string stem = spec.prefab.empty() ? "entity" : spec.prefab;
  std::string id = fresh_name(stem == "agent" ? stem : stem + "1", [&](const std::string& name) {
    return document.index().has_id(name) || just_given.contains(name);
  });
  edit_spec(level, spot, [&](EntitySpec& edited) { edited.named(id); });
  return id;
}

bool can_link_from(const Piece& piece) {
  return piece.has<Portal>() || piece.has<Key>() || piece.has<Locked>() || can_chase(piece) || other_reference(piece);
}

std::optional<std::string> connect(const Document& document, Level& level, Spot from, Spot to) {
  if (from == to) return std::nullopt;
  const Piece& source = document.piece(from);
  const Piece& target = document.piece(to);
  if (source.has<Portal>() && target.has<Portal>()) {
    pair_portals(document, level, from, to);
    return "Pair portals";
  }
  const bool from_key = source.has<Key>() && target.has<Locked>();
  if (from_key || (source.has<Locked>() && target.has<Key>())) {
    fit_key(document, level, from_key ? from : to, from_key ? to : from);
    return "Fit key to door";
  }
  const std::optional<Piece::Link> reference = other_reference(source);
  if (can_chase(source) && (reference ? target.has<Agent>() : layer_of(target) != Layer::terrain)) {
    set<Pathfinding>(document, level, from, ensure_id(document, level, to));
    return "Set chase target";
  }
  if (!reference) return std::nullopt;
  set(document, level, from, *reference->schema, *reference->field, ensure_id(document, level, to));
  return "Set " + reference->schema->name + "." + reference->field->name;
}

void disconnect(const Document& document, Level& level, Spot spot) {
  unset_links_back(document, level, spot);
  for (const Piece::Link& link : document.piece(spot).links) set(document, level, spot, *link.schema, *link.field, {});
}

void link_new_pieces(const Document& document, Level& level, std::span<const Cell> cells) {
  const LevelIndex& index = document.index();
  std::vector<Spot> lone_portals;
  bool painted_portal = false;
  for (const auto& [spot, piece] : index.entries()) {
    const bool is_lone = piece->has<Portal>() && piece->target(first_field<Portal>()).empty() &&
                         index.first_naming(first_field<Portal>(), piece->id) == nullptr;
    const bool is_idle = piece->has<Pathfinding>() && piece->target(first_field<Pathfinding>()).empty();
    if (!is_lone && !is_idle) continue;
    const bool is_new = std::ranges::find(cells, spot.cell) != cells.end();
    if (is_lone) lone_portals.push_back(spot);
    painted_portal = painted_portal || (is_lone && is_new);
    if (is_idle && is_new && index.agent())
      set<Pathfinding>(document, level, spot, ensure_id(document, level, *index.agent()));
  }
  if (painted_portal && lone_portals.size() == 2) pair_portals(document, level, lone_portals[0], lone_portals[1]);
}

void rename_id(const Resolver& resolver, Level& level, const std::string& from, const std::string& to) {
  edit_every_spec(level, [&](EntitySpec& spec) {
    if (spec.id == from) spec.id = to;
    edit_links(spec, resolver, [&](const Field& /*field*/, std::string& target) {
      if (target == from) target = to;
    });
  });
}

}  // namespace gridwright::editor
