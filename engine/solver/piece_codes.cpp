#include "engine/solver/piece_codes.hpp"

#include <algorithm>

#include "engine/rules/identity.hpp"

namespace gridwright {
namespace {

constexpr std::uint64_t mixed(std::uint64_t hash, std::uint64_t value) {
  return (std::rotl(hash, 23) ^ value) * 0x9E3779B97F4A7C15U;
}

/// What an entry of a table takes beside its data: its allocation, its place in an index, and room to grow.
constexpr std::uint64_t kEntryBytes = 96;

/// No entity has version 0, so a rank cannot be taken for one.
constexpr Entity ranked(std::size_t rank) { return {static_cast<std::uint32_t>(rank), 0}; }

void put_held(World& world, Entity entity, Held held) {
  world.restore_row(entity.index, schema_of<Held>(), to_row(held).data());
}

}  // namespace

PieceCodes::PieceCodes(const SearchSpace& space)
    : space_(&space), is_on_(!space.reads_score && !space.start.setup().identities.empty()) {
  if (!is_on_) return;
  const Setup& setup = space.start.setup();
  const World& world = space.start.world();
  for (const Identity identity : setup.identities) is_anonymous_.push_back(identity != Identity::named);
  for (const std::vector<Entity>& members : space.interchangeable) {
    for (const Entity member : members) is_anonymous_[member.index] = false;
  }
  is_listing_.resize(world.table_count());
  for (const Blueprint& blueprint : setup.blueprints) {
    for (const auto& [schema, row] : blueprint.components) note(*schema);
  }
  for (const Entity entity : world.live_entities()) {
    if (!is_anonymous(entity.index)) continue;
    for (const Schema* schema : world.components_of(entity)) note(*schema);
  }
}

void PieceCodes::note(const Schema& schema) {
  const auto place = std::ranges::lower_bound(components_, schema.id, {}, &Schema::id);
  if (schema.id == component_id<Position> || (place != components_.end() && (*place)->id == schema.id)) return;
  components_.insert(place, &schema);
  if (is_loose(schema, space_->start.setup().promises)) return;
  listing_.push_back(schema.id);
  is_listing_[schema.id] = 1;
  has_holders_ |= schema.id == component_id<Inventory> || schema.id == component_id<Status>;
}

bool PieceCodes::is_listed(const World& world, Entity entity) const {
  return std::ranges::any_of(listing_, [&](ComponentId id) { return world.row(entity, id) != nullptr; });
}

std::uint32_t PieceCodes::sort_of(const World& world, Entity entity) {
  Row held;
  if (const auto* holding = world.try_get<Held>(entity)) held = to_row(as_keyed(world, *holding));
  rows_.clear();
  std::uint64_t hash = 0;
  for (const Schema* schema : components_) {
    const Word* row = world.row(entity, schema->id);
    if (row == nullptr) continue;
    if (schema->id == component_id<Held>) row = held.data();
    rows_.emplace_back(schema, row);
    hash = mixed(hash, schema->id);
    for (const Field& field : schema->fields) {
      const auto* bytes = reinterpret_cast<const unsigned char*>(row) + field.offset;
      std::uint32_t start = field.size > 0 ? *bytes : 0;
      if (field.size >= sizeof start) std::memcpy(&start, bytes, sizeof start);
      hash = mixed(hash, start);
    }
  }
  const auto is_it = [&](std::uint32_t number) {
    return std::ranges::equal(sorts_[number], rows_, [](const auto& known, const auto& row) {
      return known.first->id == row.first->id && known.first->equal(known.second.data(), row.second);
    });
  };
  if (const std::optional<std::uint32_t> known = sort_numbers_.find(hash, is_it)) return *known + 1;
  sort_numbers_.add(hash, static_cast<std::uint32_t>(sorts_.size()));
  Sort& sort = sorts_.emplace_back();
  for (const auto& [schema, row] : rows_) {
    // With a spare word, since a tag's row needs an address.
    sort.emplace_back(schema, Row(row, row + schema->defaults.size())).second.push_back(0);
    bytes_ += kEntryBytes + sizeof(Word) * schema->defaults.size();
  }
  bytes_ += kEntryBytes;
  return static_cast<std::uint32_t>(sorts_.size());
}

void PieceCodes::gather_loose(const World& world, Cell cell) {
  gathered_.clear();
  world.each_live_at(cell, [&](Entity entity) {
    if (is_anonymous(entity.index) && !is_listed(world, entity)) gathered_.push_back(entity);
  });
}

std::uint32_t PieceCodes::stack_at(const World& world, Cell cell) {
  const unsigned number = world.size().number(cell);
  gather_loose(world, cell);
  found_.clear();
  for (const Entity entity : gathered_) found_.push_back(sort_of(world, entity));
  std::ranges::sort(found_);
  std::uint64_t hash = mixed(0, number);
  for (const std::uint32_t sort : found_) hash = mixed(hash, sort);
  const auto is_it = [&](std::uint32_t i) { return stacks_[i].cell == number && stacks_[i].sorts == found_; };
  if (const std::optional<std::uint32_t> known = stack_numbers_.find(hash, is_it)) return stacks_[*known].code;
  const auto code = static_cast<std::uint32_t>(stacks_at_[number].size());
  stack_numbers_.add(hash, static_cast<std::uint32_t>(stacks_.size()));
  stacks_at_[number].push_back(static_cast<std::uint32_t>(stacks_.size()));
  stacks_.push_back({number, code, found_});
  bytes_ += kEntryBytes + sizeof(Stack) + sizeof(std::uint32_t) * found_.size();
  return code;
}

std::uint32_t PieceCodes::code_at(const World& world, Cell cell) {
  stacks_at_.resize(world.size().area());
  if (stacks_at_[world.size().number(cell)].empty()) stack_at(space_->start.world(), cell);
  return stack_at(world, cell);
}

void PieceCodes::remove_gathered(World& world) {
  for (const Entity entity : gathered_) {
    for (const Schema* schema : components_) {
      if (world.row(entity, schema->id) != nullptr) world.restore_row(entity.index, *schema, nullptr);
    }
    world.restore_row(entity.index, schema_of<Position>(), nullptr);
    world.restore_slot(entity.index, entity.version + 1);
  }
}

Entity PieceCodes::make(World& world, std::uint32_t sort, Cell cell, std::uint32_t lowest) const {
  Journal* journal = world.journal();
  world.attach(nullptr);
  const Entity made = world.create(lowest);
  world.attach(journal);
  for (const auto& [schema, row] : sorts_[sort - 1]) world.restore_row(made.index, *schema, row.data());
  const auto position = std::bit_cast<Word>(cell);
  if (!world.has<Held>(made)) world.restore_row(made.index, schema_of<Position>(), &position);
  return made;
}

void PieceCodes::put_at(World& world, Cell cell, std::uint32_t code) {
  gather_loose(world, cell);
  remove_gathered(world);
  for (const std::uint32_t sort : stacks_[stacks_at_[world.size().number(cell)][code]].sorts)
    make(world, sort, cell, static_cast<std::uint32_t>(is_anonymous_.size()));
}

/// In slot order. Without those that are listed only for being held, they are the ones that have a rank.
void PieceCodes::gather_listed(const World& world, bool with_held) {
  gathered_.clear();
  for (const ComponentId id : listing_) {
    if (id == component_id<Held> && !with_held) continue;
    world.each_live(id, [&](Entity entity) {
      if (is_anonymous(entity.index)) gathered_.push_back(entity);
    });
  }
  std::ranges::sort(gathered_, {}, &Entity::index);
  gathered_.erase(std::unique(gathered_.begin(), gathered_.end()), gathered_.end());
}

const std::vector<PieceCodes::Listed>& PieceCodes::list(const World& world) {
  listed_.clear();
  gather_listed(world, false);
  const std::vector<Entity> with_rank = gathered_;
  for (const Entity entity : with_rank) {
    const auto* position = world.try_get<Position>(entity);
    listed_.push_back({sort_of(world, entity), position != nullptr ? Cell(*position) : Cell{}});
  }
  world.each_live<Held>([&](Entity entity) {
    if (is_anonymous(entity.index) && !std::ranges::binary_search(with_rank, entity.index, {}, &Entity::index))
      listed_.push_back({sort_of(world, entity)});
  });
  std::ranges::sort(std::span(listed_).subspan(with_rank.size()), {}, &Listed::sort);
  return listed_;
}

void PieceCodes::put_list(World& world, const std::vector<Listed>& listed) {
  gather_listed(world, true);
  remove_gathered(world);
  auto lowest = static_cast<std::uint32_t>(is_anonymous_.size());
  for (const Listed& piece : listed) lowest = make(world, piece.sort, piece.cell, lowest).index + 1;
}

Held PieceCodes::as_keyed(const World& world, Held held) {
  if (!is_anonymous(held.holder.index)) return held;
  gather_listed(world, false);
  return {ranked(static_cast<std::size_t>(std::ranges::find(gathered_, held.holder) - gathered_.begin())), held.pocket};
}

[[gnu::noinline]] void PieceCodes::rank_holders(World& world) {
  world.each_live<Held>([&](Entity entity) { put_held(world, entity, as_keyed(world, world.get<Held>(entity))); });
}

[[gnu::noinline]] void PieceCodes::find_holders(World& world) {
  if (world.count<Held>() == 0) return;
  gather_listed(world, false);
  world.each_live<Held>([&](Entity entity) {
    const auto held = world.get<Held>(entity);
    if (held.holder.version == 0) put_held(world, entity, {gathered_.at(held.holder.index), held.pocket});
  });
}

}  // namespace gridwright
