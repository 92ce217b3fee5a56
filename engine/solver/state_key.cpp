#include "engine/solver/state_key.hpp"

#include <algorithm>
#include <bit>
#include <stdexcept>

namespace gridwright {
namespace {

constexpr std::uint32_t kNoPart = ~0U;

/// Small differences of either sign become small numbers.
std::uint32_t zigzag(std::uint32_t difference) { return (difference << 1U) ^ (0U - (difference >> 31U)); }
std::uint32_t unzigzag(std::uint32_t code) { return (code >> 1U) ^ (0U - (code & 1U)); }

std::uint32_t load_lane(const Word* row, std::uint32_t offset, std::uint32_t size) {
  const auto* bytes = reinterpret_cast<const unsigned char*>(row) + offset;
  std::uint32_t value = *bytes;
  if (size == sizeof value) std::memcpy(&value, bytes, sizeof value);
  return value;
}

void store_lane(Word* row, std::uint32_t offset, std::uint32_t size, std::uint32_t value) {
  auto* bytes = reinterpret_cast<unsigned char*>(row) + offset;
  *bytes = static_cast<unsigned char>(value);
  if (size == sizeof value) std::memcpy(bytes, &value, sizeof value);
}

/// Sorts as cells are read, without a division to undo it.
std::uint32_t cell_code(Cell cell, std::uint32_t coordinate_bits) {
  return static_cast<std::uint32_t>(cell.y) << coordinate_bits | static_cast<std::uint32_t>(cell.x);
}

[[noreturn]] void broken_promise() {
  throw std::logic_error("a system changed an entity whose components promise that it is only moved");
}

std::uint32_t bits_for(int count) {
  return static_cast<std::uint32_t>(std::bit_width(static_cast<unsigned>(count - 1)));
}

}  // namespace

inline void StateKey::BitField::write(Word* key, Word code) const {
  key[first.word] = (key[first.word] & ~first.mask) | ((code << first.shift) & first.mask);
  if (width == first.width) return;
  code >>= first.width;
  for (const Segment& segment : more) {
    key[segment.word] = (key[segment.word] & ~segment.mask) | ((code << segment.shift) & segment.mask);
    code >>= segment.width;
  }
}

inline std::uint32_t StateKey::BitField::read(const Word* key) const {
  Word code = (key[first.word] & first.mask) >> first.shift;
  if (width == first.width) return static_cast<std::uint32_t>(code);
  std::uint32_t done = first.width;
  for (const Segment& segment : more) {
    code |= (key[segment.word] & segment.mask) >> segment.shift << done;
    done += segment.width;
  }
  return static_cast<std::uint32_t>(code);
}

StateKey::StateKey(const SearchSpace& space)
    : space_(&space),
      columns_(space.start.world().table_count() + 1),
      coordinate_bits_(bits_for(space.start.world().size().width)),
      codes_(space) {
  if (codes_.is_on()) add_list();
  for (const std::vector<Entity>& members : space.interchangeable) {
    if (suits_occupancy(members)) {
      add_occupancy(members);
    } else {
      add_cells(members);
    }
  }
}

inline std::uint32_t& StateKey::part_number(std::uint32_t slot, const Schema* schema) {
  const std::size_t index = slot * columns_ + (schema != nullptr ? schema->id + 1U : 0U);
  if (index >= part_numbers_.size()) [[unlikely]]
    part_numbers_.resize((slot + 1) * columns_, kNoPart);
  return part_numbers_[index];
}

void StateKey::add_cells(const std::vector<Entity>& members) {
  const World& world = space_->start.world();
  const auto number = static_cast<std::uint32_t>(parts_.size());
  Part& part =
      parts_.emplace_back(Part{.kind = Part::Kind::cells, .schema = &schema_of<Position>(), .members = members});
  for (const Entity member : members) {
    part.bit_fields.push_back({.base = cell_code(world.cell_of(member), coordinate_bits_)});
    part_number(member.index, part.schema) = number;
  }
  for (BitField& bit_field : part.bit_fields)
    widen(number, bit_field, std::max(1U, coordinate_bits_ + bits_for(world.size().height)));
}

bool StateKey::suits_occupancy(const std::vector<Entity>& members) const {
  // Bits are quicker than a list, and worth a few more of them.
  constexpr std::size_t kSpareBits = 32;
  const std::size_t listed = members.size() * (coordinate_bits_ + bits_for(space_->start.world().size().height));
  return space_->room_apart <= listed + kSpareBits && std::ranges::all_of(members, [&](Entity member) {
           return std::ranges::binary_search(space_->kept_apart, member.index, {}, &Entity::index);
         });
}

void StateKey::add_occupancy(const std::vector<Entity>& members) {
  const World& world = space_->start.world();
  const auto number = static_cast<std::uint32_t>(parts_.size());
  parts_.push_back({.kind = Part::Kind::occupancy, .schema = &schema_of<Position>(), .members = members});
  if (members.size() == space_->kept_apart.size()) apart_part_ = number;
  parts_.back().cell_bits.assign(world.size().area(), kNoPart);
  for (const Entity member : members) {
    part_number(member.index, &schema_of<Position>()) = number;
    const std::uint32_t bit = add_cell_bit(number, world.cell_of(member));
    parts_.back().start_bits[bit / 64] |= Word{1} << (bit % 64);
  }
}

[[gnu::noinline]] std::uint32_t StateKey::add_cell_bit(std::uint32_t part, Cell cell) {
  BitField bit_field;
  make_room(part, bit_field, 1);
  const std::uint32_t bit = bits_ - 1;
  Part& grown = parts_[part];
  grown.own_bits.resize(words_);
  grown.start_bits.resize(words_);
  grown.own_bits[bit / 64] |= bit_field.first.mask;
  bit_cells_.resize(bits_);
  bit_cells_[bit] = cell;
  return grown.cell_bits[space_->start.world().size().number(cell)] = bit;
}

inline void StateKey::toggle_cell(std::uint32_t part, Cell cell, Word* key) {
  std::uint32_t bit = parts_[part].cell_bits[space_->start.world().size().number(cell)];
  if (bit == kNoPart) [[unlikely]]
    bit = add_cell_bit(part, cell);
  if (room_ != 0) key[bit / 64] ^= Word{1} << (bit % 64);
}

Game StateKey::as_keyed(Game game) const {
  game.turn = static_cast<int>(std::min<std::int64_t>(game.turn, space_->turn_horizon));
  if (!space_->reads_score) game.score = 0;
  return game;
}

std::uint32_t StateKey::keyed_version(const World& world, std::uint32_t slot) const {
  // Nothing links to the shots of a level with no identities, so only whether its slot is in use counts. Else shots
  // would make every turn's state a new one.
  const bool is_made = slot >= space_->start.setup().live_origins.size();
  return is_made && !space_->reads_score ? world.slot_version(slot) % 2 : world.slot_version(slot);
}

[[gnu::noinline]] std::uint32_t StateKey::add_part(const World& world, std::uint32_t slot, const Schema* component) {
  const World& start = space_->start.world();
  if (codes_.is_anonymous(slot)) {
    if (component != nullptr) codes_.note(*component);
    return part_number(slot, component) = list_part_;
  }
  const std::uint32_t position_part = part_number(slot, &schema_of<Position>());
  if (position_part != kNoPart && !parts_[position_part].members.empty()) broken_promise();
  Part part{.slot = slot, .schema = component};
  if (component == nullptr) {
    part.kind = Part::Kind::version;
    part.presence.base = keyed_version(start, slot);
  } else {
    const Schema& schema = *component;
    const Word* row = start.row({slot, start.slot_version(slot)}, schema.id);
    part.presence.base = row != nullptr ? 1 : 0;
    // A row that the start lacks is measured from the first value that it takes, which is often its only one.
    const World& source = row != nullptr ? start : world;
    row = source.row({slot, source.slot_version(slot)}, schema.id);
    part.base_row = row != nullptr ? Row(row, row + schema.defaults.size()) : schema.defaults;
    if (schema.id == component_id<Game>) part.base_row = to_row(as_keyed(space_->start.game()));
    if (schema.id == component_id<Position>) part.kind = Part::Kind::position;
    if (schema.id == component_id<Held> && codes_.has_holders()) {
      part.kind = Part::Kind::held;
      if (row != nullptr) part.base_row = to_row(codes_.as_keyed(source, from_row<Held>(row)));
    }
    part.base_row.push_back(0);
    for (const Field& field : schema.fields) {
      const std::uint32_t size = field.size == 1 ? 1 : 4;
      for (auto offset = static_cast<std::uint32_t>(field.offset); offset < field.offset + field.size; offset += size) {
        part.bit_fields.push_back({offset, size, load_lane(part.base_row.data(), offset, size)});
      }
    }
  }
  note_reserves(part);
  parts_.push_back(std::move(part));
  return part_number(slot, component) = static_cast<std::uint32_t>(parts_.size() - 1);
}

bool StateKey::put_on(Entity piece, Cell cell, Word* key) const {
  const std::size_t index = piece.index * columns_ + component_id<Position> + 1;
  if (index >= part_numbers_.size() || part_numbers_[index] == kNoPart) return false;
  const Part& part = parts_[part_numbers_[index]];
  if (part.kind != Part::Kind::position) return false;
  const BitField* bits = part.bit_fields.data();
  const Word x = static_cast<std::uint32_t>(cell.x) ^ bits[0].base;
  const Word y = static_cast<std::uint32_t>(cell.y) ^ bits[1].base;
  if (((x >> bits[0].width) | (y >> bits[1].width)) != 0) return false;
  bits[0].write(key, x);
  bits[1].write(key, y);
  return true;
}

bool StateKey::shift_apart(Cell from, Cell to, Word* key) const {
  if (apart_part_ == kNoPart) return false;
  const Size size = space_->start.world().size();
  const std::uint32_t* cell_bits = parts_[apart_part_].cell_bits.data();
  const std::array bits{cell_bits[size.number(from)], cell_bits[size.number(to)]};
  if (bits[0] == kNoPart || bits[1] == kNoPart) return false;
  for (const std::uint32_t bit : bits) key[bit / 64] ^= Word{1} << (bit % 64);
  return true;
}

void StateKey::note_reserves(const Part& part) {
  for (const Relaxation::Reserve& reserve : space_->reserves) {
    if (reserve.entity.index != part.slot || reserve.schema != part.schema) continue;
    const auto found = std::ranges::find(part.bit_fields, reserve.offset, &BitField::offset);
    reserves_.push_back({parts_.size(), static_cast<std::size_t>(found - part.bit_fields.begin()), reserve.ceiling});
  }
}

bool StateKey::has_reserves() const {
  return std::ranges::any_of(reserves_, [&](const KeyedReserve& reserve) { return bits_of(reserve).width != 0; });
}

void StateKey::clear_reserves(Word* key) const {
  for (const KeyedReserve& reserve : reserves_) bits_of(reserve).write(key, 0);
}

bool StateKey::has_reserves_of(const Word* key, const Word* other) const {
  return std::ranges::all_of(reserves_, [&](const KeyedReserve& reserve) {
    const BitField& bits = bits_of(reserve);
    const auto own = static_cast<int>(bits.base + unzigzag(bits.read(key)));
    const auto theirs = static_cast<int>(bits.base + unzigzag(bits.read(other)));
    return own == theirs || (own > theirs && own <= reserve.ceiling);
  });
}

std::uint32_t StateKey::part_for(const World& world, std::uint32_t slot, const Schema* schema) {
  const std::uint32_t part = part_number(slot, schema);
  if (part == kNoPart) [[unlikely]]
    return add_part(world, slot, schema);
  return part;
}

void StateKey::widen(std::uint32_t part, BitField& bit_field, std::uint32_t width) {
  const std::uint32_t added = width - bit_field.width;
  if (bits_ % 64 + added > 64) bits_ += 64 - bits_ % 64;
  const Segment segment{bits_ / 64, bits_ % 64, added, ((Word{1} << added) - 1) << (bits_ % 64)};
  (bit_field.width == 0 ? bit_field.first : bit_field.more.emplace_back()) = segment;
  bit_field.width = width;
  owners_.resize(bits_, kNoPart);
  bits_ += added;
  words_ = segment.word + 1;
  owners_.resize(bits_, part);
  siblings_.resize(bits_);
  Word siblings = 0;
  for (std::uint32_t bit = segment.word * 64; bit < bits_; ++bit)
    siblings |= Word{owners_[bit] == part ? 1U : 0U} << (bit % 64);
  for (std::uint32_t bit = segment.word * 64; bit < bits_; ++bit) {
    if (owners_[bit] == part) siblings_[bit] = siblings;
  }
}

void StateKey::make_room(std::uint32_t part, BitField& bit_field, std::uint32_t code) {
  auto width = static_cast<std::uint32_t>(std::bit_width(code));
  // A coordinate gets room for the whole board at once, since a bit field in one piece is quicker.
  const Size size = space_->start.world().size();
  if (parts_[part].kind == Part::Kind::position && &bit_field != &parts_[part].presence) {
    width = std::max(width, bits_for(bit_field.offset == 0 ? size.width : size.height));
  }
  widen(part, bit_field, width);
  if (words() > room_) room_ = 0;
}

[[gnu::always_inline]] inline void StateKey::put(std::uint32_t part, BitField& bit_field, std::uint32_t code,
                                                 Word* key) {
  if ((Word{code} >> bit_field.width) != 0) [[unlikely]]
    make_room(part, bit_field, code);
  if (room_ != 0) bit_field.write(key, code);
}

void StateKey::put_code(std::uint32_t part, BitField& bit_field, std::uint32_t code, Word* key) {
  put(part, bit_field, code, key);
}

std::uint32_t StateKey::get_code(const BitField& bit_field, const Word* key) { return bit_field.read(key); }

inline void StateKey::pack_move(std::uint32_t part, Cell cell, Word* key) {
  BitField* bit_fields = parts_[part].bit_fields.data();
  put(part, bit_fields[0], static_cast<std::uint32_t>(cell.x) ^ bit_fields[0].base, key);
  put(part, bit_fields[1], static_cast<std::uint32_t>(cell.y) ^ bit_fields[1].base, key);
}

void StateKey::pack_row(std::uint32_t part, const Word* row, Word* key) {
  Part& packed = parts_[part];
  const std::uint32_t presence = packed.presence.base ^ (row != nullptr ? 1U : 0U);
  if ((presence | packed.presence.width) != 0) put(part, packed.presence, presence, key);
  if (row == nullptr) row = packed.base_row.data();
  if (packed.kind == Part::Kind::position) return pack_move(part, from_row<Position>(row), key);
  std::array<Word, kRowWords<Game>> keyed{};
  if (packed.schema->id == component_id<Game>) {
    keyed = std::bit_cast<decltype(keyed)>(as_keyed(from_row<Game>(row)));
    row = keyed.data();
  }
  for (BitField& bit_field : packed.bit_fields)
    put(part, bit_field, zigzag(load_lane(row, bit_field.offset, bit_field.size) - bit_field.base), key);
}

[[gnu::noinline]] void StateKey::pack_held(std::uint32_t part, const World& world, Word* key) {
  const auto* held = world.try_get<Held>({parts_[part].slot, world.slot_version(parts_[part].slot)});
  pack_row(part, held != nullptr ? to_row(codes_.as_keyed(world, *held)).data() : nullptr, key);
}

void StateKey::pack_cells(const Part& part, const World& world, Word* key) {
  cells_.resize(part.members.size());
  // All but those just moved are in order already, which suits an insertion sort.
  for (std::size_t i = 0; i < cells_.size(); ++i) {
    const std::uint32_t code = cell_code(world.cell_of(part.members[i]), coordinate_bits_);
    std::size_t place = i;
    for (; place > 0 && cells_[place - 1] > code; --place) cells_[place] = cells_[place - 1];
    cells_[place] = code;
  }
  for (std::size_t i = 0; i < cells_.size(); ++i) part.bit_fields[i].write(key, cells_[i] ^ part.bit_fields[i].base);
}

bool StateKey::pack(const World& world, const Journal& journal, Word* key) {
  room_ = words();
  ++packings_;
  for (const Change& change : journal.changes()) {
    const std::uint32_t slot = change.entity.index;
    const std::uint32_t part = part_for(world, slot, change.schema);
    // A later change to the same row packs it again, so a move can be taken from the journal.
    if (parts_[part].kind == Part::Kind::position && change.kind == Change::Kind::changed) {
      pack_move(part, from_row<Position>(journal.after(change)), key);
      continue;
    }
    switch (parts_[part].kind) {
      case Part::Kind::position:
      case Part::Kind::row: pack_row(part, world.row({slot, world.slot_version(slot)}, change.schema->id), key); break;
      case Part::Kind::version:
        put(part, parts_[part].presence, keyed_version(world, slot) - parts_[part].presence.base, key);
        break;
      case Part::Kind::cells:
        if (std::exchange(parts_[part].packed_in, packings_) != packings_) pack_cells(parts_[part], world, key);
        break;
      case Part::Kind::occupancy:
        if (change.kind != Change::Kind::changed) broken_promise();
        toggle_cell(part, from_row<Position>(journal.before(change)), key);
        toggle_cell(part, from_row<Position>(journal.after(change)), key);
        break;
      case Part::Kind::held: pack_held(part, world, key); break;
      case Part::Kind::stack:
      case Part::Kind::list: note_anonymous(world, journal, change); break;
    }
  }
  if (has_anonymous_change_) [[unlikely]]
    pack_anonymous(world, key);
  return room_ != 0;
}

inline Cell StateKey::cell_in(const Part& part, const Word* key) {
  const auto coordinate = [&](const BitField& bit_field) {
    return static_cast<int>(bit_field.read(key) ^ bit_field.base);
  };
  return {coordinate(part.bit_fields[0]), coordinate(part.bit_fields[1])};
}

void StateKey::unpack_row(const Part& part, World& world, const Word* key) {
  if (part.presence.read(key) == part.presence.base) {
    world.restore_row(part.slot, *part.schema, nullptr);
  } else if (part.kind == Part::Kind::position) {
    const auto row = std::bit_cast<Word>(cell_in(part, key));
    world.restore_row(part.slot, *part.schema, &row);
  } else {
    row_ = part.base_row;
    for (const BitField& bit_field : part.bit_fields)
      store_lane(row_.data(), bit_field.offset, bit_field.size, bit_field.base + unzigzag(bit_field.read(key)));
    world.restore_row(part.slot, *part.schema, row_.data());
  }
}

void StateKey::unpack_cells(const Part& part, World& world, const Word* current, const Word* wanted) const {
  for (std::size_t i = 0; i < part.members.size(); ++i) {
    const BitField& bit_field = part.bit_fields[i];
    if (((current[bit_field.first.word] ^ wanted[bit_field.first.word]) & bit_field.first.mask) == 0) continue;
    const std::uint32_t code = bit_field.read(wanted) ^ bit_field.base;
    world.restore_cell(part.members[i].index, {static_cast<int>(code & ((1U << coordinate_bits_) - 1)),
                                               static_cast<int>(code >> coordinate_bits_)});
  }
}

/// Only those whose cells are not wanted move, so a second call for another word finds nothing to do.
void StateKey::unpack_occupancy(const Part& part, World& world, const Word* current, const Word* wanted) const {
  const auto filled_in = [&](std::size_t word) {
    return (current[word] ^ wanted[word]) & (wanted[word] ^ part.start_bits[word]) & part.own_bits[word];
  };
  std::size_t word = 0;
  Word filled = filled_in(0);
  for (const Entity member : part.members) {
    const std::uint32_t bit = part.cell_bits[world.size().number(world.cell_of(member))];
    if ((((wanted[bit / 64] ^ part.start_bits[bit / 64]) >> (bit % 64)) & 1U) != 0) continue;
    while (filled == 0) {
      if (++word == part.own_bits.size()) broken_promise();
      filled = filled_in(word);
    }
    world.restore_cell(member.index, bit_cells_[word * 64 + static_cast<std::size_t>(std::countr_zero(filled))]);
    filled &= filled - 1;
  }
}

void StateKey::unpack(World& world, Word* current, const Word* wanted) {
  const std::size_t count = words();
  ++packings_;
  if (codes_.has_holders()) [[unlikely]]
    codes_.rank_holders(world);
  for (std::size_t word = 0; word < count; ++word) {
    for (Word differing = current[word] ^ wanted[word]; differing != 0;) {
      const std::size_t bit = word * 64 + static_cast<std::size_t>(std::countr_zero(differing));
      differing &= ~siblings_[bit];
      Part& part = parts_[owners_[bit]];
      switch (part.kind) {
        case Part::Kind::position:
          // Most of what is unpacked is the cell of something that never leaves the board.
          if (part.presence.width == 0) {
            world.restore_cell(part.slot, cell_in(part, wanted));
            break;
          }
          [[fallthrough]];
        case Part::Kind::held:
        case Part::Kind::row: unpack_row(part, world, wanted); break;
        case Part::Kind::version: world.restore_slot(part.slot, part.presence.base + part.presence.read(wanted)); break;
        case Part::Kind::cells: unpack_cells(part, world, current, wanted); break;
        case Part::Kind::occupancy: unpack_occupancy(part, world, current, wanted); break;
        case Part::Kind::stack:
        case Part::Kind::list: unpack_anonymous(part, world, wanted); break;
      }
    }
  }
  if (codes_.has_holders()) [[unlikely]]
    codes_.find_holders(world);
  for (std::size_t word = 0; word < count; ++word) current[word] = wanted[word];
}

}  // namespace gridwright
