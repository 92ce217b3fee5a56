#pragma once

#include "engine/language/checkpoints.hpp"
#include "engine/language/sweeps.hpp"

namespace gridwright::language {

/// How a round reads and changes pieces that are entities, among them the agent and the built-in ones.
class EntityPieces {
 public:
  using Variant = language::Variant;
  using Moment = Turn::Moment;

  Round round;

  Matcher& matcher() { return round.matcher; }
  void begin_round(Turn& turn);
  void give_to_players(Intent intent);
  /// Whether there was no player, or one has left its cell.
  bool has_player_moved() const;

  /// The first of these groups that may have something to do, or `last`.
  static std::size_t next_group(std::size_t first, std::size_t /*last*/) { return first; }
  /// Calls `try_variant(rule, variant)` for those of a group that may match, until `is_stopped()`. It says whether one
  /// did.
  template <class Try, class IsStopped>
  void each_candidate(std::size_t group, Try try_variant, IsStopped is_stopped) {
    for (const int number : round.program->group(group).rules) {
      const auto index = static_cast<std::size_t>(number);
      const Rule& rule = round.program->rules[index];
      if (round.turn->is_observed()) [[unlikely]]
        round.turn->observer()->rule_tried(*round.turn, rule.line);
      if (!round.index->is_awake(index)) continue;
      bool has_matched = false;
      for (const Variant& variant : rule.variants) {
        if ((variant.intents & ~round.intents.present()) != 0 || !round.matcher.may_match(variant)) [[likely]]
          continue;
        has_matched |= try_variant(rule, variant);
        if (round.turn->is_interrupted()) return;
      }
      if (!has_matched) round.index->put_to_sleep(index);
      if (is_stopped()) return;
    }
  }
  /// For the budget, beside what its searches cost.
  static int cost_of_pass(const Group& group) { return group.variants; }
  static void note_jumps(int /*jumps*/) {}
  static bool has_commands(const Rule& rule, const Variant& /*variant*/) { return rule.commands.any(); }
  /// For the match that is being visited, as is the next. `mark` is the rigid group's number, or 0. Returns whether
  /// anything changed.
  bool rewrite(const Rule& rule, const Variant& variant, int mark) {
    Journal& journal = *round.world().journal();
    const Symbol system = journal.system();
    journal.set_system(rule.system);
    const bool has_changed = rewriter_.rewrite(round, variant, round.matcher.cells(), mark);
    journal.set_system(system);
    return has_changed;
  }
  RuleMatch match_of(const Rule& rule, const Variant& variant) const {
    return {rule.line, variant.direction, round.matcher.cells()};
  }

  /// Moves all but the agent by their intents. False if the agent has yet to act on its own.
  bool move();
  void keep_agent_to_its_layer();
  /// Moves those that were waiting on the agent. False if it had no intent to act on.
  bool follow_agent();
  /// Clears the intents, and returns a bit for the number of each rigid group that could not move.
  std::uint32_t finish_moving();
  void clear_intents() { round.intents.clear(); }
  /// After other systems have run.
  void refresh() const { round.index->refresh(round.world()); }

  Moment moment() const { return round.turn->moment(); }
  void take_back(const Moment& moment) const { round.turn->take_back(moment); }
  bool has_changed(const Moment& since) const { return has_board_changed(round.world(), since.writes); }
  /// Whether a search has left out pieces that can change. It must be told to `doubt` where they might have mattered.
  static bool is_partial() { return false; }
  static void doubt() {}
  /// See EndingMemo.
  static bool is_ending_known() { return false; }
  SavedBoard save() const { return save_entities(round.turn->state()); }
  void restore(const SavedBoard& saved) const;

 private:
  bool is_player_at(Cell cell, bool wholly) const;
  void give_to_named_players(Intent intent);

  Rewriter rewriter_;
  Sweeper sweeper_;
  std::optional<Slot> agent_slot_;  ///< While the agent has yet to act on its intent.
  std::vector<Cell> player_cells_;
};

}  // namespace gridwright::language
