#pragma once

#include <bit>

#include "engine/language/program.hpp"
#include "engine/language/slot_board.hpp"
#include "engine/rules/bodies.hpp"
#include "engine/rules/state.hpp"

namespace gridwright::language {

/// For one world: what each piece is to the rules, a bit plane of cells for each selector, and which rules may match.
/// It is copied with the world, and catches up with it when asked.
class PieceIndex final : public WorldIndex {
 public:
  struct Entry {
    PieceClass piece{};
    int layer = -1;
    Cell cell{};           ///< Kept up only if it has planes.
    Footprint size{0, 0};  ///< Nothing, off the board.
    bool has_planes = false;

    bool is_large() const { return size.width * size.height > 1; }
  };

  /// The state's own, up to date. The state has a program.
  static PieceIndex& of(State& state) {
    auto* index = static_cast<PieceIndex*>(state.world().tracking().index());
    if (index == nullptr) [[unlikely]]
      index = &attach(state);
    index->refresh(state.world());
    return *index;
  }
  /// Null unless the state's own is up to date.
  static const PieceIndex* if_fresh(const State& state) {
    const Tracking& tracking = state.world().tracking();
    return tracking.is_clean() ? static_cast<const PieceIndex*>(tracking.index()) : nullptr;
  }
  /// How much memory the planes may take on a board of this size.
  static std::uint64_t most_bytes(const Program& program, Size size);

  explicit PieceIndex(const State& state);
  std::unique_ptr<WorldIndex> copy() const override;
  void refresh(World& world) {
    if (!world.tracking().is_clean()) catch_up(world);
  }

  /// For a state that has `Setup::slot_rules`.
  SlotBoard& slots() { return slots_; }
  const SlotBoard& slots() const { return slots_; }

  const Entry& entry(Entity entity) const { return (entity.is_scenery() ? still_->entries : entries_)[entity.slot()]; }
  bool is(int selector, Entity entity) const {
    return program_->selectors[static_cast<std::size_t>(selector)].matches(entry(entity).piece);
  }

  // Planes are numbered as selectors are, and their bits as cells are.
  std::size_t words() const { return words_; }
  std::uint32_t count(int plane) const { return planes_[static_cast<std::size_t>(plane)].count; }
  const Word* bits(int plane) const { return planes_[static_cast<std::size_t>(plane)].bits; }
  bool has(int plane, Cell cell) const { return test(bits(plane), size_.number(cell)); }
  /// The 64 cells from this number on. Those off the board have nothing.
  Word window(int plane, std::int64_t first) const {
    const std::int64_t word = first >> 6;
    const auto shift = static_cast<unsigned>(first & 63);
    const auto at = [&](std::int64_t i) { return static_cast<std::uint64_t>(i) < words_ ? bits(plane)[i] : 0; };
    return shift == 0 ? at(word) : at(word) >> shift | at(word + 1) << (64 - shift);
  }
  /// Calls `visit(std::size_t)` with each word of the plane that is not empty, until it returns false.
  template <class Visit>
  bool all_words(int plane, Visit visit) const {
    for (std::size_t i = words_; i < stride_; ++i) {
      for (Word used = bits(plane)[i]; used != 0; used &= used - 1) {
        if (!visit((i - words_) * 64 + static_cast<std::size_t>(std::countr_zero(used)))) return false;
      }
    }
    return true;
  }

  /// Calls `visit(Entity)` for the pieces of a selector that cover a cell of the board, in no particular order.
  template <class Visit>
  void each_piece(const World& world, int selector, Cell cell, Visit visit) const {
    const auto consider = [&](Entity entity) {
      if (is(selector, entity)) visit(entity);
    };
    if (world.live_count(component_id<Footprint>) != 0) [[unlikely]]
      return each_covering(world, cell, consider);
    world.each_live_at(cell, consider);
    if (!test(still_->bits.data() + still_->starts[static_cast<std::size_t>(selector)], size_.number(cell))) return;
    for (const std::uint32_t slot : world.scenery_at(cell)) consider(Scenery::entity(slot));
  }
  template <class Visit>
  void each_on_layer(const World& world, int layer, Cell cell, Visit visit) const {
    each_covering(world, cell, [&](Entity entity) {
      if (entry(entity).layer == layer) visit(entity);
    });
  }

  // A rule sleeps from when it has found no match until something that it reads changes.
  bool is_awake(std::size_t rule) const { return test(awake_.data(), rule); }
  void put_to_sleep(std::size_t rule) { awake_[rule / 64] &= ~(Word{1} << (rule % 64)); }
  /// The `win` lines sleep as one more rule, while they do not hold.
  std::size_t wins_as_rule() const { return program_->rules.size(); }
  void wake_readers_of_intents() { wake(program_->selectors.size() + program_->read_components.size()); }

 private:
  /// What the scenery gives. A plane is followed by a bit for each of its words that is not empty.
  struct Still {
    std::vector<Entry> entries;
    std::vector<Word> bits;
    std::vector<std::size_t> starts;  ///< Empty planes share the first.
  };
  /// It is the scenery's until a live piece is on it.
  struct Plane {
    static constexpr std::size_t kShared = ~std::size_t{0};

    const Word* bits = nullptr;
    std::size_t start = kShared;
    std::uint32_t count = 0;
  };

  static PieceIndex& attach(State& state);
  static bool test(const Word* bits, std::size_t number) { return ((bits[number / 64] >> (number % 64)) & 1U) != 0; }
  void wake(std::size_t row) {
    const std::size_t words = program_->reader_words;
    const Word* readers = &program_->readers[row * words];
    awake_[0] |= readers[0];
    for (std::size_t i = 1; i < words; ++i) awake_[i] |= readers[i];
  }
  Entry describe(const World& world, Entity entity, Symbol kind) const;
  template <class Visit>
  void each_plane(PieceClass piece, Visit visit) const;
  void point_at_planes();
  void put(int number, Cell cell, bool is_set);
  void note_change(const Entry& entry, bool has_left);
  void note_step(const World& world, Entry& entry, Cell to);
  void catch_up(World& world);
  void note_slot(const Entry& entry);
  void read_slot(const World& world, std::uint32_t slot);

  std::shared_ptr<const Program> program_;
  std::shared_ptr<const Still> still_;
  Size size_;
  std::size_t words_;
  std::size_t stride_;
  std::vector<Entry> entries_;  ///< By slot.
  std::vector<Plane> planes_;
  std::vector<Word> own_bits_;
  std::vector<Word> awake_;
  std::vector<Cell> changed_;
  SlotBoard slots_;
};

}  // namespace gridwright::language
