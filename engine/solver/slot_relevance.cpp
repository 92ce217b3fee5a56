#include "engine/solver/slot_relevance.hpp"

#include <algorithm>
#include <map>
#include <numeric>
#include <set>

namespace gridwright {
namespace {

using language::Intent;
using language::kVacant;
using language::Occupant;
using language::SlotOutline;

/// Starts with every kind as good as an empty slot, and tells them apart only as the conditions and kept variants do.
class SlotRelevance {
 public:
  explicit SlotRelevance(const SlotOutline& outline)
      : outline_(&outline),
        view_{std::vector<Occupant>(outline.program->vocabulary.kinds.size() + 1, kVacant),
              std::vector<bool>(outline.entries.size())},
        is_told_(outline.sets.size()),
        matters_(outline.layers.size()),
        moves_(outline.layers.size()) {}

  language::SlotView run() && {
    find_moving_layers();
    tell_apart(outline_->player);
    for (const std::vector<SlotOutline::Goal>* goals : {&outline_->wins, &outline_->losses}) {
      for (const SlotOutline::Goal& goal : *goals) {
        tell_apart(goal.subject);
        tell_apart(goal.ground);
      }
    }
    while (std::exchange(has_grown_, false)) {
      for (std::size_t i = 0; i < outline_->entries.size(); ++i) consider(i);
    }
    return std::move(view_);
  }

 private:
  void find_moving_layers() {
    for (const SlotOutline::Term& part : outline_->player) {
      for (const std::size_t set : part.sets) moves_[outline_->sets[set].layer] = true;
    }
    for (const SlotOutline::Entry& entry : outline_->entries) {
      for (const SlotOutline::Pattern& pattern : entry.patterns) {
        for (const SlotOutline::Write& write : pattern.writes) {
          if (language::is_heading(write.intent)) moves_[write.layer] = true;
        }
      }
    }
  }

  /// From the rest of their layer, and from an empty slot. The first of each class stands in for it.
  void split(std::size_t layer, std::span<const Occupant> chosen) {
    std::map<std::pair<Occupant, bool>, Occupant> firsts{{{kVacant, false}, kVacant}};
    for (const Occupant occupant : outline_->layers[layer].occupants) {
      Occupant& stand_in = view_.stand_ins[occupant];
      const Occupant first =
          firsts.try_emplace({stand_in, std::ranges::binary_search(chosen, occupant)}, occupant).first->second;
      has_grown_ |= std::exchange(stand_in, first) != first;
    }
    // Anything at all is in the way of what moves.
    if (!matters_[layer]) {
      matters_[layer] = true;
      if (moves_[layer]) split(layer, outline_->layers[layer].occupants);
    }
  }

  void tell_apart(std::size_t set) {
    if (!is_told_[set]) split(outline_->sets[set].layer, outline_->sets[set].occupants);
    is_told_[set] = true;
  }

  void tell_apart(const std::vector<SlotOutline::Term>& terms) {
    for (const SlotOutline::Term& term : terms) {
      for (const std::size_t set : term.sets) tell_apart(set);
    }
  }

  bool are_all_like(std::size_t set, Occupant other) const {
    return std::ranges::all_of(outline_->sets[set].occupants,
                               [&](Occupant each) { return view_.stand_ins[each] == view_.stand_ins[other]; });
  }

  bool may_show(const SlotOutline::Pattern& pattern, const SlotOutline::Write& write) const {
    if (!matters_[write.layer]) return false;
    const auto test = std::ranges::find_if(pattern.tests, [&](const SlotOutline::Test& each) {
      return !each.is_absent && outline_->sets[each.set].layer == write.layer;
    });
    const bool is_tested = test != pattern.tests.end();
    // An intent on a slot that counts as empty still passes to what is put there.
    if (write.intent != Intent::unstated && (!is_tested || test->intent != write.intent)) return true;
    if (write.occupant) return !is_tested || !are_all_like(test->set, *write.occupant);
    return write.banned && !are_all_like(*write.banned, kVacant);
  }

  bool may_show(const SlotOutline::Entry& entry) const {
    const language::Commands& commands = entry.rule->commands;
    if (commands.again || commands.cancel || commands.restart || commands.win) return true;
    if (commands.checkpoint && outline_->program->commands.restart) return true;
    return std::ranges::any_of(entry.patterns, [this](const SlotOutline::Pattern& pattern) {
      return std::ranges::any_of(pattern.writes,
                                 [&](const SlotOutline::Write& write) { return may_show(pattern, write); });
    });
  }

  void keep_whole(std::size_t layer) {
    if (!whole_layers_.insert(layer).second) return;
    for (const Occupant& occupant : outline_->layers[layer].occupants) split(layer, {&occupant, 1});
  }

  void consider(std::size_t number) {
    const SlotOutline::Entry& entry = outline_->entries[number];
    // Any change counts towards a loop's cap, and any slot can make a rigid group fail.
    const language::Group& group = outline_->program->group(entry.group);
    const bool counts_changes = group.loop_line != 0 || group.rigid_number != 0;
    if (!view_.is_kept[number] && !counts_changes && !may_show(entry)) return;
    view_.is_kept[number] = true;
    for (const SlotOutline::Pattern& pattern : entry.patterns) {
      for (const SlotOutline::Test& test : pattern.tests) tell_apart(test.set);
      for (const SlotOutline::Write& write : pattern.writes) {
        if (counts_changes) keep_whole(write.layer);
        if (write.banned && !write.occupant && !are_all_like(*write.banned, kVacant)) tell_apart(*write.banned);
      }
    }
  }

  const SlotOutline* outline_;
  language::SlotView view_;
  std::vector<bool> is_told_;  ///< By set.
  std::vector<bool> matters_;  ///< By layer, as is the next.
  std::vector<bool> moves_;
  std::set<std::size_t> whole_layers_;
  bool has_grown_ = true;
};

}  // namespace

language::SlotView whole_view(const language::SlotOutline& outline) {
  language::SlotView view{std::vector<Occupant>(outline.program->vocabulary.kinds.size() + 1),
                          std::vector<bool>(outline.entries.size(), true), true};
  std::iota(view.stand_ins.begin(), view.stand_ins.end(), kVacant);
  return view;
}

language::SlotView needed_view(const language::SlotOutline& outline) { return SlotRelevance(outline).run(); }

}  // namespace gridwright
