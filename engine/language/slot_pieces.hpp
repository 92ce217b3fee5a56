#pragma once

#include "engine/language/checkpoints.hpp"
#include "engine/language/slot_mirror.hpp"

namespace gridwright::language {

/// Answers the matcher for pieces in slots, 64 cells at a time.
class SlotMatcher : public SiteFinder<SlotMatcher, int> {
 public:
  void look_at(const SlotBoard& board) {
    rules_ = &board.rules();
    planes_ = board.planes();
    size_ = rules_->size;
    words_ = rules_->words;
  }

  Size size() const { return size_; }
  int room(int cell, SlotWay way) const { return room_from(size_, cell_at(cell), way.offset); }
  Cell cell_at(int number) const { return rules_->cells[static_cast<std::size_t>(number)]; }
  bool holds(const SlotPattern& pattern, int cell) const {
    Word bits = 1;
    for (const PlaneProbe& probe : pattern.probes) bits &= bit_of(probe, cell);
    return bits != 0;
  }
  bool still_holds(const SlotVariant& variant) const {
    Word bits = 1;
    for (const PlaneProbe& check : variant.checks) bits &= bit_of(check, cells()[check.shift]);
    return bits != 0;
  }
  /// A quick look, which rules out most variants in most turns.
  bool may_match(const SlotVariant& variant) const {
    return std::ranges::all_of(variant.brackets, [this](const SlotBracket& bracket) {
      for (std::uint32_t word = 0; word < words_; ++word) {
        if (anchors_in(bracket, word) != 0) return true;
      }
      return false;
    });
  }
  template <class Visit>
  void each_first(const SlotBracket& bracket, SlotWay way, Visit visit) {
    const int back = times(way, -bracket.anchor_steps);
    for (std::uint32_t word = 0; word < words_; ++word) {
      for (Word bits = anchors_in(bracket, word); bits != 0; bits &= bits - 1) {
        const int first = static_cast<int>(word * 64) + std::countr_zero(bits) + back;
        way.sorts ? firsts_.push_back(first) : visit(first);
      }
    }
    if (!way.sorts) return;
    if (firsts_.size() > 1) sort_by_rows();
    for (const int first : firsts_) visit(first);
    firsts_.clear();
  }
  static bool agrees(const SlotBracket& /*bracket*/, const BasicSite<int>& /*site*/, SlotWay /*way*/) { return true; }
  template <class Visit>
  static bool each_choice(const SlotVariant& /*variant*/, Visit& visit) {
    return visit();
  }

 private:
  void sort_by_rows();
  /// In the lowest bit.
  Word bit_of(const PlaneProbe& probe, int cell) const {
    return (planes_[probe.word + (cell >> 6)] ^ probe.flip) >> (cell & 63);
  }
  Word anchors_in(const SlotBracket& bracket, std::uint32_t word) const {
    const Word* words = planes_ + word;
    Word bits = words[bracket.anchor];
    for (const PlaneProbe& probe : bracket.probes) {
      if (bits == 0) break;
      const Word* at = words + probe.word;
      bits &= (at[0] >> probe.shift | at[1] << 1U << (63 - probe.shift)) ^ probe.flip;
    }
    return bits;
  }

  const SlotRules* rules_ = nullptr;
  const Word* planes_ = nullptr;
  Size size_;
  std::uint32_t words_ = 0;
  std::vector<int> firsts_;
};

/// How a round reads and changes pieces that are kept in slots. See EntityPieces for what each function is for.
class SlotPieces {
 public:
  using Variant = SlotVariant;
  struct Moment {
    Turn::Moment turn;
    std::size_t changes = 0;
  };

  Round round;

  SlotMatcher& matcher() { return matcher_; }
  void begin_round(Turn& turn);
  void give_to_players(Intent intent);
  bool has_player_moved() const;

  std::size_t next_group(std::size_t first, std::size_t last) const {
    if (is_observed_ || first == last) return first;
    const std::size_t end = rules_->loop_ends[first];
    const std::uint32_t found = board_->next_candidate(rules_->group_starts[first], rules_->group_starts[end]);
    return found == rules_->group_starts[end] ? end : rules_->variants[found].group;
  }
  template <class Try, class IsStopped>
  void each_candidate(std::size_t group, Try try_variant, IsStopped is_stopped) {
    const std::uint32_t last = rules_->group_starts[group + 1];
    told_ = 0;
    for (std::uint32_t i = rules_->group_starts[group]; (i = board_->next_candidate(i, last)) != last; ++i) {
      const SlotVariant& variant = rules_->variants[i];
      if (is_observed_) [[unlikely]]
        tell_tried(group, variant.rule);
      ++matcher_.fruitless;
      // Its own writes may wake it again.
      board_->put_to_sleep(i);
      if (!matcher_.may_match(variant) || !try_variant(*variant.rule, variant)) continue;
      const bool stops = is_stopped();
      if (stops || !variant.consumes) board_->wake(i);
      if (stops) return;
    }
    if (is_observed_) [[unlikely]]
      tell_tried(group, nullptr);
  }
  static int cost_of_pass(const Group& /*group*/) { return 0; }
  void note_jumps(int jumps) { board_->is_in_doubt |= rules_->is_partial && jumps + rules_->loops > kMostJumps; }
  static bool has_commands(const Rule& /*rule*/, const SlotVariant& variant) { return variant.has_commands; }
  bool rewrite(const Rule& rule, const SlotVariant& variant, int mark);
  RuleMatch match_of(const Rule& rule, const SlotVariant& variant);

  bool move();
  std::uint32_t finish_moving();
  void clear_intents();
  void refresh() {}

  Moment moment() const { return {round.turn->moment(), board_->changes().size()}; }
  void take_back(const Moment& moment);
  bool has_changed(const Moment& since);
  bool is_partial() const { return rules_->is_partial; }
  void doubt() { board_->is_in_doubt = true; }
  bool is_ending_known() const { return board_->memo != nullptr && board_->memo->knows_ending(round.turn->state()); }
  SavedBoard save() const { return {slot_bytes(*board_)}; }
  void restore(const SavedBoard& saved);

 private:
  void tell_tried(std::size_t group, const Rule* last);
  void set_intent(std::uint32_t slot, Intent intent);
  std::uint32_t slot_of(const SlotWrite& write) const;
  bool rewrite(std::span<const SlotWrite> writes);
  bool rewrite_cell_by_cell(const SlotVariant& variant, int mark);
  std::span<const SlotWrite> draw(const SlotPattern& pattern);
  bool try_to_move(std::uint32_t slot);

  SlotBoard* board_ = nullptr;
  const SlotRules* rules_ = nullptr;
  bool is_observed_ = false;
  SlotMatcher matcher_;
  SlotMirror mirror_;
  std::size_t told_ = 0;  ///< How many of the group's rules the observer knows to have been tried.
  std::vector<std::uint32_t> player_cells_;
  std::vector<std::uint32_t> waiting_;
  std::vector<SlotWrite> drawn_;
  std::vector<Cell> told_cells_;
  std::string restored_bytes_;  ///< Mostly the same every time.
  std::vector<Occupant> restored_;
  std::pair<Size, std::uint32_t> restored_shape_;
};

}  // namespace gridwright::language
