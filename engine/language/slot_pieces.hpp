#pragma once

#include "engine/language/checkpoints.hpp"
#include "engine/language/slot_mirror.hpp"

namespace gridwright::language {

/// Answers the matcher for pieces in slots, 64 cells at a time.
class SlotMatcher : public SiteFinder<SlotMatcher> {
 public:
  void look_at(const SlotBoard& board) {
    rules_ = &board.rules();
    planes_ = board.planes();
    size_ = rules_->size;
    words_ = rules_->words;
  }

  Size size() const { return size_; }
  bool holds(const SlotPattern& pattern, Cell cell) const {
    const std::uint32_t number = rules_->number_of(cell);
    const Word* words = planes_ + number / 64;
    Word bits = ~Word{0};
    for (const PlaneProbe& probe : pattern.probes) bits &= words[probe.word] ^ probe.flip;
    return ((bits >> (number % 64)) & 1U) != 0;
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
  std::int64_t find_firsts(const SlotBracket& bracket, Offset direction, std::vector<Cell>& firsts) const;
  static bool agrees(const SlotBracket& /*bracket*/, const Site& /*site*/, Offset /*direction*/) { return true; }
  template <class Visit>
  static bool each_choice(const SlotVariant& /*variant*/, Visit& visit) {
    return visit();
  }

 private:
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
      if (!matcher_.may_match(variant) || !try_variant(*variant.rule, variant)) {
        board_->put_to_sleep(i);
      } else if (is_stopped()) {
        return;
      }
    }
    if (is_observed_) [[unlikely]]
      tell_tried(group, nullptr);
  }
  static int cost_of_pass(const Group& /*group*/) { return 0; }
  void note_jumps(int jumps) { board_->is_in_doubt |= rules_->is_partial && jumps + rules_->loops > kMostJumps; }
  bool rewrite(const SlotVariant& variant, int mark);

  bool move();
  std::uint32_t finish_moving();
  void clear_intents();
  void refresh() {}

  Moment moment() const { return {round.turn->moment(), board_->changes().size()}; }
  void take_back(const Moment& moment);
  bool has_changed(const Moment& since);
  bool is_partial() const { return rules_->is_partial; }
  void doubt() { board_->is_in_doubt = true; }
  SavedBoard save() const { return {slot_bytes(*board_)}; }
  void restore(const SavedBoard& saved);

 private:
  void tell_tried(std::size_t group, const Rule* last);
  void set_intent(std::uint32_t slot, Intent intent);
  bool rewrite(std::span<const SlotWrite> writes, std::uint32_t first_slot, int mark);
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
};

}  // namespace gridwright::language
