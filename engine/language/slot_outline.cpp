#include "engine/language/slot_outline.hpp"

#include <algorithm>
#include <iterator>
#include <limits>
#include <map>

#include "engine/language/effects.hpp"

namespace gridwright::language {
namespace {

/// Its tests and writes are compared in pairs.
constexpr std::size_t kLargestSlotVariant = 1000;

bool goes_by_kinds_alone(const Program& program) {
  return program.has_layers && !program.player.empty() && program.braces.empty() && program.named_components.empty() &&
         !program.names_standard_actions && program.vocabulary.kinds.size() < std::numeric_limits<Occupant>::max();
}

class Outliner {
 public:
  Outliner(SlotOutline& outline, std::span<const int> kinds)
      : outline_(&outline),
        program_(outline.program.get()),
        is_possible_(program_->vocabulary.kinds.size()),
        is_met_(program_->selectors.size()),
        sets_of_selector_(program_->selectors.size()) {
    for (const int kind : kinds) add_kind(kind);
  }

  bool run() && {
    find_possible_kinds();
    if (!add_layers()) return false;
    for (std::size_t group = 0; group < program_->group_count(); ++group) {
      for (const int number : program_->group(group).rules) {
        const Rule& rule = program_->rules[static_cast<std::size_t>(number)];
        for (const Variant& variant : rule.variants) add_entry({&rule, &variant, group});
      }
    }
    for (const int part : program_->player) outline_->player.push_back({sets_of(part)});
    for (const Condition& win : program_->wins) outline_->wins.push_back(goal_of(win));
    for (const Condition& loss : program_->losses) outline_->losses.push_back(goal_of(loss));
    return is_plain_;
  }

 private:
  using Pattern = SlotOutline::Pattern;
  using Test = SlotOutline::Test;
  using Write = SlotOutline::Write;

  void add_kind(int kind) {
    if (kind < 0 || is_possible_[static_cast<std::size_t>(kind)]) return;
    is_possible_[static_cast<std::size_t>(kind)] = true;
    kinds_.push_back(kind);
    for (std::size_t i = 0; i < is_met_.size(); ++i) {
      if (program_->selectors[i].matches({kind})) is_met_[i] = true;
    }
  }

  bool may_match(const Variant& variant) const {
    bool may = true;
    each_cell(variant, [&](const CellPattern& cell) {
      for (const Need& need : cell.needs)
        may = may && (need.is_absent || is_met_[static_cast<std::size_t>(need.selector)]);
    });
    return may;
  }

  void find_possible_kinds() {
    std::vector<const Variant*> waiting;
    for (const Rule& rule : program_->rules) {
      for (const Variant& variant : rule.variants) waiting.push_back(&variant);
    }
    for (std::size_t known = 0; std::exchange(known, kinds_.size() + 1) != kinds_.size() + 1;) {
      std::erase_if(waiting, [&](const Variant* variant) {
        if (!may_match(*variant)) return false;
        each_cell(*variant, [&](const CellPattern& cell) {
          for (const Put& put : cell.puts) add_kind(put.kind);
          for (const Put& put : cell.pool) add_kind(put.kind);
        });
        return true;
      });
    }
    std::ranges::sort(kinds_);
  }

  bool add_layers() {
    std::map<int, std::vector<Occupant>> layers;
    for (const int kind : kinds_) {
      const int layer = program_->layer_of({kind});
      if (layer < 0 && program_->sees({kind})) return false;
      if (layer >= 0) layers[layer].push_back(occupant_of(kind));
    }
    outline_->layer_places.assign(kMostLayers, -1);
    for (auto& [number, occupants] : layers) {
      outline_->layer_places[static_cast<std::size_t>(number)] = static_cast<int>(outline_->layers.size());
      outline_->layers.push_back({number, std::move(occupants)});
    }
    return !layers.empty();
  }

  std::size_t number_of(std::size_t layer, const std::vector<Occupant>& occupants) {
    const auto [known, is_new] = set_numbers_.try_emplace(occupants, outline_->sets.size());
    if (is_new) outline_->sets.push_back({layer, occupants});
    return known->second;
  }

  /// One for each layer on which the selector has a kind.
  const std::vector<std::size_t>& sets_of(int number) {
    std::optional<std::vector<std::size_t>>& sets = sets_of_selector_[static_cast<std::size_t>(number)];
    if (sets) return *sets;
    sets.emplace();
    const Selector& selector = program_->selectors[static_cast<std::size_t>(number)];
    for (std::size_t layer = 0; layer < outline_->layers.size(); ++layer) {
      std::vector<Occupant> occupants = outline_->layers[layer].occupants;
      std::erase_if(occupants, [&](Occupant each) { return !selector.matches({kind_of(each)}); });
      if (!occupants.empty()) sets->push_back(number_of(layer, occupants));
    }
    return *sets;
  }

  std::size_t layer_of(std::size_t set) const { return outline_->sets[set].layer; }

  std::size_t united(std::size_t a, std::size_t b) {
    std::vector<Occupant> both;
    std::ranges::set_union(outline_->sets[a].occupants, outline_->sets[b].occupants, std::back_inserter(both));
    return number_of(layer_of(a), both);
  }

  /// Each slot gets one test, for which those that are present come first. False if nothing can pass it.
  bool add_test(Pattern& pattern, Test test) {
    const auto known =
        std::ranges::find(pattern.tests, layer_of(test.set), [&](const Test& each) { return layer_of(each.set); });
    if (known == pattern.tests.end()) {
      pattern.tests.push_back(test);
    } else if (known->is_absent) {
      known->set = united(known->set, test.set);
    } else {
      is_plain_ &= test.is_absent;
      std::vector<Occupant> rest;
      std::ranges::set_difference(outline_->sets[known->set].occupants, outline_->sets[test.set].occupants,
                                  std::back_inserter(rest));
      if (rest.empty()) return false;
      known->set = number_of(layer_of(test.set), rest);
    }
    return true;
  }

  bool add_tests(Pattern& pattern, const CellPattern& cell) {
    for (const bool wants_absent : {false, true}) {
      for (const Need& need : cell.needs) {
        if (need.is_absent != wants_absent) continue;
        is_plain_ &= need.is_absent || sets_of(need.selector).size() == 1;
        for (const std::size_t set : sets_of(need.selector)) {
          if (!add_test(pattern, {set, need.is_absent, need.intent})) return false;
        }
      }
    }
    return true;
  }

  std::size_t place_of(int layer) {
    const int place = layer >= 0 ? outline_->layer_places[static_cast<std::size_t>(layer)] : -1;
    is_plain_ &= place >= 0;
    return static_cast<std::size_t>(std::max(place, 0));
  }

  static Write& write_to(Pattern& pattern, std::size_t layer) {
    const auto known = std::ranges::lower_bound(pattern.writes, layer, {}, &Write::layer);
    return known != pattern.writes.end() && known->layer == layer ? *known : *pattern.writes.insert(known, {layer});
  }

  /// A prefab's name also matches those built on it, and then does not say what a slot is to hold.
  Occupant occupant_for(const Put& put) {
    const std::vector<std::size_t>& sets = sets_of(put.selector);
    is_plain_ &= sets.size() == 1 && outline_->sets[sets.front()].occupants.size() == 1;
    return is_plain_ ? outline_->sets[sets.front()].occupants.front() : kVacant;
  }

  void add_writes(Pattern& pattern, const CellPattern& cell, bool is_late) {
    for (const int selector : cell.bans) {
      for (const std::size_t set : sets_of(selector)) {
        Write& write = write_to(pattern, layer_of(set));
        write.banned = write.banned ? united(*write.banned, set) : set;
      }
    }
    for (const Take& take : cell.takes) {
      Write& write = write_to(pattern, place_of(take.layer));
      write.occupant = kVacant;
      write.marks = !take.keeps_intent;
      if (!take.keeps_intent && !is_late) write.intent = Intent::none;
    }
    for (const Put& put : cell.puts) {
      Write& write = write_to(pattern, place_of(put.layer));
      if (put.kind >= 0 || put.carried >= 0) write.occupant = occupant_for(put);
      if (put.intent != Intent::unstated) write.intent = put.intent;
      write.marks |= put.marks;
      is_plain_ &= !is_action(put.intent) || !is_still(put.intent);
    }
    for (const Put& put : cell.pool)
      pattern.pool.push_back({.layer = place_of(put.layer), .occupant = occupant_for(put), .intent = put.intent});
  }

  void add_entry(SlotOutline::Entry entry) {
    bool is_possible = may_match(*entry.variant);
    if (!is_possible) return;
    each_cell(*entry.variant, [&](const CellPattern& cell) {
      Pattern& pattern = entry.patterns.emplace_back();
      is_possible = is_possible && add_tests(pattern, cell);
      add_writes(pattern, cell, entry.group >= program_->early.size());
    });
    std::size_t size = 0;
    for (const Pattern& pattern : entry.patterns) size += pattern.tests.size() + pattern.writes.size();
    is_plain_ &= size <= kLargestSlotVariant;
    if (is_possible) outline_->entries.push_back(std::move(entry));
  }

  SlotOutline::Goal goal_of(const Condition& condition) {
    SlotOutline::Goal goal{condition.quantifier};
    for (const Need& need : condition.subject) goal.subject.push_back({sets_of(need.selector), need.is_absent});
    for (const Need& need : condition.ground) goal.ground.push_back({sets_of(need.selector), need.is_absent});
    return goal;
  }

  SlotOutline* outline_;
  const Program* program_;
  std::vector<bool> is_possible_;  ///< By kind.
  std::vector<bool> is_met_;       ///< By selector: a possible kind matches it.
  std::vector<int> kinds_;
  std::vector<std::optional<std::vector<std::size_t>>> sets_of_selector_;
  std::map<std::vector<Occupant>, std::size_t> set_numbers_;
  bool is_plain_ = true;
};

}  // namespace

std::shared_ptr<const SlotOutline> outline_slots(std::shared_ptr<const Program> program, std::span<const int> kinds) {
  if (!goes_by_kinds_alone(*program)) return nullptr;
  const auto outline = std::make_shared<SlotOutline>();
  outline->program = std::move(program);
  return Outliner(*outline, kinds).run() ? outline : nullptr;
}

}  // namespace gridwright::language
