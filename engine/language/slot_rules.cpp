#include "engine/language/slot_rules.hpp"

#include <algorithm>
#include <bit>
#include <map>
#include <tuple>

namespace gridwright::language {
namespace {

constexpr std::size_t kMostSlotCells = 1U << 14U;
constexpr std::size_t kMostSlots = 1U << 20U;
constexpr std::size_t kMostPlaneWords = 1U << 20U;

void add_to(VariantSet& set, std::uint32_t word, Word bits) {
  if (word < VariantSet::kNearWords) {
    set.near[word] |= bits;
    return;
  }
  const auto known = std::ranges::lower_bound(set.far, word, {}, &std::pair<std::uint32_t, Word>::first);
  (known != set.far.end() && known->first == word ? known : set.far.insert(known, {word, 0}))->second |= bits;
}

void add_to(VariantSet& set, const VariantSet& other) {
  for (std::size_t i = 0; i < VariantSet::kNearWords; ++i) set.near[i] |= other.near[i];
  for (const auto& [word, bits] : other.far) add_to(set, word, bits);
}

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
        set_planes_(outline_->sets.size()),
        has_kinds_(outline_->layers.size()) {}

  bool run() && {
    SlotRules& rules = *rules_;
    for (std::size_t layer = 0; layer < has_kinds_.size(); ++layer) {
      has_kinds_[layer] = std::ranges::any_of(outline_->layers[layer].occupants,
                                              [this](Occupant each) { return stand_in(each) != kVacant; });
    }
    reserve();
    for (std::size_t i = 0; i < outline_->entries.size(); ++i) {
      if (view_ == nullptr || view_->is_kept[i]) add_variant(outline_->entries[i]);
    }
    add_groups();
    rules.player = terms_of(outline_->player);
    for (const SlotOutline::Goal& win : outline_->wins) rules.wins.push_back(goal_of(win));
    for (const SlotOutline::Goal& loss : outline_->losses) rules.losses.push_back(goal_of(loss));
    if (planes_.size() * rules.words > kMostPlaneWords) return false;
    add_marks();
    add_empty_planes();
    return true;
  }

 private:
  struct Plane {
    std::size_t layer = 0;
    std::vector<Occupant> occupants{};
    Intent intent = Intent::unstated;  ///< None stands for any.
    int count = 0;
    VariantSet needs_present{};
    VariantSet needs_absent{};
    VariantSet gated{};
    bool gates = false;
  };
  /// What a cell of a bracket asks of one plane.
  struct Ask {
    std::size_t plane = 0;
    bool is_absent = false;
    int steps = 0;
  };
  /// Whether it is across, and how many cells there are before and after the anchor.
  using Extent = std::tuple<bool, int, int>;

  Occupant stand_in(Occupant occupant) const { return view_ != nullptr ? view_->stand_ins[occupant] : occupant; }
  /// Planes lie one after another between two margins, so a probe may pass the end of one.
  std::uint32_t word_of(std::size_t plane) const { return static_cast<std::uint32_t>(plane + 1) * rules_->words + 1; }

  /// The variants point into these.
  void reserve() {
    std::size_t patterns = 0;
    std::size_t probes = 0;
    std::size_t writes = 0;
    for (const SlotOutline::Entry& entry : outline_->entries) {
      patterns += entry.patterns.size();
      for (const SlotOutline::Pattern& pattern : entry.patterns) {
        probes += 4 * pattern.tests.size() + 1;
        writes += pattern.writes.size() + pattern.pool.size();
      }
    }
    rules_->brackets.reserve(patterns);
    rules_->patterns.reserve(patterns);
    rules_->probes.reserve(probes);
    rules_->writes.reserve(writes);
    rules_->bans.resize(outline_->sets.size());
    rules_->ungated.resize(std::max(VariantSet::kNearWords, outline_->entries.size() / 64 + 1));
  }

  std::size_t plane_of(std::size_t set) {
    if (set_planes_[set]) return *set_planes_[set];
    Plane plane{outline_->sets[set].layer};
    for (const Occupant occupant : outline_->sets[set].occupants) {
      if (stand_in(occupant) == occupant) plane.occupants.push_back(occupant);
      plane.count += counts_[occupant];
    }
    const auto [known, is_new] = kind_planes_.try_emplace(plane.occupants, planes_.size());
    if (is_new) planes_.push_back(std::move(plane));
    return set_planes_[set].emplace(known->second);
  }

  std::size_t plane_of(std::size_t layer, Intent intent) {
    const auto [known, is_new] = intent_planes_.try_emplace({layer, intent}, planes_.size());
    if (is_new) planes_.push_back({.layer = layer, .intent = intent, .count = -1});
    return known->second;
  }

  std::size_t plane_of(Extent extent) {
    const auto [known, is_new] = extent_planes_.try_emplace(extent, planes_.size());
    if (is_new) planes_.push_back({.count = static_cast<int>(rules_->cells.size())});
    return known->second;
  }

  /// About how many cells pass. Intents are rarer than any kind.
  int looseness(const Ask& ask) const {
    const int count = planes_[ask.plane].count;
    return ask.is_absent ? static_cast<int>(rules_->cells.size()) - count : count;
  }

  PlaneProbe probe_of(const Ask& ask, std::int64_t cells_away) const {
    // Such a bracket is longer than the board, and fits nowhere.
    const std::int64_t away = std::abs(cells_away) < std::ssize(rules_->cells) ? cells_away : 0;
    return {static_cast<std::int32_t>(word_of(ask.plane) + (away >> 6)), static_cast<std::uint32_t>(away & 63),
            ask.is_absent ? ~Word{0} : 0};
  }

  SlotWrite write_of(const SlotOutline::Write& write, bool is_rigid) {
    SlotWrite made{static_cast<std::uint16_t>(write.layer),
                   write.occupant ? stand_in(*write.occupant) : SlotWrite::kKept, write.intent,
                   write.marks && is_rigid};
    if (write.occupant || !write.banned) return made;
    std::vector<std::uint8_t>& banned = rules_->bans[*write.banned];
    if (banned.empty()) {
      banned.resize(counts_.size());
      for (const Occupant occupant : outline_->sets[*write.banned].occupants) banned[occupant] = 1;
    }
    made.banned = banned.data();
    return made;
  }

  std::span<const SlotWrite> add_writes(const std::vector<SlotOutline::Write>& writes, bool is_rigid) {
    const std::size_t first = rules_->writes.size();
    for (const SlotOutline::Write& write : writes) {
      if (has_kinds_[write.layer]) rules_->writes.push_back(write_of(write, is_rigid));
    }
    return std::span(rules_->writes).subspan(first);
  }

  void add_pattern(const SlotOutline::Pattern& pattern, int steps, bool is_rigid) {
    const std::size_t first = asks_.size();
    for (const SlotOutline::Test& test : pattern.tests) {
      asks_.push_back({plane_of(test.set), test.is_absent, steps});
      if (test.intent != Intent::unstated)
        asks_.push_back({plane_of(outline_->sets[test.set].layer, test.intent), test.intent == Intent::none, steps});
    }
    for (const Ask& ask : std::span(asks_).subspan(first)) rules_->probes.push_back(probe_of(ask, 0));
    SlotPattern made{std::span(rules_->probes).last(asks_.size() - first), add_writes(pattern.writes, is_rigid),
                     add_writes(pattern.pool, is_rigid)};
    made.draws = !made.pool.empty() || std::ranges::count(made.writes, Intent::random, &SlotWrite::intent) > 0;
    rules_->patterns.push_back(made);
  }

  /// Its patterns have just been added, and so have the asks from `first` on.
  void add_bracket(const Bracket& bracket, Offset direction, std::size_t first) {
    std::vector<Ask>& head = head_;
    head.assign(asks_.begin() + static_cast<std::ptrdiff_t>(first), asks_.end());
    std::erase_if(head, [&](const Ask& ask) { return ask.steps >= bracket.gaps[0]; });
    std::ranges::sort(head, {}, [this](const Ask& ask) { return looseness(ask); });
    const auto rarest = std::ranges::find(head, false, &Ask::is_absent);
    const int steps = rarest != head.end() ? rarest->steps : 0;
    const int rest = static_cast<int>(bracket.cells.size()) - 1 - steps;
    const bool is_backwards = direction.x + direction.y < 0;
    if (rarest == head.end() || bracket.cells.size() > 1) {
      const auto place = rarest - head.begin();
      head.push_back(
          {plane_of({direction.x != 0, is_backwards ? rest : steps, is_backwards ? steps : rest}), false, steps});
      std::rotate(head.begin(), head.begin() + place, head.begin() + place + 1);
    } else {
      std::rotate(head.begin(), rarest, rarest + 1);
    }
    // Those on the anchor's own cell mostly go with it.
    std::stable_partition(head.begin() + 1, head.end(), [&](const Ask& ask) { return ask.steps != steps; });
    const std::int64_t step = std::int64_t{direction.x} * rules_->size.height + direction.y;
    for (const Ask& ask : std::span(head).subspan(1))
      rules_->probes.push_back(probe_of(ask, (ask.steps - steps) * step));
    rules_->brackets.push_back({static_cast<std::int32_t>(word_of(head.front().plane)), steps,
                                std::span(rules_->probes).last(head.size() - 1),
                                std::span(rules_->patterns).last(bracket.cells.size()), bracket.gaps});
  }

  void add_variant(const SlotOutline::Entry& entry) {
    const Variant& variant = *entry.variant;
    const SlotOutline::Pattern* pattern = entry.patterns.data();
    asks_.clear();
    for (const Bracket& bracket : variant.brackets) {
      const std::size_t first = asks_.size();
      for (int steps = 0; steps < std::ssize(bracket.cells); ++steps)
        add_pattern(*pattern++, steps, entry.rule->is_rigid);
      add_bracket(bracket, variant.direction, first);
    }
    const auto word = static_cast<std::uint32_t>(rules_->variants.size() / 64);
    const Word bit = Word{1} << (rules_->variants.size() % 64);
    const Ask* gate = nullptr;
    for (const Ask& ask : asks_) {
      add_to(ask.is_absent ? planes_[ask.plane].needs_absent : planes_[ask.plane].needs_present, word, bit);
      if (!ask.is_absent && (gate == nullptr || looseness(ask) < looseness(*gate))) gate = &ask;
    }
    if (gate != nullptr) {
      add_to(planes_[gate->plane].gated, word, bit);
      planes_[gate->plane].gates = true;
    } else {
      rules_->ungated[word] |= bit;
    }
    rules_->variants.push_back({std::span(rules_->brackets).last(variant.brackets.size()), variant.direction,
                                entry.rule, static_cast<std::uint32_t>(entry.group), variant.rewrites});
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
      made.push_back({{}, term.is_absent ? ~Word{0} : 0});
      for (const std::size_t set : term.sets)
        made.back().planes.emplace_back(word_of(plane_of(set)), static_cast<std::uint32_t>(outline_->sets[set].layer));
    }
    return made;
  }

  SlotRules::Goal goal_of(const SlotOutline::Goal& goal) {
    return {goal.quantifier, terms_of(goal.subject), terms_of(goal.ground)};
  }

  void add_marks() {
    SlotRules& rules = *rules_;
    rules.marks.resize(counts_.size());
    rules.intent_marks.resize(outline_->layers.size() * SlotRules::kIntents, kVacant);
    for (const Plane& plane : planes_) rules.gates.push_back(plane.gated);
    for (std::uint32_t number = 0; number < planes_.size(); ++number) {
      const Plane& plane = planes_[number];
      const auto add = [&](std::size_t mark) {
        rules.marks[mark].planes.push_back({word_of(number), number, plane.gates ? &rules.gates[number] : nullptr});
        add_to(rules.marks[mark].woken_by_gain, plane.needs_present);
        add_to(rules.marks[mark].woken_by_loss, plane.needs_absent);
      };
      for (const Occupant occupant : plane.occupants) add(occupant);
      const auto actions = static_cast<std::size_t>(outline_->program->action_key) + 1;
      for (std::size_t i = 0;
           plane.intent != Intent::unstated && i < std::max(actions, outline_->program->actions.size()); ++i) {
        if (plane.intent != Intent::none && plane.intent != static_cast<Intent>(i)) continue;
        std::uint32_t& mark = rules.intent_marks[plane.layer * SlotRules::kIntents + i];
        if (mark == kVacant) mark = static_cast<std::uint32_t>(rules.marks.size());
        if (mark == rules.marks.size()) rules.marks.emplace_back();
        add(mark);
      }
    }
  }

  void add_empty_planes() {
    SlotRules& rules = *rules_;
    rules.plane_count = planes_.size();
    rules.empty_planes.resize(word_of(planes_.size() + 1) + 1);
    for (const auto& [extent, plane] : extent_planes_) {
      const auto [is_across, before, after] = extent;
      for (std::size_t i = 0; i < rules.cells.size(); ++i) {
        const int place = is_across ? rules.cells[i].x : rules.cells[i].y;
        if (place >= before && place + after < (is_across ? rules.size.width : rules.size.height))
          rules.empty_planes[word_of(plane) + i / 64] |= Word{1} << (i % 64);
      }
    }
  }

  SlotRules* rules_;
  const SlotOutline* outline_;
  std::span<const int> counts_;
  const SlotView* view_;
  std::vector<Plane> planes_;
  std::vector<std::optional<std::size_t>> set_planes_;
  std::map<std::vector<Occupant>, std::size_t> kind_planes_;
  std::map<std::pair<std::size_t, Intent>, std::size_t> intent_planes_;
  std::map<Extent, std::size_t> extent_planes_;
  std::vector<bool> has_kinds_;  ///< By layer.
  std::vector<Ask> asks_;        ///< Of one variant.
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
