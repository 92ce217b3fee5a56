#pragma once

#include <cstdint>
#include <vector>

#include "engine/solver/piece_codes.hpp"

namespace gridwright {

/// Packs the states of one search into exact keys, and unpacks them again.
///
/// The layout is learnt from the journal: a field gets bits when a step is first seen to change it, and more when a
/// value no longer fits. So a key holds just what changes in this level, whatever mechanic changes it. A field's start
/// value packs to zero and new bits go at the end, which keeps every earlier key valid once padded with zeros.
class StateKey {
 public:
  /// `space` must outlive this. The start's key is all zeros.
  explicit StateKey(const SearchSpace& space);

  std::size_t words() const { return words_; }
  std::uint32_t bits() const { return bits_; }
  /// The memory of its own tables, which grow with the search.
  std::uint64_t bytes() const { return codes_.bytes(); }
  /// Changes whenever the layout does.
  std::uint32_t revision() const { return bits_ + static_cast<std::uint32_t>(parts_.size()) + codes_.count(); }

  /// Turns a parent's key into its child's, given the child and the journal of the step between them.
  /// Returns false, leaving `key` useless, if keys have just become longer.
  bool pack(const World& world, const Journal& journal, Word* key);

  /// Changes a world from the state with the key `current` to the one with `wanted`, and updates `current`.
  /// Interchangeable entities are put on their cells in order.
  void unpack(World& world, Word* current, const Word* wanted);

  /// For a key to look up, never to store: as if the piece with a cell of its own, or one of those that are kept
  /// apart, stood elsewhere. False if no key has had that yet.
  bool put_on(Entity piece, Cell cell, Word* key) const;
  bool shift_apart(Cell from, Cell to, Word* key) const;

  /// Whether any of the space's reserves has been seen to change.
  bool has_reserves() const;
  void clear_reserves(Word* key) const;
  bool has_reserves_of(const Word* key, const Word* other) const;

 private:
  /// Bits within one word of the key.
  struct Segment {
    std::uint32_t word = 0;
    std::uint32_t shift = 0;
    std::uint32_t width = 0;
    Word mask = 0;
  };

  /// A number of up to 32 bits, lowest bits in the first segment.
  struct BitField {
    std::uint32_t offset = 0;  ///< In the row, in bytes.
    std::uint32_t size = 0;
    std::uint32_t base = 0;
    std::uint32_t width = 0;
    Segment first{};
    std::vector<Segment> more{};

    void write(Word* key, Word code) const;
    std::uint32_t read(const Word* key) const;
  };

  /// One row of one entity, a slot's version, or the cells of a set of interchangeable entities: as a sorted list, or
  /// as a bit for each cell that one has been seen on. For anonymous pieces, the stack on one cell or the list.
  struct Part {
    enum class Kind { position, row, version, cells, occupancy, held, stack, list };

    Kind kind = Kind::row;
    std::uint32_t slot = 0;
    const Schema* schema = nullptr;
    BitField presence{};
    std::vector<BitField> bit_fields{};
    Row base_row{};
    std::vector<Entity> members{};
    std::vector<std::uint32_t> cell_bits{};  ///< By cell number, for occupancy.
    std::vector<Word> own_bits{};            ///< By word of the key, as is the next.
    std::vector<Word> start_bits{};
    std::uint64_t packed_in = 0;  ///< The call of `pack` or `unpack` that last did all of it.
  };

  struct KeyedReserve {
    std::size_t part = 0;
    std::size_t bit_field = 0;
    int ceiling = 0;
  };

  const BitField& bits_of(const KeyedReserve& reserve) const {
    return parts_[reserve.part].bit_fields[reserve.bit_field];
  }
  void note_reserves(const Part& part);
  std::uint32_t& part_number(std::uint32_t slot, const Schema* schema);
  std::uint32_t add_part(const World& world, std::uint32_t slot, const Schema* component);
  std::uint32_t part_for(const World& world, std::uint32_t slot, const Schema* schema);
  void add_cells(const std::vector<Entity>& members);
  bool suits_occupancy(const std::vector<Entity>& members) const;
  void add_occupancy(const std::vector<Entity>& members);
  std::uint32_t add_cell_bit(std::uint32_t part, Cell cell);
  void toggle_cell(std::uint32_t part, Cell cell, Word* key);
  void unpack_occupancy(const Part& part, World& world, const Word* current, const Word* wanted) const;
  Game as_keyed(Game game) const;
  std::uint32_t keyed_version(const World& world, std::uint32_t slot) const;
  void put(std::uint32_t part, BitField& bit_field, std::uint32_t code, Word* key);
  void widen(std::uint32_t part, BitField& bit_field, std::uint32_t width);
  void make_room(std::uint32_t part, BitField& bit_field, std::uint32_t code);
  void pack_move(std::uint32_t part, Cell cell, Word* key);
  void pack_row(std::uint32_t part, const Word* row, Word* key);
  void pack_held(std::uint32_t part, const World& world, Word* key);
  void pack_cells(const Part& part, const World& world, Word* key);
  static Cell cell_in(const Part& part, const Word* key);
  void unpack_row(const Part& part, World& world, const Word* key);
  void unpack_cells(const Part& part, World& world, const Word* current, const Word* wanted) const;

  void put_code(std::uint32_t part, BitField& bit_field, std::uint32_t code, Word* key);
  static std::uint32_t get_code(const BitField& bit_field, const Word* key);
  void add_list();
  void note_anonymous(const World& world, const Journal& journal, const Change& change);
  void pack_anonymous(const World& world, Word* key);
  void pack_list(const World& world, Word* key);
  void unpack_anonymous(Part& part, World& world, const Word* key);

  const SearchSpace* space_;
  std::size_t columns_;
  std::uint32_t coordinate_bits_;
  std::vector<Part> parts_;
  std::vector<std::uint32_t> part_numbers_;  ///< By slot and component.
  std::uint32_t bits_ = 0;
  std::size_t words_ = 1;
  std::size_t room_ = 0;               ///< The words that the key being packed has.
  std::vector<std::uint32_t> owners_;  ///< By bit: its part.
  std::vector<Word> siblings_;         ///< By bit: all of its part's bits in that word.
  std::vector<Cell> bit_cells_;        ///< By bit, for occupancy.
  std::vector<std::uint32_t> cells_;
  std::uint64_t packings_ = 0;
  Row row_;
  std::uint32_t apart_part_ = ~0U;  ///< The occupancy that has all the pieces that are kept apart, if one does.
  std::vector<KeyedReserve> reserves_;

  PieceCodes codes_;
  std::uint32_t list_part_ = 0;             ///< It also stands for every write to an anonymous piece.
  std::vector<std::uint32_t> stack_parts_;  ///< By cell number. 0 for none, as the list comes before them.
  std::vector<Cell> changed_cells_;
  std::vector<PieceCodes::Listed> listed_;
  bool has_anonymous_change_ = false;
  bool is_list_changed_ = false;
};

}  // namespace gridwright
