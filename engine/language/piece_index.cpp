#include "engine/language/piece_index.hpp"

#include <map>

#include "engine/rules/identity.hpp"

namespace gridwright::language {

[[gnu::noinline]] PieceIndex& PieceIndex::attach(State& state) {
  state.world().track(std::make_unique<PieceIndex>(state));
  return *static_cast<PieceIndex*>(state.world().tracking().index());
}

std::uint64_t PieceIndex::most_bytes(const Program& program, Size size) {
  return std::uint64_t{size.area()} / 8 * program.selectors.size();
}

PieceIndex::PieceIndex(const State& state)
    : program_(state.setup().program),
      size_(state.world().size()),
      words_((size_.area() + 63) / 64),
      stride_(words_ + (words_ + 63) / 64),
      planes_(program_->selectors.size()),
      awake_(program_->reader_words, ~Word{0}),
      slots_(state.setup().slot_rules) {
  const auto still =
      std::make_shared<Still>(Still{{}, std::vector<Word>(stride_), std::vector<std::size_t>(planes_.size())});
  const std::vector<Origin>& origins = state.setup().scenery_origins;
  std::map<std::pair<int, Word>, std::vector<std::size_t>> selectors_of;
  still->entries.reserve(origins.size());
  for (std::uint32_t slot = 0; slot < origins.size(); ++slot) {
    const Entry& entry =
        still->entries.emplace_back(describe(state.world(), Scenery::entity(slot), origins[slot].prefab));
    if (const auto place = slots_.slot_at(entry.cell, entry.layer)) slots_.put(*place, occupant_of(entry.piece.kind));
    const auto [selectors, is_new] = selectors_of.try_emplace({entry.piece.kind, entry.piece.components});
    for (std::size_t i = 0; is_new && i < planes_.size(); ++i) {
      if (program_->selectors[i].matches(entry.piece)) selectors->second.push_back(i);
    }
    const unsigned number = size_.number(entry.cell);
    for (const std::size_t plane : selectors->second) {
      if (still->starts[plane] == 0) {
        still->starts[plane] = still->bits.size();
        still->bits.resize(still->bits.size() + stride_);
      }
      Word* bits = &still->bits[still->starts[plane]];
      planes_[plane].count += test(bits, number) ? 0U : 1U;
      bits[number / 64] |= Word{1} << (number % 64);
      bits[words_ + number / 4096] |= Word{1} << (number / 64 % 64);
    }
  }
  still_ = still;
  point_at_planes();
}

std::unique_ptr<WorldIndex> PieceIndex::copy() const {
  auto index = std::make_unique<PieceIndex>(*this);
  index->point_at_planes();
  return index;
}

[[gnu::noinline]] void PieceIndex::point_at_planes() {
  for (std::size_t i = 0; i < planes_.size(); ++i)
    planes_[i].bits =
        planes_[i].start == Plane::kShared ? &still_->bits[still_->starts[i]] : &own_bits_[planes_[i].start];
}

template <class Visit>
void PieceIndex::each_plane(PieceClass piece, Visit visit) const {
  if (piece.kind >= 0) {
    for (const int plane : program_->planes_of_kind[static_cast<std::size_t>(piece.kind)]) visit(plane);
  }
  for (Word bits = piece.components; bits != 0; bits &= bits - 1) {
    for (const int plane : program_->planes_of_component[static_cast<std::size_t>(std::countr_zero(bits))])
      visit(plane);
  }
}

[[gnu::noinline]] PieceIndex::Entry PieceIndex::describe(const World& world, Entity entity, Symbol kind) const {
  const auto* position = world.try_get<Position>(entity);
  if (position == nullptr) return {};
  Entry entry{.piece = {program_->kind_named(kind)}, .cell = *position, .size = footprint_of(world, entity)};
  const std::vector<const Schema*>& named = program_->named_components;
  for (std::size_t bit = 0; bit < named.size(); ++bit) {
    if (world.row(entity, named[bit]->id) != nullptr) entry.piece.components |= Word{1} << bit;
  }
  entry.layer = program_->layer_of(entry.piece);
  each_plane(entry.piece, [&](int /*plane*/) { entry.has_planes = true; });
  return entry;
}

void PieceIndex::put(int number, Cell cell, bool is_set) {
  Plane& plane = planes_[static_cast<std::size_t>(number)];
  const unsigned bit = size_.number(cell);
  if (test(plane.bits, bit) == is_set) return;
  if (plane.start == Plane::kShared) [[unlikely]] {
    plane.start = own_bits_.size();
    own_bits_.insert(own_bits_.end(), plane.bits, plane.bits + stride_);
    point_at_planes();
  }
  Word* bits = &own_bits_[plane.start];
  bits[bit / 64] ^= Word{1} << (bit % 64);
  plane.count += is_set ? 1U : ~0U;
  const Word word = Word{1} << (bit / 64 % 64);
  Word& used = bits[words_ + bit / 4096];
  used = bits[bit / 64] != 0 ? used | word : used & ~word;
}

void PieceIndex::note_change(const Entry& entry, bool has_left) {
  if (!entry.has_planes) return;
  each_plane(entry.piece, [this](int plane) { wake(static_cast<std::size_t>(plane)); });
  for (int i = 0; i < entry.size.width * entry.size.height; ++i) {
    const Cell cell = i == 0 ? entry.cell : entry.cell + Offset{i % entry.size.width, i / entry.size.width};
    if (!size_.contains(cell)) continue;
    changed_.push_back(cell);
    if (!has_left) continue;
    each_plane(entry.piece, [&](int plane) {
      put(plane, cell, test(&still_->bits[still_->starts[static_cast<std::size_t>(plane)]], size_.number(cell)));
    });
  }
}

/// The usual change, in a level of small pieces. Only a cell that still has some needs another look.
void PieceIndex::note_step(const World& world, Entry& entry, Cell to) {
  const Cell from = std::exchange(entry.cell, to);
  each_plane(entry.piece, [&](int plane) {
    wake(static_cast<std::size_t>(plane));
    put(plane, from, test(&still_->bits[still_->starts[static_cast<std::size_t>(plane)]], size_.number(from)));
    put(plane, to, true);
  });
  bool is_left_empty = true;
  world.each_live_at(from, [&](Entity /*other*/) { is_left_empty = false; });
  if (!is_left_empty) changed_.push_back(from);
}

void PieceIndex::note_slot(const Entry& entry) {
  if (const std::optional<std::uint32_t> slot = slots_.slot_at(entry.cell, entry.layer)) slots_.doubt(*slot);
}

[[gnu::noinline]] void PieceIndex::read_slot(const World& world, std::uint32_t slot) {
  const SlotRules& rules = slots_.rules();
  const int layer = rules.outline->layers[rules.layer_of(slot)].number;
  Occupant found = kVacant;
  world.each_at(rules.cell_of(slot), [&](Entity entity) {
    if (entry(entity).layer == layer) found = std::max(found, occupant_of(entry(entity).piece.kind));
  });
  if (found != slots_.occupant(slot)) slots_.put(slot, found);
}

[[gnu::noinline, gnu::flatten]] void PieceIndex::catch_up(World& world) {
  Tracking& tracking = world.tracking();
  if (entries_.size() < world.slot_count()) entries_.resize(world.slot_count());
  for (const std::uint32_t slot : tracking.slots()) {
    Entry& entry = entries_[slot];
    const Entity entity{slot, world.slot_version(slot)};
    if (tracking.take(slot) == Tracking::kMoved) {
      const Cell cell = world.cell_of(entity);
      if (cell == entry.cell) continue;
      note_slot(entry);
      note_slot({.layer = entry.layer, .cell = cell});
      if (world.live_count(component_id<Footprint>) == 0) {
        note_step(world, entry, cell);
        continue;
      }
      note_change(entry, true);
      entry.cell = cell;
    } else {
      const auto* kind = world.try_get<Kind>(entity);
      const Entry now = describe(world, entity, kind != nullptr ? kind->prefab : Symbol());
      if (!now.has_planes && !slots_.is_used()) tracking.ignore_moves(slot);
      if (now.piece == entry.piece && now.cell == entry.cell && now.size.width == entry.size.width &&
          now.size.height == entry.size.height) {
        continue;
      }
      note_slot(entry);
      note_slot(now);
      note_change(entry, true);
      entry = now;
    }
    note_change(entry, false);
  }
  tracking.clear();
  // Others may still be where one has left.
  for (const Cell cell : changed_) {
    const auto add = [&](Entity entity) {
      if (!entity.is_scenery() && entries_[entity.index].has_planes)
        each_plane(entries_[entity.index].piece, [&](int plane) { put(plane, cell, true); });
    };
    world.live_count(component_id<Footprint>) != 0 ? each_covering(world, cell, add) : world.each_live_at(cell, add);
  }
  changed_.clear();
  slots_.check([&](std::uint32_t slot) { read_slot(world, slot); });
  const std::vector<const Schema*>& read = program_->read_components;
  for (std::size_t i = 0; i < read.size(); ++i) {
    if (tracking.take_written(read[i]->id)) wake(planes_.size() + i);
  }
}

}  // namespace gridwright::language
