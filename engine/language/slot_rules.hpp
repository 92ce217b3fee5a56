#pragma once

#include "engine/language/slot_outline.hpp"

namespace gridwright::language {

/// Which of a level's kinds and variants a search keeps.
struct SlotView {
  std::vector<Occupant> stand_ins;  ///< By occupant: the one that it cannot be told from, which may be kVacant.
  std::vector<bool> is_kept;        ///< By entry of the outline.
  bool keeps_sounds = false;        ///< And messages.
};

/// Some variants, a bit each. Most games need only the first words, which take no loop.
struct VariantSet {
  static constexpr std::size_t kNearWords = 4;

  std::array<Word, kNearWords> near{};
  std::vector<std::pair<std::uint32_t, Word>> far{};
};

/// A bit plane as seen from some cells away.
struct PlaneProbe {
  std::int32_t word = 0;  ///< Where it starts in the board's words.
  std::uint32_t shift = 0;
  Word flip = 0;  ///< All ones to ask for absence.
};

struct SlotWrite {
  static constexpr Occupant kKept = 0xFFFF;

  std::uint32_t cell = 0;  ///< Among the variant's.
  std::uint16_t layer = 0;
  Occupant occupant = kKept;
  Intent intent = Intent::unstated;
  bool marks = false;
  const std::uint8_t* banned = nullptr;  ///< By occupant.
};

struct SlotPattern {
  std::span<const PlaneProbe> probes;
  std::span<const SlotWrite> writes;
  std::span<const SlotWrite> pool;
};

struct SlotBracket {
  /// A search goes through the cells of one plane, which are `anchor_steps` from the first of a site.
  std::int32_t anchor = 0;
  int anchor_steps = 0;
  std::span<const PlaneProbe> probes;  ///< From there, for the cells before any ellipsis. The strictest is first.
  std::span<const SlotPattern> cells;
  std::array<int, 2> gaps{};
};

/// A direction, and what it adds to a cell's number.
struct SlotWay {
  Offset offset;
  int step = 0;
  bool sorts = false;  ///< Its matches go in row order, and that can be told from the order of the planes' bits.

  friend constexpr int times(SlotWay way, int steps) { return way.step * steps; }
};

struct SlotVariant {
  std::span<const SlotBracket> brackets;
  SlotWay direction;
  std::span<const SlotWrite> writes{};   ///< Of all its cells, without those that can change nothing.
  std::span<const PlaneProbe> checks{};  ///< What one match may spoil for another. `shift` says of which cell.
  const Rule* rule = nullptr;
  std::uint32_t group = 0;
  bool rewrites = false;
  bool has_commands = false;
  bool is_simple = true;  ///< It draws nothing and marks nothing.
  bool consumes = false;  ///< No match is left once it has run, so it can sleep at once.
};

/// An outline as tables for one size of board. Cells are numbered column by column, and slots layer by layer within
/// them, which is the order of PuzzleScript's sweeps.
struct SlotRules {
  /// A bit for each cell whose slot on one layer has one of some kinds, or an intent.
  struct Plane {
    std::uint32_t word = 0;
    std::uint32_t number = 0;
    const VariantSet* gated = nullptr;  ///< Those that are not tried while it is empty. Null for none.
  };
  /// What follows when a slot gains or loses a kind or an intent.
  struct Mark {
    std::vector<Plane> planes;
    VariantSet woken_by_gain;
    VariantSet woken_by_loss;
  };
  /// Some planes' words. Those from 0 are always empty.
  struct Term {
    std::uint32_t first = 0;
    Word flip = 0;
    std::vector<std::uint32_t> more{};
  };
  struct Goal {
    ConditionSyntax::Quantifier quantifier{};
    std::vector<Term> subject{};
    std::vector<Term> ground{};
  };
  static constexpr std::size_t kIntents = 64;

  std::shared_ptr<const SlotOutline> outline;
  /// In a search, no entities follow the slots.
  bool is_bare = false;
  bool is_partial = false;          ///< Something that can change has been left out.
  std::vector<Occupant> stand_ins;  ///< Of the view.
  Size size;
  std::uint32_t layer_bits = 0;
  std::uint32_t words = 0;  ///< Of a plane.
  std::size_t plane_count = 0;
  std::vector<Cell> cells;
  std::vector<Word> empty_planes;

  std::vector<SlotVariant> variants;
  std::vector<std::uint32_t> group_starts;  ///< Each group's first variant, and the end of the last.
  std::vector<std::uint32_t> loop_ends;     ///< By group: the next that ends a loop or a list.
  int loops = 0;
  bool needs_heading = true;  ///< No variant matches unless something is about to move.
  /// A variant has a gate among the kinds, and one among the intents. These lack the one, and the other.
  std::array<std::vector<Word>, 2> ungated;
  std::vector<Mark> marks;                  ///< By occupant, and then those of intents.
  std::vector<std::uint32_t> intent_marks;  ///< By layer and intent.
  std::vector<Term> player;
  std::vector<std::pair<std::uint32_t, std::uint32_t>> player_planes;  ///< Each one's word and layer.
  std::vector<Goal> wins;
  std::vector<Goal> losses;

  // What the variants point into.
  std::vector<SlotBracket> brackets;
  std::vector<SlotPattern> patterns;
  std::vector<PlaneProbe> probes;
  std::vector<SlotWrite> writes;
  std::vector<SlotWrite> pools;
  std::vector<std::vector<std::uint8_t>> bans;
  std::vector<VariantSet> gates;

  std::size_t slot_count() const { return cells.size() << layer_bits; }
  std::uint32_t number_of(Cell cell) const { return static_cast<std::uint32_t>(cell.x * size.height + cell.y); }
  Cell cell_of(std::uint32_t slot) const { return cells[slot >> layer_bits]; }
  std::uint32_t layer_of(std::uint32_t slot) const { return slot & ((1U << layer_bits) - 1); }
};

/// Null for a board on which a look at whole planes would cost too much. `counts` says how many of each occupant there
/// are, as a guide to what is rare. With a view, the rules are bare.
std::shared_ptr<const SlotRules> lay_out_slots(std::shared_ptr<const SlotOutline> outline, Size size,
                                               std::span<const int> counts, const SlotView* view = nullptr);

}  // namespace gridwright::language
