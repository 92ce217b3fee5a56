#include "engine/language/slot_planes.hpp"

#include <algorithm>
#include <cstdlib>

namespace gridwright::language {
namespace {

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

}  // namespace

std::size_t SlotPlanes::add(Plane plane) {
  const auto [known, is_new] = kind_planes_.try_emplace(plane.occupants, planes_.size());
  if (is_new) planes_.push_back(std::move(plane));
  return known->second;
}

std::size_t SlotPlanes::of_set(std::size_t set) {
  if (set_planes_[set]) return *set_planes_[set];
  Plane plane{outline_->sets[set].layer};
  for (const Occupant occupant : outline_->sets[set].occupants) {
    if (stand_in(occupant) == occupant) plane.occupants.push_back(occupant);
    plane.count += counts_[occupant];
  }
  return set_planes_[set].emplace(add(std::move(plane)));
}

std::size_t SlotPlanes::of_kind(std::size_t layer, Occupant occupant) {
  return add({layer, {occupant}, Intent::unstated, counts_[occupant]});
}

std::size_t SlotPlanes::of_intent(std::size_t layer, Intent intent) {
  const auto [known, is_new] = intent_planes_.try_emplace({layer, intent}, planes_.size());
  if (is_new) planes_.push_back({.layer = layer, .intent = intent, .count = -1});
  return known->second;
}

std::size_t SlotPlanes::of_extent(Extent extent) {
  const auto [known, is_new] = extent_planes_.try_emplace(extent, planes_.size());
  if (is_new) planes_.push_back({.count = static_cast<int>(rules_->cells.size())});
  return known->second;
}

int SlotPlanes::looseness(const Ask& ask) const {
  const int count = planes_[ask.plane].count;
  return ask.is_absent ? static_cast<int>(rules_->cells.size()) - count : count;
}

PlaneProbe SlotPlanes::probe_of(const Ask& ask, std::int64_t cells_away) const {
  // Such a bracket is longer than the board, and fits nowhere.
  const std::int64_t away = std::abs(cells_away) < std::ssize(rules_->cells) ? cells_away : 0;
  return {static_cast<std::int32_t>(word_of(ask.plane) + (away >> 6)), static_cast<std::uint32_t>(away & 63),
          ask.is_absent ? ~Word{0} : 0};
}

void SlotPlanes::add_wakers(std::span<const Ask> asks) {
  const auto word = static_cast<std::uint32_t>(rules_->variants.size() / 64);
  const Word bit = Word{1} << (rules_->variants.size() % 64);
  std::array<const Ask*, 2> gates{};
  for (const Ask& ask : asks) {
    Plane& plane = planes_[ask.plane];
    add_to(ask.is_absent ? plane.needs_absent : plane.needs_present, word, bit);
    const Ask*& gate = gates[plane.intent != Intent::unstated ? 1 : 0];
    if (!ask.is_absent && (gate == nullptr || looseness(ask) < looseness(*gate))) gate = &ask;
  }
  for (std::size_t i = 0; i < gates.size(); ++i) {
    if (gates[i] == nullptr) {
      rules_->ungated[i][word] |= bit;
    } else {
      add_to(planes_[gates[i]->plane].gated, word, bit);
      planes_[gates[i]->plane].gates = true;
    }
  }
  rules_->needs_heading &= std::ranges::any_of(
      asks, [this](const Ask& ask) { return !ask.is_absent && is_heading(planes_[ask.plane].intent); });
}

void SlotPlanes::add_marks() {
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

void SlotPlanes::add_empty_planes() {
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

bool SlotPlanes::finish() && {
  if (planes_.size() * rules_->words > kMostPlaneWords) return false;
  add_marks();
  add_empty_planes();
  return true;
}

}  // namespace gridwright::language
