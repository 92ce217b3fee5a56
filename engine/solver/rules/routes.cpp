#include "engine/solver/rules/routes.hpp"

#include <algorithm>
#include <cstdlib>
#include <deque>
#include <span>

#include "engine/solver/rules/whereabouts.hpp"

namespace gridwright {
namespace {

using language::Intent;

/// Something that befalls the piece at an offset from the agent, while that has an intent.
struct Touch {
  Intent intent = Intent::unstated;
  bool is_late = false;
  Offset at;
  Offset to{};
  bool is_drive = false;
};

Offset plus(Offset a, Offset b) { return {a.x + b.x, a.y + b.y}; }

bool stay_apart(const Survey& survey, Sorts sorts) {
  const Census& census = survey.census;
  const Sorts mates = census.layer_mates(sorts);
  const bool block = (sorts & ~census.solid) == 0 && !survey.has_refined_bodies;
  const bool are_one_layer = (sorts & ~mates) == 0 && std::ranges::count(census.layers, mates) > 0;
  const auto is_safe = [&](const Deed& deed) {
    if ((deed.sorts & sorts) == 0 || deed.kind != Deed::Kind::carries) return true;
    return deed.is_orderly &&
           std::ranges::any_of(survey.deeds.stretch_of(deed).cells[deed.cell].needs, [&](const language::Need& need) {
             return need.is_absent && need.braces < 0 && (sorts & ~census.must(need.selector)) == 0;
           });
  };
  const Sorts walking = sorts & (survey.deeds.done(Deed::Kind::drives) | survey.deeds.other_players);
  return (sorts & (census.stacked | survey.deeds.done(Deed::Kind::makes) | survey.deeds.sharing_slots)) == 0 &&
         (walking == 0 || (mates == 0 ? block : are_one_layer)) && ((sorts & census.pushable) == 0 || block) &&
         std::ranges::all_of(survey.deeds.all, is_safe) &&
         std::ranges::none_of(census.at_start, [&](Sorts here) { return std::popcount(here & sorts) > 1; });
}

/// Nothing unless the agent's place and intent pin down every deed that `is_meant`.
template <class IsMeant>
std::optional<std::vector<Touch>> find_touches(const Survey& survey, IsMeant is_meant) {
  if (!survey.agent_steps) return std::nullopt;
  std::vector<Touch> touches;
  for (const Deed& deed : survey.deeds.all) {
    if (!is_meant(deed)) continue;
    const Stretch& stretch = survey.deeds.stretch_of(deed);
    const bool may_repeat = survey.program().commands.again || (!survey.agent_obeys && !stretch.is_late);
    if (!stretch.anchor || (may_repeat && !is_heading(stretch.intent))) return std::nullopt;
    const Offset at = stretch.offset(*stretch.anchor, deed.cell);
    const Offset step = deed.step.value_or(Offset{});
    const bool is_drive = deed.kind == Deed::Kind::drives;
    touches.push_back(
        {stretch.intent, stretch.is_late, is_drive ? at : plus(at, -step), is_drive ? plus(at, step) : at, is_drive});
  }
  return touches;
}

/// Whether both can happen in one action.
bool may_coincide(const Survey& survey, const Touch& a, const Touch& b) {
  if (!is_action(a.intent) || !is_action(b.intent) || a.intent == b.intent) return true;
  return std::ranges::any_of(survey.deeds.all, [](const Deed& deed) {
    return (deed.sorts & Census::kAgent) != 0 &&
           (deed.kind == Deed::Kind::drives || (deed.kind == Deed::Kind::halts && is_action(deed.put->intent)));
  });
}

Tempo tempo_of(const Survey& survey, const std::vector<Touch>& touches, bool is_one_to_a_cell) {
  Tempo tempo{0};
  for (const Touch& touch : touches) {
    tempo.reach = std::max(*tempo.reach, std::abs(touch.at.x) + std::abs(touch.at.y) + (touch.is_late ? 1 : 0));
    std::vector<std::pair<bool, Offset>> places;
    for (const Touch& other : touches) {
      const std::pair place(other.is_late, other.at);
      if (may_coincide(survey, touch, other) && std::ranges::count(places, place) == 0) places.push_back(place);
    }
    if (is_one_to_a_cell) tempo.at_once = std::max(tempo.at_once, static_cast<int>(places.size()));
  }
  return tempo;
}

bool may_move_one_twice(const Survey& survey, const std::vector<Touch>& touches) {
  return std::ranges::any_of(touches, [&](const Touch& first) {
    return first.is_late || std::ranges::any_of(touches, [&](const Touch& second) {
             return may_coincide(survey, first, second) && !(first.is_drive && second.is_drive) &&
                    (first.to == second.at || (first.is_drive && first.at == second.at));
           });
  });
}

}  // namespace

std::optional<Routes> Routes::of(const Survey& survey, Sorts sorts) {
  constexpr std::size_t kMostTouches = 64;
  const Deeds& deeds = survey.deeds;
  const auto moves = [&](const Deed& deed) { return deed.is_a_move() && (deed.sorts & sorts) != 0; };
  const bool is_pushed = (sorts & survey.census.pushable) != 0;
  if (sorts == 0 || (sorts & (survey.erratic | Census::kAgent)) != 0 || (is_pushed && !survey.agent_walks) ||
      !has_few_sites(survey) ||
      std::ranges::any_of(deeds.all, [&](const Deed& deed) { return moves(deed) && !deed.step; })) {
    return std::nullopt;
  }
  Routes routes;
  routes.size_ = survey.size;
  routes.are_apart_ = stay_apart(survey, sorts);
  std::optional<std::vector<Touch>> touches = find_touches(survey, moves);
  if ((sorts & deeds.other_players) != 0 || (touches && touches->size() > kMostTouches)) touches.reset();
  for (std::size_t way = 0; touches && is_pushed && way < kDirections.size(); ++way)
    touches->push_back({static_cast<Intent>(way), false, kDirections[way], plus(kDirections[way], kDirections[way])});

  Costs costs;
  const bool is_driven = (sorts & (deeds.done(Deed::Kind::drives) | deeds.other_players)) != 0;
  if (touches && !may_move_one_twice(survey, *touches)) {
    routes.moving_ = tempo_of(survey, *touches, routes.are_apart_);
  } else {
    costs = {!survey.program().commands.again, !is_driven, 0};
    if (routes.are_apart_ && (sorts & deeds.moved()) == 0) routes.moving_.at_once = 1;
  }
  routes.add_moves(survey, sorts, costs);

  const auto removals = find_touches(
      survey, [&](const Deed& deed) { return deed.kind == Deed::Kind::removes && (deed.sorts & sorts) != 0; });
  if (removals && removals->size() <= kMostTouches && routes.moving_.reach) {
    routes.removing_ = tempo_of(survey, *removals, routes.are_apart_ && (sorts & deeds.done(Deed::Kind::carries)) == 0);
    routes.removing_.reach = std::max(routes.removing_.reach, routes.moving_.reach);
  }
  return routes;
}

void Routes::add_moves(const Survey& survey, Sorts sorts, Costs costs) {
  const auto add = [&](Cell from, Cell to, std::uint16_t actions) {
    moves_.push_back({size_.number(to), size_.number(from), actions});
  };
  each_cell_of(size_, [&](Cell cell) {
    const Sorts here = sorts & survey.possible[size_.number(cell)];
    if (here == 0) return;
    for (const Offset step : kDirections) {
      if ((here & survey.census.pushable) != 0 && may_push(survey, cell, step)) add(cell, cell + step, costs.push);
      if (may_step_onto(survey, here & survey.deeds.other_players, cell + step)) add(cell, cell + step, costs.drive);
    }
    for (const Deed& deed : survey.deeds.all) {
      const auto move = deed.is_a_move() && (deed.sorts & here) != 0 ? move_by(survey, deed, cell) : std::nullopt;
      if (move) add(move->first, move->second, deed.kind == Deed::Kind::drives ? costs.drive : costs.carry);
    }
  });
  std::ranges::sort(moves_, {}, &Move::to);
}

std::vector<std::uint16_t> Routes::actions_to(const std::vector<Cell>& goals) const {
  std::vector<std::uint16_t> actions(size_.area(), kNever);
  std::deque<unsigned> queue;
  for (const Cell goal : goals) actions[queue.emplace_back(size_.number(goal))] = 0;
  while (!queue.empty()) {
    const unsigned to = queue.front();
    queue.pop_front();
    const auto first = std::ranges::lower_bound(moves_, to, {}, &Move::to);
    for (const Move& move : std::span(first, std::ranges::upper_bound(moves_, to, {}, &Move::to))) {
      const auto sum = static_cast<std::uint16_t>(std::min(actions[to] + move.actions, kNever - 1));
      if (sum >= actions[move.from]) continue;
      actions[move.from] = sum;
      move.actions == 0 ? queue.push_front(move.from) : queue.push_back(move.from);
    }
  }
  return actions;
}

}  // namespace gridwright
