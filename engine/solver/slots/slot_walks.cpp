#include "engine/solver/slots/slot_walks.hpp"

#include <algorithm>

#include "engine/solver/bare_slots.hpp"

namespace gridwright::slots {
namespace {

/// A look for hot cells costs the board for each variant.
constexpr std::size_t kMostVariantWords = 1U << 14U;
constexpr std::size_t kMostWalkingActions = 32;
/// An expansion plays every hot cell in reach, however far away, and each may lengthen the keys.
constexpr std::size_t kMostWalkedCells = 1024;
constexpr std::ptrdiff_t kMostHotStops = 128;

}  // namespace

std::optional<SlotWalks> SlotWalks::of(const SearchSpace& space) {
  const language::SlotRules& rules = *space.start.setup().slot_rules;
  if (space.keeps_all || space.counts_turns || rules.outline->program->has_chance || rules.player.size() != 1 ||
      space.actions.size() > kMostWalkingActions || rules.variants.size() * rules.words > kMostVariantWords) {
    return std::nullopt;
  }
  if (rules.cells.size() > kMostWalkedCells) return std::nullopt;
  SlotWalks walks(rules, space.actions);
  language::SlotBoard board = slots_of(space.start.world());
  const auto is_hot = [](const Stop& stop) { return stop.actions != 0; };
  if (walks.explore(board) && std::ranges::count_if(walks.stops(), is_hot) > kMostHotStops) return std::nullopt;
  return walks;
}

SlotWalks::SlotWalks(const language::SlotRules& rules, std::vector<Action> actions)
    : rules_(&rules),
      actions_(std::move(actions)),
      hot_(rules.stand_ins.size()),
      numbers_(rules.cells.size(), kNoStop) {
  for (const Cell cell : rules.cells) {
    std::ranges::transform(kDirections, neighbours_.emplace_back().begin(), [&](Offset step) {
      return rules.size.contains(cell + step) ? rules.number_of(cell + step) : kNoStop;
    });
  }
}

std::optional<std::uint32_t> SlotWalks::find_player(const language::SlotBoard& board) {
  std::optional<std::uint32_t> found;
  for (const auto& [start, layer] : rules_->player_planes) {
    for (std::uint32_t word = 0; word < rules_->words; ++word) {
      const Word cells = board.planes()[start + word];
      if (cells == 0) continue;
      if (found || !std::has_single_bit(cells)) return std::nullopt;
      found = word * 64 + static_cast<std::uint32_t>(std::countr_zero(cells));
      layer_ = layer;
    }
  }
  return found;
}

bool SlotWalks::explore(language::SlotBoard& board) {
  const std::optional<std::uint32_t> cell = find_player(board);
  if (!cell) return false;
  player_ = board.occupant(slot_at(*cell));
  std::optional<HotCells>& hot = hot_[player_];
  if (!hot) hot.emplace(*rules_, player_, layer_, actions_);
  if (!hot->may_walk()) return false;
  board.put(slot_at(*cell), language::kVacant);
  const bool is_calm = hot->find(board);
  for (const Stop& stop : stops_) numbers_[stop.cell] = kNoStop;
  stops_.assign(1, {*cell});
  steps_.clear();
  numbers_[*cell] = 0;
  for (std::uint32_t number = 0; is_calm && number < stops_.size(); ++number) go_on_from(number, *hot, board);
  board.put(slot_at(*cell), player_);
  return is_calm;
}

void SlotWalks::go_on_from(std::uint32_t number, const HotCells& hot, const language::SlotBoard& board) {
  const Stop from = stops_[number];
  Steps steps{kNoStop, kNoStop, kNoStop, kNoStop};
  std::uint32_t actions = 0;
  for (std::size_t i = 0; i < actions_.size(); ++i) {
    const auto side = static_cast<std::size_t>(actions_[i]);
    std::uint32_t to = side < steps.size() ? neighbours_[from.cell][side] : kNoStop;
    if (to == kNoStop || board.occupant(slot_at(to)) != language::kVacant) to = from.cell;
    if (hot.is_hot_before(i, from.cell) || hot.is_hot_after(to)) {
      actions |= 1U << i;
    } else if (to != from.cell) {
      if (numbers_[to] == kNoStop) {
        numbers_[to] = static_cast<std::uint32_t>(stops_.size());
        stops_.push_back({to, from.distance + 1});
      }
      steps[side] = numbers_[to];
    }
  }
  stops_[number].actions = actions;
  steps_.push_back(steps);
}

void SlotWalks::leave_to(std::span<const Rival> rivals) {
  if (rivals.empty()) return;
  lateness_.clear();
  for (const Stop& stop : stops_) lateness_.push_back(2 * stop.distance);
  queue_.clear();
  const auto offer = [this](std::uint32_t stop, int lateness) {
    if (stop == kNoStop || lateness >= lateness_[stop]) return;
    lateness_[stop] = lateness;
    stops_[stop].actions = 0;
    queue_.push_back(stop);
  };
  for (const Rival& rival : rivals) offer(rival.stop, rival.lateness);
  for (std::size_t next = 0; next < queue_.size(); ++next) {  // NOLINT(modernize-loop-convert): it grows in the loop
    const std::uint32_t from = queue_[next];
    for (const std::uint32_t to : steps_[from]) offer(to, lateness_[from] + 2);
  }
}

void SlotWalks::append_way(std::uint32_t cell, std::vector<Action>& actions) const {
  const std::size_t first = actions.size();
  // The first stop that leads to another is the one that it was found from.
  for (std::uint32_t to = numbers_[cell]; to != 0;) {
    const auto from =
        std::ranges::find_if(steps_, [&](const Steps& steps) { return std::ranges::count(steps, to) > 0; });
    actions.push_back(static_cast<Action>(std::ranges::find(*from, to) - from->begin()));
    to = static_cast<std::uint32_t>(from - steps_.begin());
  }
  std::ranges::reverse(std::span(actions).subspan(first));
}

}  // namespace gridwright::slots
