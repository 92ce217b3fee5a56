#pragma once

#include "engine/language/rewriter.hpp"

namespace gridwright::language {

/// The commands that a round's rules have given.
struct CommandQueue {
  Commands commands;
  int line = 0;  ///< Of the rule that gave `cancel` or `restart`, else `again`.

  void add(const Rule& rule) {
    const Commands& given = rule.commands;
    if (commands.cancel || (commands.restart && !given.cancel)) return;
    if (given.cancel || given.restart) commands = {};
    if (given.cancel || given.restart || (given.again && !commands.again)) line = rule.line;
    commands.again |= given.again;
    commands.cancel |= given.cancel;
    commands.checkpoint |= given.checkpoint;
    commands.restart |= given.restart;
    commands.win |= given.win;
    commands.sound |= given.sound;
    if (commands.message.empty()) commands.message = given.message;
  }
};

/// Runs lists of groups, as PuzzleScript does, on EntityPieces or SlotPieces.
template <class Pieces>
class GroupRunner {
 public:
  Pieces pieces;
  CommandQueue queue;
  std::uint32_t banned = 0;  ///< A bit for each rigid group's number.

  /// The groups with these numbers, which are all the early ones or all the late ones.
  [[gnu::noinline, gnu::flatten]] void run(std::size_t first, std::size_t last) {
    bool has_changed = false;
    int jumps = 0;
    for (std::size_t next = first; (next = pieces.next_group(next, last)) < last && !is_stopped();) {
      const Group& group = program().group(next);
      const bool is_repeat = jumps > 0 || turn().rounds().attempt > 0;
      if (((banned >> group.rigid_number) & 1U) == 0) has_changed |= run(next, group, is_repeat);
      if (is_repeat) pieces.matcher().budget -= Pieces::cost_of_pass(group);
      ++next;
      if (group.loops_to < 0 || !std::exchange(has_changed, false)) continue;
      pieces.note_jumps(++jumps);
      if (jumps > kMostJumps) return turn().note_cap(group.loop_line);
      next = first + static_cast<std::size_t>(group.loops_to);
    }
  }

  /// A rigid group's failure could take a `cancel` back, and PuzzleScript goes on drawing random numbers after one.
  bool is_cancelled_for_good() const {
    return queue.commands.cancel && !program().has_rigid && !program().draws_in_a_row();
  }

 private:
  using Variant = typename Pieces::Variant;

  Turn& turn() const { return *pieces.round.turn; }
  const Program& program() const { return *pieces.round.program; }
  bool is_stopped() const { return turn().is_interrupted() || is_cancelled_for_good(); }

  bool give_up_if_exhausted(int line) {
    if (!pieces.matcher().is_exhausted()) [[likely]]
      return false;
    turn().abandon({.fault = "its rules have too many matches", .line = line});
    return true;
  }

  bool apply(const Rule& rule, const Variant& variant, int mark) {
    const bool has_changed = variant.rewrites && pieces.rewrite(rule, variant, rule.is_rigid ? mark : 0);
    if (!has_changed && !Pieces::has_commands(rule, variant)) return false;
    if (turn().is_observed()) [[unlikely]]
      turn().observer()->rule_fired(pieces.match_of(rule, variant), rule.system);
    // For the memory that a record of it would take.
    pieces.matcher().budget -= 16;
    return has_changed;
  }

  /// Once some match of the variant has been applied.
  void finish(const Rule& rule, const Variant& variant, bool has_changed) {
    if (Pieces::has_commands(rule, variant)) {
      queue.add(rule);
    } else if (!has_changed) {
      return;
    }
    turn().rounds().is_forbidden |= rule.line == turn().state().setup().forbidden_line;
  }

  /// Returns whether it has matched.
  [[gnu::noinline, gnu::flatten]] bool run(const Rule& rule, const Variant& variant, int mark, bool& has_changed) {
    const bool has_sites = pieces.matcher().list(variant);
    if (has_sites) {
      bool is_stale = false;
      bool has_applied = false;
      pieces.matcher().each_match(variant, is_stale, [&] {
        is_stale |= apply(rule, variant, mark);
        has_applied = true;
        // Commands alone need only one match.
        return variant.rewrites;
      });
      if (has_applied) finish(rule, variant, is_stale);
      has_changed |= is_stale;
    }
    return give_up_if_exhausted(rule.line) || has_sites;
  }

  [[gnu::noinline]] bool run_random(std::size_t number, int mark) {
    bool has_changed = false;
    // Once to count the matches, and once more to find the one that is drawn.
    std::uint32_t count = 0;
    std::optional<std::uint32_t> drawn;
    const auto try_variant = [&](const Rule& rule, const Variant& variant) {
      if (drawn && count > *drawn) return true;
      const bool has_matched = pieces.matcher().list(variant);
      const auto visit = [&] {
        if (count++ != drawn) return true;
        has_changed = apply(rule, variant, mark);
        finish(rule, variant, has_changed);
        return false;
      };
      if (has_matched) pieces.matcher().each_match(variant, false, visit);
      return give_up_if_exhausted(rule.line) || has_matched;
    };
    const auto is_over = [&] { return turn().is_interrupted() || (drawn && count > *drawn); };
    pieces.each_candidate(number, try_variant, is_over);
    if (count == 0 || turn().is_interrupted()) return false;
    drawn = pieces.round.chance.below(std::exchange(count, 0));
    pieces.each_candidate(number, try_variant, is_over);
    return has_changed;
  }

  /// Searches that find nothing count only when repeated. Whether a rule is awake the first time depends on earlier
  /// turns, and equal states must run out alike.
  bool run(std::size_t number, const Group& group, bool is_repeat) {
    auto& matcher = pieces.matcher();
    for (int passes = 0; passes < kMostPasses; ++passes) {
      bool has_changed = false;
      matcher.fruitless = 0;
      if (group.is_random) {
        has_changed = run_random(number, group.rigid_number);
      } else {
        pieces.each_candidate(
            number,
            [&](const Rule& rule, const Variant& variant) {
              return run(rule, variant, group.rigid_number, has_changed);
            },
            [this] { return is_stopped(); });
      }
      if (is_stopped()) return false;
      if (is_repeat || passes > 0) matcher.budget -= matcher.fruitless;
      if (!has_changed || group.is_once || group.is_random) return has_changed || passes > 0;
      matcher.budget -= Pieces::cost_of_pass(group);
    }
    turn().note_cap(program().rules[static_cast<std::size_t>(group.rules.front())].line);
    return true;
  }
};

}  // namespace gridwright::language
