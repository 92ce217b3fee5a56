#include "engine/ecs/world.hpp"

#include <algorithm>

#include "engine/base/throw_or_abort.hpp"

namespace gridwright {
namespace {

std::shared_ptr<const Scenery> bare_board(Size size) {
  auto scenery = std::make_shared<Scenery>(size);
  scenery->finish();
  return scenery;
}

bool in_use(std::uint32_t version) { return version % 2 == 1; }

}  // namespace

World::World(Size size) : World(bare_board(size)) {}

World::World(std::shared_ptr<const Scenery> scenery)
    : scenery_(std::move(scenery)), size_(scenery_->size()), tables_(scenery_->table_count()), cells_(size_) {}

void World::misuse(const char* what) { throw_or_abort(std::logic_error(what)); }

Entity World::create(std::uint32_t lowest) {
  while (in_use(slot_version(first_free_))) ++first_free_;
  std::uint32_t slot = std::max({first_free_, lowest, lowest == last_lowest_ ? first_free_above_ : 0});
  while (in_use(slot_version(slot))) ++slot;
  last_lowest_ = lowest;
  first_free_above_ = slot;
  const Entity entity{slot, slot_version(slot) + 1};
  revive(entity);
  return entity;
}

void World::revive(Entity entity) {
  record(Change::Kind::created, entity, nullptr, nullptr, nullptr);
  restore_slot(entity.index, entity.version);
}

void World::release(Entity entity) {
  record(Change::Kind::destroyed, entity, nullptr, nullptr, nullptr);
  restore_slot(entity.index, entity.version + 1);
}

void World::revert(std::size_t size) {
  Row row;
  for (std::size_t last = journal()->size(); last > size;) {
    const Change change = journal()->changes()[--last];
    if (change.kind == Change::Kind::created) {
      release(change.entity);
    } else if (change.kind == Change::Kind::destroyed) {
      revive(change.entity);
    } else if (change.kind == Change::Kind::added) {
      remove(change.entity, change.schema->id);
    } else {
      // A copy, as the journal's rows move when it grows.
      row.assign(journal()->before(change), journal()->before(change) + change.schema->defaults.size());
      write(change.entity, *change.schema, row.data());
    }
  }
}

void World::track(std::unique_ptr<WorldIndex> index) {
  tracking_.start(std::move(index), tables_.size());
  for (const Entity entity : live_entities()) tracking_.touch(entity.index, Tracking::kWritten);
}

void World::destroy(Entity entity) {
  if (!is_live(entity)) misuse("destroy of a stale handle or of scenery");
  for (const Table& table : tables_) {
    if (table.count() != 0 && table.schema()->before_destroy != nullptr) table.schema()->before_destroy(*this, entity);
  }
  // By name, because ids differ between builds and the journal must not.
  thread_local std::vector<const Schema*> schemas;
  schemas.clear();
  for (const Table& table : tables_) {
    if (table.contains(entity.index)) schemas.push_back(table.schema());
  }
  std::ranges::sort(schemas, {}, &Schema::name);
  for (const Schema* schema : schemas) remove(entity, schema->id);
  release(entity);
}

std::vector<Entity> World::live_entities() const {
  std::vector<Entity> entities;
  for (std::uint32_t slot = 0; slot < versions_.size(); ++slot) {
    if (in_use(versions_[slot])) entities.push_back({slot, versions_[slot]});
  }
  return entities;
}

const Schema* World::schema(ComponentId id) const {
  return tables_[id].schema() != nullptr ? tables_[id].schema() : scenery_->table(id).schema();
}

void World::write(Entity entity, const Schema& schema, const Word* values) {
  if (!is_live(entity)) misuse("write to a stale handle or to scenery");
  const Word* before = row(entity, schema.id);
  if (before != nullptr && schema.equal(before, values)) return;
  record(before != nullptr ? Change::Kind::changed : Change::Kind::added, entity, &schema, before, values);
  // A tag has no words to point at, and null would mean absent.
  const Word nothing = 0;
  restore_row(entity.index, schema, schema.defaults.empty() ? &nothing : values);
}

bool World::remove(Entity entity, ComponentId id) {
  const Word* before = row(entity, id);
  if (before == nullptr) return false;
  if (entity.is_scenery()) misuse("remove from scenery");
  const Schema& schema = *tables_[id].schema();
  record(Change::Kind::removed, entity, &schema, before, nullptr);
  restore_row(entity.index, schema, nullptr);
  return true;
}

std::vector<const Schema*> World::components_of(Entity entity) const {
  std::vector<const Schema*> schemas;
  for (ComponentId id = 0; id < static_cast<ComponentId>(tables_.size()); ++id) {
    if (row(entity, id) != nullptr) schemas.push_back(schema(id));
  }
  std::ranges::sort(schemas, {}, &Schema::name);
  return schemas;
}

std::vector<Entity> World::entities_with(ComponentId id) const {
  std::vector<Entity> entities;
  const Table& live = tables_[id];
  for (std::uint32_t slot = live.next(0); slot != Table::kEnd; slot = live.next(slot + 1)) {
    entities.push_back({slot, versions_[slot]});
  }
  const Table& still = scenery_->table(id);
  for (std::uint32_t slot = still.next(0); slot != Table::kEnd; slot = still.next(slot + 1)) {
    entities.push_back(Scenery::entity(slot));
  }
  return entities;
}

void World::redo(const Journal& journal, std::size_t first, std::size_t last) {
  for (const Change& change : journal.changes().subspan(first, last - first)) {
    if (change.schema != nullptr) {
      restore_row(change.entity.index, *change.schema, journal.after(change));
    } else {
      restore_slot(change.entity.index, change.entity.version + (change.kind == Change::Kind::created ? 0 : 1));
    }
  }
}

void World::restore_slot(std::uint32_t slot, std::uint32_t version) {
  if (slot >= versions_.size()) versions_.resize(slot + 1);
  live_count_ = live_count_ + version % 2 - versions_[slot] % 2;
  versions_[slot] = version;
  if (in_use(version)) return;
  first_free_ = std::min(first_free_, slot);
  if (slot >= last_lowest_) first_free_above_ = std::min(first_free_above_, slot);
}

void World::restore_row(std::uint32_t slot, const Schema& schema, const Word* values) {
  Table& table = tables_[schema.id];
  const bool is_position = schema.id == component_id<Position>;
  if (tracking_.is_on()) [[unlikely]]
    tracking_.write(slot, schema.id);
  if (!table.contains(slot)) {
    if (values == nullptr) return;
    table.insert(schema, slot, values);
    if (is_position) cells_.insert(slot, from_row<Position>(values));
  } else if (values == nullptr) {
    table.erase(slot);
    if (is_position) cells_.erase(slot);
  } else if (is_position) {
    restore_cell(slot, from_row<Position>(values));
  } else {
    std::copy_n(values, table.row_words(), table.row(slot));
  }
}

void World::record(Change::Kind kind, Entity entity, const Schema* schema, const Word* before,
                   const Word* after) const {
  if (journal() == nullptr) return;
  const std::size_t words = schema != nullptr ? schema->defaults.size() : 0;
  Word* rows = journal()->record(kind, entity, schema, words);
  if (before != nullptr) std::copy_n(before, words, rows);
  if (after != nullptr) std::copy_n(after, words, rows + words);
}

}  // namespace gridwright
