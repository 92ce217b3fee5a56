// The parts of a StateKey for the pieces that are known only by what and where they are.
#include <algorithm>

#include "engine/solver/state_key.hpp"

namespace gridwright {
namespace {

/// Of a listed piece: its sort, and the two coordinates of its cell.
constexpr std::size_t kListedFields = 3;

std::array<std::uint32_t, kListedFields> numbers_of(const PieceCodes::Listed& piece) {
  return {piece.sort, static_cast<std::uint32_t>(piece.cell.x), static_cast<std::uint32_t>(piece.cell.y)};
}

}  // namespace

void StateKey::add_list() {
  list_part_ = static_cast<std::uint32_t>(parts_.size());
  Part& part = parts_.emplace_back(Part{.kind = Part::Kind::list});
  for (const PieceCodes::Listed& piece : codes_.list(space_->start.world())) {
    for (const std::uint32_t number : numbers_of(piece)) part.bit_fields.push_back({.base = number});
  }
}

[[gnu::noinline]] void StateKey::note_anonymous(const World& world, const Journal& journal, const Change& change) {
  has_anonymous_change_ = true;
  if (change.schema == nullptr) return;
  const Entity entity{change.entity.index, world.slot_version(change.entity.index)};
  is_list_changed_ = is_list_changed_ || codes_.lists(change.schema->id) || codes_.is_listed(world, entity);
  const auto add = [this](const Word* row) {
    if (row != nullptr && (changed_cells_.empty() || changed_cells_.back() != from_row<Position>(row)))
      changed_cells_.push_back(from_row<Position>(row));
  };
  const bool is_move = change.schema->id == component_id<Position>;
  if (is_move) add(journal.before(change));
  add(world.row(entity, component_id<Position>));
}

void StateKey::pack_list(const World& world, Word* key) {
  const std::vector<PieceCodes::Listed>& listed = codes_.list(world);
  std::vector<BitField>& bit_fields = parts_[list_part_].bit_fields;
  bit_fields.resize(std::max(bit_fields.size(), listed.size() * kListedFields));
  for (std::size_t i = 0; i < bit_fields.size(); ++i) {
    const std::uint32_t number =
        i / kListedFields < listed.size() ? numbers_of(listed[i / kListedFields])[i % kListedFields] : 0;
    put_code(list_part_, bit_fields[i], number ^ bit_fields[i].base, key);
  }
  if (!codes_.has_holders()) return;
  // A holder's rank may have changed with no write to what it holds.
  world.each_live<Held>([&](Entity item) {
    if (codes_.is_anonymous(item.index) || !codes_.is_anonymous(world.get<Held>(item).holder.index)) return;
    pack_held(part_for(world, item.index, &schema_of<Held>()), world, key);
  });
}

[[gnu::noinline]] void StateKey::pack_anonymous(const World& world, Word* key) {
  has_anonymous_change_ = false;
  stack_parts_.resize(world.size().area());
  for (const Cell cell : changed_cells_) {
    std::uint32_t& part = stack_parts_[world.size().number(cell)];
    if (part != 0 && parts_[part].packed_in == packings_) continue;
    const std::uint32_t code = codes_.code_at(world, cell);
    if (part == 0 && code == 0) continue;
    if (part == 0) {
      part = static_cast<std::uint32_t>(parts_.size());
      parts_.push_back({.kind = Part::Kind::stack, .slot = world.size().number(cell)});
    }
    parts_[part].packed_in = packings_;
    put_code(part, parts_[part].presence, code, key);
  }
  changed_cells_.clear();
  if (std::exchange(is_list_changed_, false)) pack_list(world, key);
}

[[gnu::noinline]] void StateKey::unpack_anonymous(Part& part, World& world, const Word* key) {
  // A part with bits in several words is met once for each.
  if (std::exchange(part.packed_in, packings_) == packings_) return;
  if (part.kind == Part::Kind::stack)
    return codes_.put_at(world, world.size().cell(part.slot), get_code(part.presence, key));
  listed_.clear();
  const auto number = [&](std::size_t i) { return get_code(part.bit_fields[i], key) ^ part.bit_fields[i].base; };
  for (std::size_t i = 0; i < part.bit_fields.size() && number(i) != 0; i += kListedFields)
    listed_.push_back({number(i), {static_cast<int>(number(i + 1)), static_cast<int>(number(i + 2))}});
  codes_.put_list(world, listed_);
}

}  // namespace gridwright
