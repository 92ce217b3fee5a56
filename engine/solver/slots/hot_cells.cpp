#include "engine/solver/slots/hot_cells.hpp"

#include <algorithm>
#include <cstdlib>

namespace gridwright::slots {
namespace {

using language::PlaneProbe;
using language::SlotRules;

constexpr Word kEveryCell = ~Word{0};

bool has_plane(std::span<const SlotRules::Plane> planes, std::uint32_t word) {
  return std::ranges::count(planes, word, &SlotRules::Plane::word) > 0;
}

}  // namespace

HotCells::HotCells(const SlotRules& rules, language::Occupant player, std::uint32_t layer,
                   std::span<const Action> actions)
    : rules_(&rules), player_(player), rows_((kFirstAction + actions.size()) * rules.words), found_(rules.words) {
  for (std::size_t mark = rules.stand_ins.size(); mark < rules.marks.size(); ++mark) {
    for (const SlotRules::Plane& plane : rules.marks[mark].planes) intent_words_.push_back(plane.word);
  }
  std::ranges::sort(intent_words_);
  const auto needs_intent = [this](const language::SlotBracket& bracket) {
    return std::ranges::any_of(bracket.cells, [this](const language::SlotPattern& cell) {
      return std::ranges::any_of(cell.probes, [this](const PlaneProbe& probe) {
        return probe.flip == 0 && is_intent(static_cast<std::uint32_t>(probe.word));
      });
    });
  };
  for (const language::SlotVariant& variant : rules.variants) {
    const bool is_late = variant.group >= rules.outline->program->early.size();
    if (std::ranges::none_of(variant.brackets, needs_intent)) {
      add_guard(variant, is_late ? kAfter : kAnyAction, {});
      continue;
    }
    for (std::size_t i = 0; i < actions.size() && !is_late; ++i) {
      const language::Intent intent = language::intent_of(actions[i]);
      const std::uint32_t mark = rules.intent_marks[layer * SlotRules::kIntents + static_cast<std::size_t>(intent)];
      const bool could_walk = may_walk_;
      if (mark != 0 && !language::is_still(intent)) add_guard(variant, kFirstAction + i, rules.marks[mark].planes);
      may_walk_ = is_direction(actions[i]) ? may_walk_ : could_walk;
    }
  }
  // Those that can end the look come first.
  std::ranges::stable_sort(guards_, {}, &Guard::row);
}

bool HotCells::is_players(std::uint32_t word) const { return has_plane(rules_->marks[player_].planes, word); }

bool HotCells::is_intent(std::uint32_t word) const { return std::ranges::binary_search(intent_words_, word); }

std::size_t HotCells::extent_of(Offset way, int before, int after) {
  const std::array<int, 4> ends{-way.x * before, -way.y * before, way.x * after, way.y * after};
  for (const auto& [known, place] : extent_places_) {
    if (known == ends) return place;
  }
  const std::size_t place = extent_places_.emplace_back(ends, extents_.size()).second;
  extents_.resize(place + rules_->words);
  for (std::size_t i = 0; i < rules_->cells.size(); ++i) {
    const Cell cell = rules_->cells[i];
    if (rules_->size.contains(cell + Offset{ends[0], ends[1]}) &&
        rules_->size.contains(cell + Offset{ends[2], ends[3]}))
      extents_[place + i / 64] |= Word{1} << (i % 64);
  }
  return place;
}

/// With the player on one of the cells, which it must need there, or on none. Nothing if that cannot match.
std::optional<HotCells::Scan> HotCells::scan_of(std::span<const language::SlotPattern> cells, language::SlotWay way,
                                                std::optional<std::size_t> player,
                                                std::span<const SlotRules::Plane> intent) {
  const auto origin = static_cast<int>(player.value_or(0));
  Scan scan;
  bool needs_player = false;
  for (std::size_t place = 0; place < cells.size(); ++place) {
    const int away = times(way, static_cast<int>(place) - origin);
    if (std::abs(away) >= std::ssize(rules_->cells)) return std::nullopt;
    for (const PlaneProbe& probe : cells[place].probes) {
      const auto word = static_cast<std::uint32_t>(probe.word);
      if (place == player && (is_players(word) || has_plane(intent, word))) {
        if (probe.flip != 0) return std::nullopt;
        needs_player = true;
      } else if (!is_intent(word)) {
        scan.probes.push_back({probe.word + (away >> 6), static_cast<std::uint32_t>(away & 63), probe.flip});
      } else if (probe.flip == 0) {
        return std::nullopt;
      }
    }
  }
  if (player && !needs_player) return std::nullopt;
  std::ranges::stable_sort(scan.probes, {}, &PlaneProbe::flip);
  scan.extent = extent_of(way.offset, origin, static_cast<int>(cells.size()) - 1 - origin);
  return scan;
}

void HotCells::add_guard(const language::SlotVariant& variant, std::size_t row,
                         std::span<const SlotRules::Plane> intent) {
  Guard guard{row};
  bool is_sure = true;
  for (const language::SlotBracket& bracket : variant.brackets) {
    std::size_t first = 0;
    for (const int gap : {bracket.gaps[0], bracket.gaps[1], language::Bracket::kNoGap}) {
      const std::size_t last = std::min(static_cast<std::size_t>(gap), bracket.cells.size());
      const auto cells = bracket.cells.subspan(first, last - first);
      if (std::exchange(first, last) == last) continue;
      Run& run = guard.runs.emplace_back(Run{scan_of(cells, variant.direction, std::nullopt, {})});
      for (std::size_t place = 0; place < cells.size(); ++place) {
        if (auto scan = scan_of(cells, variant.direction, place, intent)) run.with_player.push_back(*std::move(scan));
      }
      if (!run.alone && run.with_player.empty()) return;
      is_sure &= std::ranges::any_of(run.with_player, [](const Scan& scan) { return scan.probes.empty(); });
    }
  }
  may_walk_ &= !is_sure;
  guards_.push_back(std::move(guard));
}

Word HotCells::cells_of(const Scan& scan, const Word* planes, std::uint32_t word) const {
  Word cells = extents_[scan.extent + word];
  for (auto probe = scan.probes.begin(); probe != scan.probes.end() && cells != 0; ++probe) {
    const Word* at = planes + word + probe->word;
    cells &= (at[0] >> probe->shift | at[1] << 1U << (63 - probe->shift)) ^ probe->flip;
  }
  return cells;
}

/// Returns whether it may match without the player.
bool HotCells::heat(const Guard& guard, const Word* planes) {
  const std::uint32_t words = rules_->words;
  bool is_alone = true;
  for (const Run& run : guard.runs) {
    Word any = 0;
    for (std::uint32_t word = 0; run.alone && any == 0 && word < words; ++word)
      any = cells_of(*run.alone, planes, word);
    if (any != 0) continue;
    if (run.with_player.empty()) return false;
    for (std::uint32_t word = 0; word < words; ++word) {
      Word cells = 0;
      for (const Scan& scan : run.with_player) cells |= cells_of(scan, planes, word);
      any |= found_[word] = is_alone ? cells : cells & found_[word];
    }
    if (any == 0) return false;
    is_alone = false;
  }
  for (std::uint32_t word = 0; word < words; ++word) rows_[guard.row * words + word] |= found_[word];
  return is_alone;
}

/// Keeps those of `found_` where the condition holds with the player there.
void HotCells::narrow_to(const SlotRules::Goal& goal, const language::SlotBoard& board) {
  using Quantifier = language::ConditionSyntax::Quantifier;
  const Word flip = goal.quantifier == Quantifier::all ? kEveryCell : 0;
  const auto with_player = [&](const std::vector<SlotRules::Term>& terms, std::uint32_t word) {
    Word cells = kEveryCell;
    for (const SlotRules::Term& term : terms) {
      Word any = is_players(term.first) ? kEveryCell : board.planes()[term.first + word];
      for (const std::uint32_t start : term.more) any |= is_players(start) ? kEveryCell : board.planes()[start + word];
      cells &= any ^ term.flip;
    }
    return cells;
  };
  const auto witnesses = [&](std::uint32_t word) {
    return board.cells_with(goal.subject, word) & (board.cells_with(goal.ground, word) ^ flip);
  };
  int count = 0;
  for (std::uint32_t word = 0; word < rules_->words; ++word) count += std::popcount(witnesses(word));
  for (std::uint32_t word = 0; word < rules_->words; ++word) {
    Word has_witness = kEveryCell;
    if (count < 2) {
      has_witness = with_player(goal.subject, word) & (with_player(goal.ground, word) ^ flip);
      has_witness |= count == 1 ? ~witnesses(word) : 0;
    }
    found_[word] &= goal.quantifier == Quantifier::some ? has_witness : ~has_witness;
  }
}

bool HotCells::find(const language::SlotBoard& board) {
  std::ranges::fill(rows_, 0);
  if (std::ranges::any_of(guards_, [&](const Guard& guard) { return heat(guard, board.planes()); })) return false;
  const auto add_ending = [&](std::span<const SlotRules::Goal> goals) {
    std::ranges::fill(found_, kEveryCell);
    for (const SlotRules::Goal& goal : goals) narrow_to(goal, board);
    std::ranges::transform(row(kAfter), found_, row(kAfter).begin(), std::bit_or());
  };
  if (!rules_->wins.empty()) add_ending(rules_->wins);
  for (const SlotRules::Goal& loss : rules_->losses) add_ending({&loss, 1});
  for (std::size_t number = kFirstAction; number * rules_->words < rows_.size(); ++number)
    std::ranges::transform(row(number), row(kAnyAction), row(number).begin(), std::bit_or());
  return true;
}

}  // namespace gridwright::slots
