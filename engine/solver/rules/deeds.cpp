#include "engine/solver/rules/deeds.hpp"

#include <algorithm>

#include "engine/language/effects.hpp"

namespace gridwright {
namespace {

using language::CellPattern;
using language::Intent;
using language::Need;
using language::Put;

constexpr std::size_t kMostStretches = 1024;

class DeedFinder {
 public:
  explicit DeedFinder(const Census& census) : census_(&census), program_(census.program) {}

  std::optional<Deeds> run(bool has_throws) && {
    find_shared_slots(has_throws);
    for (std::size_t group = 0; group < program_->group_count(); ++group) {
      for (const int number : program_->group(group).rules) {
        const language::Rule& rule = program_->rules[static_cast<std::size_t>(number)];
        for (const language::Variant& variant : rule.variants) {
          if (can_match(variant)) add_stretches({&rule, &variant, group, group >= program_->early.size()});
          if (deeds_.stretches.size() > kMostStretches) return std::nullopt;
        }
      }
    }
    for (const int part : program_->player) deeds_.other_players |= census_->may(part) & ~Census::kAgent;
    for (stretch_ = 0; stretch_ < deeds_.stretches.size(); ++stretch_) {
      for (cell_ = 0; cell_ < stretch().cells.size(); ++cell_) add_deeds(stretch().cells[cell_]);
    }
    deeds_.intending |= Census::kAgent | deeds_.other_players | deeds_.done(Deed::Kind::drives);
    deeds_.intending |= census_->layer_mates(deeds_.intending);
    return std::move(deeds_);
  }

 private:
  const Stretch& stretch() const { return deeds_.stretches[stretch_]; }

  bool can_match(const language::Variant& variant) const {
    bool can = true;
    language::each_cell(variant, [&](const CellPattern& cell) {
      for (const Need& need : cell.needs) can = can && (need.is_absent || census_->may(need.selector) != 0);
    });
    return can;
  }

  void add_stretches(Stretch part) {
    const std::vector<language::Bracket>& brackets = part.variant->brackets;
    for (const language::Bracket& bracket : brackets) {
      part.is_whole = brackets.size() == 1 && bracket.gaps[0] == language::Bracket::kNoGap;
      std::size_t first = 0;
      for (const int gap : {bracket.gaps[0], bracket.gaps[1], language::Bracket::kNoGap}) {
        const std::size_t end = std::min(bracket.cells.size(), static_cast<std::size_t>(gap));
        part.cells = std::span(bracket.cells).subspan(first, end - first);
        if (std::exchange(first, end) != end) find_anchor(deeds_.stretches.emplace_back(part));
      }
    }
  }

  void find_anchor(Stretch& part) const {
    for (std::size_t cell = 0; cell < part.cells.size(); ++cell) {
      for (const Need& need : part.cells[cell].needs) {
        if (need.is_absent || census_->may(need.selector) != Census::kAgent || is_action(part.intent)) continue;
        part.anchor = cell;
        part.intent = need.intent;
      }
    }
  }

  void add(Deed::Kind kind, Sorts sorts, const Put* put = nullptr, std::optional<Offset> step = {}) {
    if (sorts == 0) return;
    deeds_.all.push_back({kind, sorts, stretch_, cell_, put, step, is_orderly_});
    deeds_.by_kind.at(static_cast<std::size_t>(kind)) |= sorts;
  }
  Sorts live(int selector) const { return census_->may(selector) & census_->live; }

  void add_deeds(const CellPattern& cell) {
    const std::vector<language::Bracket>& brackets = stretch().variant->brackets;
    is_orderly_ = std::ranges::count_if(brackets, [](const language::Bracket& bracket) {
                    return std::ranges::any_of(bracket.cells, &CellPattern::rewrites);
                  }) <= 1;
    for (const int selector : cell.bans) add(Deed::Kind::removes, live(selector));
    for (const language::Take& take : cell.takes) {
      const Sorts sorts = live(std::ranges::find(cell.needs, take.binding, &Need::binding)->selector);
      if (!take.is_carried) add(Deed::Kind::removes, sorts);
      // Its slot may be emptied of whatever else it holds.
      if (take.layer >= 0 && (!is_orderly_ || may_share_slots(sorts))) {
        const bool was_orderly = std::exchange(is_orderly_, false);
        add(Deed::Kind::removes, census_->layer_mates(sorts) & census_->live);
        is_orderly_ = was_orderly;
      }
    }
    for (const Put& put : cell.puts) add_put(cell, put);
    is_orderly_ = is_orderly_ && cell.pool.empty();
    for (const Put& put : cell.pool) add_put(cell, put);
  }

  /// Built-in systems take no notice of layers.
  void find_shared_slots(bool has_throws) {
    for (const Sorts layer : census_->layers) {
      const bool has_soft = (layer & ~census_->solid & ~Census::kAgent) != 0;
      const bool is_moved = (layer & (has_throws ? census_->bodies | Census::kAgent : census_->pushable)) != 0;
      if ((layer & (census_->stacked | census_->machines)) != 0 || (is_moved && (has_soft || has_throws)) ||
          std::ranges::any_of(census_->at_start, [&](Sorts here) { return std::popcount(here & layer) > 1; })) {
        deeds_.sharing_slots |= layer;
      }
    }
  }
  bool may_share_slots(Sorts sorts) const { return (deeds_.sharing_slots & sorts) != 0; }

  void add_put(const CellPattern& cell, const Put& put) {
    const Sorts sorts = live(put.selector);
    if (put.kind >= 0) add(Deed::Kind::makes, sorts, &put);
    if (put.carried >= 0) add(Deed::Kind::carries, sorts, &put, carried_by(put));
    if (put.kind >= 0 || put.carried >= 0) add(Deed::Kind::removes, evicted_by(cell, sorts), &put);
    if (put.braces >= 0) add(Deed::Kind::assigns, sorts, &put);
    if (put.intent == Intent::unstated) return;
    // Where brackets overlap, another piece may take the place of the one that was matched.
    const bool is_same = put.kept >= 0 && cell.bans.empty() && (is_orderly_ || sorts == Census::kAgent);
    if (is_same && kept_need(cell, put).intent == put.intent) return;
    if (is_action(put.intent)) deeds_.intending |= sorts;
    if (put.intent != Intent::random && !is_heading(put.intent)) return add(Deed::Kind::halts, sorts, &put);
    for (std::size_t way = 0; way < kDirections.size(); ++way) {
      if (put.intent == Intent::random || put.intent == static_cast<Intent>(way))
        add(Deed::Kind::drives, sorts, &put, kDirections[way]);
    }
  }

  std::optional<Offset> carried_by(const Put& put) const {
    for (std::size_t from = 0; from < stretch().cells.size(); ++from) {
      if (std::ranges::count(stretch().cells[from].takes, put.carried, &language::Take::binding) > 0)
        return stretch().offset(from, cell_);
    }
    return std::nullopt;
  }

  Sorts evicted_by(const CellPattern& cell, Sorts sorts) const {
    Sorts evicted = census_->layer_mates(sorts) & census_->live;
    if (evicted == 0 || !is_orderly_) return evicted;
    const bool is_one_layer = std::ranges::count(census_->layers, census_->layer_mates(sorts)) > 0;
    for (const Need& need : cell.needs) {
      const Sorts named = census_->may(need.selector);
      if (need.is_absent && need.braces < 0) evicted &= ~census_->must(need.selector);
      // The slot holds what the left side has found there.
      if (!need.is_absent && is_one_layer && (named & ~census_->layer_mates(sorts)) == 0 && !may_share_slots(sorts)) {
        const auto take = std::ranges::find(cell.takes, need.binding, &language::Take::binding);
        evicted &= take != cell.takes.end() ? 0 : named;
      }
    }
    return evicted;
  }

  const Census* census_;
  const language::Program* program_;
  Deeds deeds_;
  std::size_t stretch_ = 0;
  std::size_t cell_ = 0;
  bool is_orderly_ = true;
};

}  // namespace

std::optional<Deeds> Deeds::of(const Census& census, bool has_throws) { return DeedFinder(census).run(has_throws); }

const Need& kept_need(const CellPattern& cell, const Put& put) {
  return *std::ranges::find(cell.needs, put.kept, &Need::binding);
}

}  // namespace gridwright
