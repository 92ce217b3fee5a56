#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <tuple>
#include <vector>

#include "engine/ecs/cell_index.hpp"
#include "engine/ecs/journal.hpp"
#include "engine/ecs/scenery.hpp"
#include "engine/ecs/tracking.hpp"

namespace gridwright {

template <class First, class... Others>
class View;

/// Entities and their components. Rows are read by value and changed only through the world, so that every write can
/// be journalled. A copy shares the scenery, copies the live entities and has no journal attached.
/// Misuse, such as writing to a stale handle or to scenery, throws std::logic_error.
class World {
 public:
  explicit World(Size size = {});
  explicit World(std::shared_ptr<const Scenery> scenery);

  /// Takes the lowest free slot from `lowest` on.
  Entity create(std::uint32_t lowest = 0);
  void destroy(Entity entity);
  bool alive(Entity entity) const {
    return is_live(entity) || (entity.is_scenery() && entity.slot() < scenery_->count());
  }
  /// How many entities there are, and how many of them are not scenery.
  std::size_t count() const { return live_count_ + scenery_->count(); }
  std::size_t live_count() const { return live_count_; }
  /// Those that are not scenery, in slot order.
  std::vector<Entity> live_entities() const;

  template <class T>
  std::size_t count() const {
    return count(component_id<T>);
  }
  template <class T>
  bool has(Entity entity) const {
    if (tables_[component_id<T>].contains(entity.index)) return versions_[entity.index] == entity.version;
    return entity.is_scenery() && scenery_row(entity, component_id<T>) != nullptr;
  }
  /// Null if absent. Valid until a component of this type is next added.
  template <class T>
  const T* try_get(Entity entity) const {
    const Table& table = tables_[component_id<T>];
    if (table.contains(entity.index) && versions_[entity.index] == entity.version) {
      return reinterpret_cast<const T*>(table.row_of<T>(entity.index));
    }
    return entity.is_scenery() ? reinterpret_cast<const T*>(scenery_row(entity, component_id<T>)) : nullptr;
  }
  /// A copy of a component that the entity must have.
  template <class T>
  T get(Entity entity) const {
    const T* found = try_get<T>(entity);
    if (found == nullptr) misuse("get of a component that the entity lacks");
    return from_row<T>(reinterpret_cast<const Word*>(found));
  }
  /// The live entity in the lowest slot that has the component, or no entity.
  template <class T>
  Entity first_live() const {
    const std::uint32_t slot = tables_[component_id<T>].next(0);
    return slot == Table::kEnd ? Entity{} : Entity{slot, versions_[slot]};
  }
  /// Adds a component that the entity must lack.
  template <class T>
  void emplace(Entity entity, const T& component = {}) {
    if (has<T>(entity)) misuse("emplace of a component that the entity already has");
    emplace_or_replace(entity, component);
  }
  template <class T>
  void emplace_or_replace(Entity entity, const T& component = {}) {
    std::array<Word, kRowWords<T> + 1> values{};
    if constexpr (kRowWords < T >> 0) std::memcpy(values.data(), &component, sizeof(T));
    write(entity, schema_of<T>(), values.data());
  }
  /// Whether there was one.
  template <class T>
  bool remove(Entity entity) {
    return remove(entity, component_id<T>);
  }
  /// Replaces a component with a copy that `edit(T&)` has changed.
  template <class T, class Edit>
  void update(Entity entity, Edit edit) {
    set_from<T>(entity, entity, edit);
  }
  /// Gives `target` the row of `source`, with whatever `overrides(T&)` changes in it.
  template <class T, class Overrides>
  void set_from(Entity target, Entity source, Overrides overrides) {
    T component = get<T>(source);
    overrides(component);
    emplace_or_replace(target, component);
  }

  /// Calls `visit(Entity)` for the live entities with a component, in slot order, and never looks at scenery.
  template <class T, class Visit>
  void each_live(Visit visit) const {
    const Table& table = tables_[component_id<T>];
    for (std::uint32_t slot = table.next(0); slot != Table::kEnd; slot = table.next(slot + 1))
      visit(Entity{slot, versions_[slot]});
  }
  /// The entities that have all these components. Put the rarest first.
  template <class... Components>
  View<Components...> view() const {
    return View<Components...>(*this);
  }

  Size size() const { return size_; }
  Cell cell_of(Entity entity) const { return get<Position>(entity); }
  /// Replaces the Position of an entity that has one, and returns the cell that it left. Moves are most of all writes,
  /// so they have this quick way of their own.
  Cell move(Entity entity, Cell to);
  /// Whether anything on the cell has one of these components. False off the board.
  template <class... Components>
  bool any_at(Cell cell) const;
  /// Calls `visit(Entity)` for all on the cell, in no particular order. It must not change positions.
  template <class Visit>
  void each_at(Cell cell, Visit visit) const;

  /// @cond internal
  // The same without types, for code that works from schemas.
  std::size_t table_count() const { return tables_.size(); }
  /// Null if nothing in this world has had the component.
  const Schema* schema(ComponentId id) const;
  std::size_t count(ComponentId id) const { return tables_[id].count() + scenery_->table(id).count(); }
  std::size_t live_count(ComponentId id) const { return tables_[id].count(); }
  const Word* row(Entity entity, ComponentId id) const {
    if (entity.is_scenery()) return scenery_row(entity, id);
    const Table& table = tables_[id];
    return table.contains(entity.index) && versions_[entity.index] == entity.version ? table.row(entity.index)
                                                                                     : nullptr;
  }
  void write(Entity entity, const Schema& schema, const Word* values);
  bool remove(Entity entity, ComponentId id);
  std::vector<Entity> entities_with(ComponentId id) const;
  template <class Visit>
  void each_live(ComponentId id, Visit visit) const {
    const Table& table = tables_[id];
    for (std::uint32_t slot = table.next(0); slot != Table::kEnd; slot = table.next(slot + 1))
      visit(Entity{slot, versions_[slot]});
  }
  /// `each_at` in its two halves, for a cell that is on the board.
  std::span<const std::uint32_t> scenery_at(Cell cell) const { return scenery_->slots_at(cell); }
  template <class Visit>
  void each_live_at(Cell cell, Visit visit) const {
    for (std::uint32_t slot = cells_.first(cell); slot != CellIndex::kNone; slot = cells_.next(slot, cell))
      visit(Entity{slot, versions_[slot]});
  }
  /// From now on, notes what changes for an index that is copied with the world.
  void track(std::unique_ptr<WorldIndex> index);
  Tracking& tracking() { return tracking_; }
  const Tracking& tracking() const { return tracking_; }
  /// Recorded, but with none of the checks and hooks of `create` and `destroy`. The slot has no rows.
  void revive(Entity entity);
  void release(Entity entity);
  /// As `rollback`, but by more writes, so that the journal shows both the changes and their taking back.
  void revert(std::size_t size);
  /// @endcond
  /// The kinds of component that an entity has.
  std::vector<const Schema*> components_of(Entity entity) const;

  /// Records later writes in `journal`, which must outlive its use here. Null stops recording.
  void attach(Journal* journal) { journal_.pointer = journal; }
  Journal* journal() const { return journal_.pointer; }
  /// Takes back, or makes again, the journal's changes from `first` up to `last`. Neither is recorded.
  void undo(const Journal& journal, std::size_t first, std::size_t last);
  void redo(const Journal& journal, std::size_t first, std::size_t last);
  /// Takes back and forgets all but the first `size` changes of the attached journal.
  void rollback(std::size_t size = 0) {
    undo(*journal(), size, journal()->size());
    journal()->truncate(size);
  }

  /// @cond internal
  // Unchecked and unrecorded, for putting back a state that the world has had. A version is odd while in use.
  std::uint32_t slot_count() const { return static_cast<std::uint32_t>(versions_.size()); }
  std::uint32_t slot_version(std::uint32_t slot) const { return slot < versions_.size() ? versions_[slot] : 0; }
  void restore_slot(std::uint32_t slot, std::uint32_t version);
  void restore_row(std::uint32_t slot, const Schema& schema, const Word* values);
  /// For a slot that is on the board.
  void restore_cell(std::uint32_t slot, Cell cell) {
    tables_[component_id<Position>].rows()[slot] = std::bit_cast<Word>(cell);
    cells_.move(slot, cell);
    if (tracking_.is_on()) [[unlikely]]
      tracking_.touch(slot, Tracking::kMoved);
  }
  /// @endcond

 private:
  template <class First, class... Others>
  friend class View;

  /// A pointer that copies do not inherit.
  struct Attachment {
    Journal* pointer = nullptr;

    Attachment() = default;
    Attachment(const Attachment& /*other*/) noexcept {}
    Attachment& operator=(const Attachment& /*other*/) noexcept {  // NOLINT(bugprone-unhandled-self-assignment)
      pointer = nullptr;
      return *this;
    }
    ~Attachment() = default;
  };

  [[noreturn]] static void misuse(const char* what);
  bool is_live(Entity entity) const {
    return entity.index < versions_.size() && versions_[entity.index] == entity.version;
  }
  const Word* scenery_row(Entity entity, ComponentId id) const {
    const Table& table = scenery_->table(id);
    return table.contains(entity.slot()) ? table.row(entity.slot()) : nullptr;
  }
  void record(Change::Kind kind, Entity entity, const Schema* schema, const Word* before, const Word* after) const;

  std::shared_ptr<const Scenery> scenery_;
  Size size_;
  std::vector<Table> tables_;
  std::vector<std::uint32_t> versions_;
  std::uint32_t live_count_ = 0;
  std::uint32_t first_free_ = 0;  ///< No lower slot is free.
  /// None from `last_lowest_` up to `first_free_above_` is, so that making many entities is not quadratic.
  std::uint32_t last_lowest_ = 0;
  std::uint32_t first_free_above_ = 0;
  CellIndex cells_;
  Attachment journal_;
  Tracking tracking_;
};

/// A join of components, yielding each entity with copies of its rows: live entities in slot order, then scenery.
/// Anything may be created, destroyed or changed during the loop. Each entity is tested when its turn comes, and
/// slots added after the loop began are not visited, so it always ends.
template <class First, class... Others>
class View {
 public:
  /// Where the loop stops.
  struct End {};

  explicit View(const World& world) : world_(&world), live_end_(static_cast<std::uint32_t>(world.versions_.size())) {}

  View begin() const {
    View iterator = *this;
    iterator.seek(0);
    return iterator;
  }
  End end() const { return {}; }
  bool operator==(End /*end*/) const { return !entity_; }
  void operator++() { seek(entity_.index + 1); }
  std::tuple<Entity, First, Others...> operator*() const {
    return {entity_, from_row<First>(row_), world_->get<Others>(entity_)...};
  }

 private:
  [[gnu::always_inline]] void seek(std::uint32_t index) {
    if (index < Entity::kSceneryBit) {
      const Table& live = world_->tables_[component_id<First>];
      for (index = live.next(index); index < live_end_; index = live.next(index + 1)) {
        if (take({index, world_->versions_[index]}, live)) return;
      }
      index = Entity::kSceneryBit;
    }
    const Table& scenery = world_->scenery_->table(component_id<First>);
    for (index = scenery.next(index - Entity::kSceneryBit); index != Table::kEnd; index = scenery.next(index + 1)) {
      if (take(Scenery::entity(index), scenery)) return;
    }
    entity_ = {};
  }

  bool take(Entity entity, const Table& table) {
    entity_ = entity;
    row_ = table.row_of<First>(entity.slot());
    return (world_->has<Others>(entity) && ...);
  }

  const World* world_;
  std::uint32_t live_end_;
  Entity entity_;
  const Word* row_ = nullptr;
};

/// @cond internal
inline Cell World::move(Entity entity, Cell to) {
  const Table& table = tables_[component_id<Position>];
  if (!table.contains(entity.index) || versions_[entity.index] != entity.version) {
    misuse("move of scenery, or of an entity that is not on the board");
  }
  const Word before = *table.row_of<Position>(entity.index);
  const auto after = std::bit_cast<Word>(to);
  if (before == after) return to;
  if (journal() != nullptr) {
    Word* rows = journal()->record(Change::Kind::changed, entity, table.schema(), 1);
    rows[0] = before;
    rows[1] = after;
  }
  restore_cell(entity.index, to);
  return std::bit_cast<Cell>(before);
}

inline void World::undo(const Journal& journal, std::size_t first, std::size_t last) {
  while (last > first) {
    const Change& change = journal.changes()[--last];
    if (change.schema == nullptr) {
      restore_slot(change.entity.index, change.entity.version - (change.kind == Change::Kind::created ? 1 : 0));
    } else if (change.kind == Change::Kind::changed && change.schema->id == component_id<Position>) {
      restore_cell(change.entity.index, std::bit_cast<Cell>(*journal.before(change)));
    } else {
      restore_row(change.entity.index, *change.schema, journal.before(change));
    }
  }
}

template <class... Components>
[[gnu::always_inline]] inline bool World::any_at(Cell cell) const {
  if (!size_.contains(cell)) return false;
  if ((scenery_->any_at(component_id<Components>, cell) || ...)) return true;
  if ((tables_[component_id<Components>].count() | ...) == 0) return false;
  for (std::uint32_t slot = cells_.first(cell); slot != CellIndex::kNone; slot = cells_.next(slot, cell)) {
    if ((tables_[component_id<Components>].contains(slot) || ...)) return true;
  }
  return false;
}

template <class Visit>
void World::each_at(Cell cell, Visit visit) const {
  if (!size_.contains(cell)) return;
  for (const std::uint32_t slot : scenery_->slots_at(cell)) visit(Scenery::entity(slot));
  for (std::uint32_t slot = cells_.first(cell); slot != CellIndex::kNone; slot = cells_.next(slot, cell)) {
    visit(Entity{slot, versions_[slot]});
  }
}
/// @endcond

}  // namespace gridwright
