#include "app/editor/model/linking.hpp"

#include <algorithm>

#include "app/editor/model/channels.hpp"
#include "app/editor/model/layers.hpp"
#include "app/editor/model/specs.hpp"
#include "app/editor/model/tags.hpp"
#include "engine/pieces/guards/guards.hpp"
#include "engine/pieces/guards/pathfinding.hpp"
#include "engine/pieces/items/locks.hpp"
#include "engine/pieces/motion/portals.hpp"
#include "engine/pieces/signals/power.hpp"
#include "engine/pieces/signals/triggers.hpp"
#include "engine/rules/basics.hpp"
#include "engine/rules/damage.hpp"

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
  if (piece.has<Guard>()) return false;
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
    key_id = fresh_tag(hash_of_this_run().add(key.cell).add(door.cell),
                       [&](const std::string& tag) { return keys.contains(tag) || locks.contains(tag); });
  }
  set<Key>(document, level, key, key_id);
  set<Locked>(document, level, door, key_id);
}

template <class T>
void set_named(const Document& document, Level& level, Spot spot, std::string_view field, const Value& value) {
  set(document, level, spot, schema_of<T>(), *schema_of<T>().find(field), value);
}

std::string share_channel(const Document& document, Level& level, Spot source, Spot consumer) {
  const std::string channel = joining_channel(document, source, consumer);
  set_named<Source>(document, level, source, "channel", channel);
  set_named<Powered>(document, level, consumer, "channel", channel);
  if (document.piece(consumer).has<Trigger>()) set_named<Trigger>(document, level, consumer, "when", "powered");
  return "Wire on channel " + channel;
}

/// A trigger first needs what it waits for. Then it opens what stands fast, removes other pieces and spawns on floor.
std::optional<std::string> aim_trigger(const Document& document, Level& level, Spot from, Spot to) {
  const Piece& target = document.piece(to);
  const Trigger trigger = *document.piece(from).get<Trigger>();
  if (is_ground(target)) {
    if (trigger.spawn.text().empty()) return std::nullopt;
    const Offset offset = to.cell - from.cell;
    set_named<Trigger>(document, level, from, "spawn_offset", Value::list({offset.x, offset.y}));
    return "Spawn here";
  }
  std::string field = target.has<Blocking>() && !target.has<Pushable>() ? "open" : "remove";
  if (trigger.when == When::gone && document.piece(from).target(*schema_of<Trigger>().find("watched")).empty())
    field = "watched";
  set_named<Trigger>(document, level, from, field, ensure_id(document, level, to));
  return "Set trigger." + field;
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
  const auto is_taken = [&](const std::string& name) {
    return document.index().has_id(name) || just_given.contains(name);
  };
  // Two branches that name the same entity should agree on its id: so there is no chance in that of the one agent, nor
  // in that of an entity that stands where the file had it.
  const bool is_from_file = std::ranges::count(document.history().front().level.board.at(spot.cell), spec) > 0;
  std::string id = stem == "agent" && !is_taken(stem)
                       ? stem
                       : tagged(stem, (is_from_file ? Hash() : hash_of_this_run()).add(spot.cell), is_taken);
  edit_spec(level, spot, [&](EntitySpec& edited) { edited.named(id); });
  return id;
}

bool can_link_from(const Piece& piece) {
  return piece.has<Portal>() || piece.has<Key>() || piece.has<Locked>() || can_chase(piece) || other_reference(piece) ||
         piece.has<Source>() || can_be_powered(piece);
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
  if (source.has<Source>() && can_be_powered(target)) return share_channel(document, level, from, to);
  if (source.has<Trigger>()) return aim_trigger(document, level, from, to);
  if (can_be_powered(source) && target.has<Source>()) return share_channel(document, level, to, from);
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
  const Piece& piece = document.piece(spot);
  if (piece.has<Source>()) set_named<Source>(document, level, spot, "channel", "");
  if (!piece.has<Powered>()) return;
  // What was given an input by a link runs by itself again.
  const Piece* base = document.resolver().prefab(piece.prefab);
  if (base != nullptr && !base->has<Powered>()) {
    edit_spec(level, spot, [&](EntitySpec& spec) { remove_component(spec, base, schema_of<Powered>()); });
  } else {
    set_named<Powered>(document, level, spot, "channel", "");
  }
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
