#include "engine/language/slot_rules.hpp"

#include <algorithm>
#include <bit>

#include "engine/language/slot_planes.hpp"

namespace gridwright::language {
namespace {

constexpr std::size_t kMostSlotCells = 1U << 14U;
constexpr std::size_t kMostSlots = 1U << 20U;

bool leaves_out_changes(const SlotOutline& outline, const SlotView& view) {
  const Program& program = *outline.program;
  const auto may_change = [&](Occupant occupant) {
    return program.may_change({kind_of(occupant)}) || std::ranges::binary_search(program.made_kinds, kind_of(occupant));
  };
  return std::ranges::any_of(outline.layers, [&](const SlotOutline::Layer& layer) {
    return std::ranges::any_of(layer.occupants, [&](Occupant occupant) {
      const Occupant stand_in = view.stand_ins[occupant];
      return stand_in != occupant && (may_change(occupant) || may_change(stand_in));
    });
  });
}

class SlotLayout {
 public:
  SlotLayout(SlotRules& rules, std::span<const int> counts, const SlotView* view)
      : rules_(&rules),
        outline_(rules.outline.get()),
        counts_(counts),
        view_(view),
        planes_(rules, counts),
        has_kinds_(outline_->layers.size()),
        has_intents_(outline_->layers.size()) {}

  bool run() && {
    SlotRules& rules = *rules_;
    for (std::size_t layer = 0; layer < has_kinds_.size(); ++layer) {
      has_kinds_[layer] = std::ranges::any_of(outline_->layers[layer].occupants,
                                              [this](Occupant each) { return stand_in(each) != kVacant; });
    }
    find_layers_with_intents();
    reserve();
    for (std::size_t i = 0; i < outline_->entries.size(); ++i) {
      if (view_ == nullptr || view_->is_kept[i]) add_variant(outline_->entries[i]);
    }
    add_groups();
    rules.player = terms_of(outline_->player);
    for (const SlotOutline::Term& part : outline_->player) {
      for (const std::size_t set : part.sets)
        rules.player_planes.emplace_back(planes_.word_of(planes_.of_set(set)),
                                         static_cast<std::uint32_t>(outline_->sets[set].layer));
    }
    for (const SlotOutline::Goal& win : outline_->wins) rules.wins.push_back(goal_of(win));
    for (const SlotOutline::Goal& loss : outline_->losses) rules.losses.push_back(goal_of(loss));
    return std::move(planes_).finish();
  }

 private:
  using Plane = SlotPlanes::Plane;
  using Ask = SlotPlanes::Ask;
  /// A write, in the terms of the view.
  struct Edit {
    SlotOutline::Write write;
    int cell = 0;
    std::size_t bracket = 0;
  };

  Occupant stand_in(Occupant occupant) const { return planes_.stand_in(occupant); }

  void find_layers_with_intents() {
    for (const SlotOutline::Term& part : outline_->player) {
      for (const std::size_t set : part.sets) has_intents_[outline_->sets[set].layer] = true;
    }
    for (const SlotOutline::Entry& entry : outline_->entries) {
      for (const SlotOutline::Pattern& pattern : entry.patterns) {
        for (const SlotOutline::Write& write : pattern.writes) {
          if (is_action(write.intent) || write.intent == Intent::random) has_intents_[write.layer] = true;
        }
      }
    }
  }

  /// The variants point into these.
  void reserve() {
    std::size_t patterns = 0;
    std::size_t probes = 0;
    std::size_t writes = 0;
    std::size_t pooled = 0;
    for (const SlotOutline::Entry& entry : outline_->entries) {
      patterns += entry.patterns.size();
      for (const SlotOutline::Pattern& pattern : entry.patterns) {
        probes += 6 * pattern.tests.size() + 4;
        writes += pattern.writes.size();
        pooled += pattern.pool.size();
      }
    }
    rules_->brackets.reserve(patterns);
    rules_->patterns.reserve(patterns);
    rules_->probes.reserve(probes);
    rules_->writes.reserve(writes);
    rules_->pools.reserve(pooled);
    rules_->bans.resize(outline_->sets.size());
    rules_->ungated.fill(std::vector<Word>(std::max(VariantSet::kNearWords, outline_->entries.size() / 64 + 1)));
  }

  bool is_in(const Ask& ask, Occupant occupant) const {
    return std::ranges::binary_search(planes_[ask.plane].occupants, occupant);
  }
  bool is_about(const Ask& ask, const Edit& edit) const {
    return ask.cell == edit.cell && planes_[ask.plane].layer == edit.write.layer;
  }

  /// Whether a slot that has passed may fail once the write is made, or with `surely`, must.
  bool spoils(const SlotOutline::Write& write, const Ask& ask, bool surely) {
    const Plane& plane = planes_[ask.plane];
    if (plane.layer != write.layer) return false;
    if (plane.intent != Intent::unstated) {
      if (write.intent == Intent::unstated || write.intent == Intent::random)
        return !surely && write.intent == Intent::random;
      return (plane.intent == Intent::none ? write.intent != Intent::none : write.intent == plane.intent) ==
             ask.is_absent;
    }
    if (write.occupant) return is_in(ask, *write.occupant) == ask.is_absent;
    return write.banned && !ask.is_absent && (!surely || ask.plane == planes_.of_set(*write.banned));
  }

  /// Leaves out what only says again what the cell was tested for.
  void add_edit(Edit edit, bool is_rigid, bool draws) {
    SlotOutline::Write& write = edit.write;
    if (!has_kinds_[write.layer]) return;
    write.marks &= is_rigid;
    if (write.occupant) write.occupant = stand_in(*write.occupant);
    if (write.occupant || (write.banned && planes_[planes_.of_set(*write.banned)].occupants.empty()))
      write.banned.reset();
    if (!has_intents_[write.layer]) write.intent = Intent::unstated;
    // Brackets may overlap.
    const bool may_be_rewritten = draws || std::ranges::any_of(edits_, [&](const Edit& earlier) {
                                    return earlier.bracket != edit.bracket && earlier.write.layer == write.layer;
                                  });
    for (const Ask& ask : may_be_rewritten ? std::span<Ask>() : asks_) {
      const Plane& plane = planes_[ask.plane];
      if (!is_about(ask, edit)) continue;
      if (plane.intent == write.intent) write.intent = Intent::unstated;
      if (!ask.is_absent && plane.occupants.size() == 1 && plane.occupants.front() == write.occupant)
        write.occupant.reset();
    }
    if (write.occupant || write.banned || write.intent != Intent::unstated || write.marks) edits_.push_back(edit);
  }

  void read_entry(const SlotOutline::Entry& entry, bool draws) {
    asks_.clear();
    edits_.clear();
    int cell = 0;
    for (std::size_t bracket = 0; bracket < entry.variant->brackets.size(); ++bracket) {
      for (std::size_t i = 0; i < entry.variant->brackets[bracket].cells.size(); ++i, ++cell) {
        const SlotOutline::Pattern& pattern = entry.patterns[static_cast<std::size_t>(cell)];
        for (const SlotOutline::Test& test : pattern.tests) {
          const std::size_t layer = outline_->sets[test.set].layer;
          asks_.push_back({planes_.of_set(test.set), test.is_absent, cell});
          if (is_action(test.intent) || (test.intent == Intent::none && has_intents_[layer]))
            asks_.push_back({planes_.of_intent(layer, test.intent), test.intent == Intent::none, cell});
        }
        for (const SlotOutline::Write& write : pattern.writes)
          add_edit({write, cell, bracket}, entry.rule->is_rigid, draws);
      }
    }
  }

  /// Whether no match is left once all have been rewritten. A variant that makes just one change can be made so, by
  /// asking for a slot that lacks it.
  bool make_consuming(bool has_commands) {
    for (const Edit& edit : edits_) {
      const auto is_spoilt = [&](const Ask& ask) { return is_about(ask, edit) && spoils(edit.write, ask, true); };
      if (std::ranges::any_of(asks_, is_spoilt)) return true;
    }
    if (has_commands || edits_.size() != 1) return false;
    const auto& [write, cell, bracket] = edits_.front();
    if (write.intent != Intent::unstated) {
      if (write.occupant || write.banned) return false;
      asks_.push_back({planes_.of_intent(write.layer, write.intent), write.intent != Intent::none, cell});
    } else if (write.banned) {
      asks_.push_back({planes_.of_set(*write.banned), false, cell});
    } else if (write.occupant != kVacant) {
      asks_.push_back({planes_.of_kind(write.layer, *write.occupant), true, cell});
    }
    return write.occupant != kVacant;
  }

  SlotWrite write_of(const SlotOutline::Write& write, int cell) {
    SlotWrite made{static_cast<std::uint32_t>(cell), static_cast<std::uint16_t>(write.layer),
                   write.occupant.value_or(SlotWrite::kKept), write.intent, write.marks};
    if (!write.banned) return made;
    std::vector<std::uint8_t>& banned = rules_->bans[*write.banned];
    if (banned.empty()) {
      banned.resize(counts_.size());
      for (const Occupant occupant : outline_->sets[*write.banned].occupants) banned[occupant] = 1;
    }
    made.banned = banned.data();
    return made;
  }

  /// Takes the next asks and edits, which are sorted by cell.
  void add_pattern(const SlotOutline::Pattern& pattern, int cell, std::span<const Ask>& asks,
                   std::span<const Edit>& edits) {
    SlotRules& rules = *rules_;
    const std::size_t first_probe = rules.probes.size();
    const std::size_t first_write = rules.writes.size();
    for (; !asks.empty() && asks.front().cell == cell; asks = asks.subspan(1)) {
      rules.probes.push_back(planes_.probe_of(asks.front(), 0));
      head_.push_back(asks.front());
    }
    for (; !edits.empty() && edits.front().cell == cell; edits = edits.subspan(1))
      rules.writes.push_back(write_of(edits.front().write, cell));
    for (const SlotOutline::Write& write : pattern.pool) rules.pools.push_back(write_of(write, cell));
    rules.patterns.push_back({std::span(rules.probes).subspan(first_probe),
                              std::span(rules.writes).subspan(first_write),
                              std::span(rules.pools).last(pattern.pool.size())});
  }

  /// Its patterns have just been added, and their asks put in `head_`.
  void add_bracket(const Bracket& bracket, SlotWay way, int first_cell) {
    std::vector<Ask>& head = head_;
    for (Ask& ask : head) ask.cell -= first_cell;
    std::erase_if(head, [&](const Ask& ask) { return ask.cell >= bracket.gaps[0]; });
    std::ranges::sort(head, {}, [this](const Ask& ask) { return planes_.looseness(ask); });
    const auto rarest = std::ranges::find(head, false, &Ask::is_absent) - head.begin();
    const int steps = rarest < std::ssize(head) ? head[static_cast<std::size_t>(rarest)].cell : 0;
    const int rest = static_cast<int>(bracket.cells.size()) - 1 - steps;
    if (rarest == std::ssize(head) || bracket.cells.size() > 1) {
      const SlotPlanes::Extent extent{way.offset.x != 0, way.step < 0 ? rest : steps, way.step < 0 ? steps : rest};
      head.push_back({planes_.of_extent(extent), false, steps});
    }
    std::rotate(head.begin(), head.begin() + rarest, head.begin() + rarest + 1);
    // Those on the anchor's own cell mostly go with it.
    std::ranges::sort(std::span(head).subspan(1), {},
                      [&](const Ask& ask) { return std::pair(ask.cell == steps, planes_.looseness(ask)); });
    for (const Ask& ask : std::span(head).subspan(1))
      rules_->probes.push_back(planes_.probe_of(ask, std::int64_t{ask.cell - steps} * way.step));
    rules_->brackets.push_back({static_cast<std::int32_t>(planes_.word_of(head.front().plane)), steps,
                                std::span(rules_->probes).last(head.size() - 1),
                                std::span(rules_->patterns).last(bracket.cells.size()), bracket.gaps});
    head.clear();
  }

  std::span<const PlaneProbe> add_checks(bool draws) {
    const std::size_t first = rules_->probes.size();
    std::vector<bool> is_written(outline_->layers.size());
    for (const Edit& edit : edits_) is_written[edit.write.layer] = true;
    for (const Ask& ask : asks_) {
      const auto spoils_it = [&](const Edit& edit) { return spoils(edit.write, ask, false); };
      const bool is_at_risk = is_written[planes_[ask.plane].layer] && std::ranges::any_of(edits_, spoils_it);
      if (!is_at_risk && !draws) continue;
      rules_->probes.push_back(planes_.probe_of(ask, 0));
      rules_->probes.back().shift = static_cast<std::uint32_t>(ask.cell);
    }
    return std::span(rules_->probes).subspan(first);
  }

  void add_variant(const SlotOutline::Entry& entry) {
    const Variant& variant = *entry.variant;
    const bool draws = std::ranges::any_of(entry.patterns, [](const SlotOutline::Pattern& pattern) {
      return !pattern.pool.empty() ||
             std::ranges::count(pattern.writes, Intent::random, &SlotOutline::Write::intent) > 0;
    });
    read_entry(entry, draws);
    Commands commands = entry.rule->commands;
    if (view_ != nullptr && !view_->keeps_sounds) {
      commands.sound = false;
      commands.message = {};
    }
    const bool is_random = outline_->program->group(entry.group).is_random;
    SlotVariant made{.brackets = {},
                     .direction = {variant.direction, variant.direction.x * rules_->size.height + variant.direction.y},
                     .rule = entry.rule,
                     .group = static_cast<std::uint32_t>(entry.group),
                     .rewrites = draws || !edits_.empty(),
                     .has_commands = commands.any(),
                     .is_simple = !draws && !entry.rule->is_rigid};
    if (!made.rewrites && !made.has_commands && !is_random) return;
    // One bracket's matches meet only within a row, and nobody watches a search.
    made.direction.sorts = variant.direction.x != 0 && (view_ == nullptr || variant.brackets.size() > 1);
    made.consumes = made.is_simple && !is_random && make_consuming(made.has_commands);
    std::ranges::sort(asks_, {}, [](const Ask& ask) { return std::pair(ask.cell, ask.plane); });
    std::span<const Ask> asks = asks_;
    std::span<const Edit> edits = edits_;
    int cell = 0;
    for (const Bracket& bracket : variant.brackets) {
      const int first = cell;
      for (; cell < first + std::ssize(bracket.cells); ++cell)
        add_pattern(entry.patterns[static_cast<std::size_t>(cell)], cell, asks, edits);
      add_bracket(bracket, made.direction, first);
    }
    made.brackets = std::span(rules_->brackets).last(variant.brackets.size());
    made.writes = std::span(rules_->writes).last(edits_.size());
    if (cell > 1) made.checks = add_checks(draws);
    planes_.add_wakers(asks_);
    rules_->variants.push_back(made);
  }

  void add_groups() {
    SlotRules& rules = *rules_;
    const auto count = static_cast<std::uint32_t>(outline_->program->group_count());
    for (std::uint32_t group = 0; group <= count; ++group) {
      const auto first = std::ranges::lower_bound(rules.variants, group, {}, &SlotVariant::group);
      rules.group_starts.push_back(static_cast<std::uint32_t>(first - rules.variants.begin()));
    }
    rules.loop_ends.resize(count + 1, count);
    for (std::uint32_t group = count; group-- > 0;) {
      const bool ends_loop = outline_->program->group(group).loops_to >= 0;
      const bool ends_list = group + 1 == outline_->program->early.size();
      rules.loop_ends[group] = ends_loop ? group : (ends_list ? group + 1 : rules.loop_ends[group + 1]);
      rules.loops += ends_loop ? 1 : 0;
    }
  }

  std::vector<SlotRules::Term> terms_of(const std::vector<SlotOutline::Term>& terms) {
    std::vector<SlotRules::Term> made;
    for (const SlotOutline::Term& term : terms) {
      SlotRules::Term& added = made.emplace_back(SlotRules::Term{0, term.is_absent ? ~Word{0} : 0});
      for (const std::size_t set : term.sets)
        (added.first == 0 ? added.first : added.more.emplace_back()) = planes_.word_of(planes_.of_set(set));
    }
    return made;
  }

  SlotRules::Goal goal_of(const SlotOutline::Goal& goal) {
    return {goal.quantifier, terms_of(goal.subject), terms_of(goal.ground)};
  }

  SlotRules* rules_;
  const SlotOutline* outline_;
  std::span<const int> counts_;
  const SlotView* view_;
  SlotPlanes planes_;
  std::vector<bool> has_kinds_;  ///< By layer, as is the next.
  std::vector<bool> has_intents_;
  std::vector<Edit> edits_;
  std::vector<Ask> asks_;  ///< Of one variant.
  std::vector<Ask> head_;
};

}  // namespace

std::shared_ptr<const SlotRules> lay_out_slots(std::shared_ptr<const SlotOutline> outline, Size size,
                                               std::span<const int> counts, const SlotView* view) {
  const auto rules = std::make_shared<SlotRules>();
  rules->layer_bits = static_cast<std::uint32_t>(std::bit_width(outline->layers.size() - 1));
  if (size.area() > kMostSlotCells || std::size_t{size.area()} << rules->layer_bits > kMostSlots) return nullptr;
  rules->outline = std::move(outline);
  rules->size = size;
  rules->words = (size.area() + 63) / 64;
  rules->is_bare = view != nullptr;
  if (view != nullptr) rules->stand_ins = view->stand_ins;
  rules->is_partial = view != nullptr && leaves_out_changes(*rules->outline, *view);
  for (int x = 0; x < size.width; ++x) {
    for (int y = 0; y < size.height; ++y) rules->cells.push_back({x, y});
  }
  return SlotLayout(*rules, counts, view).run() ? rules : nullptr;
}

}  // namespace gridwright::language
