#include "engine/solver/rules/cell_fates.hpp"

#include <algorithm>
#include <set>
#include <tuple>

#include "engine/solver/bound.hpp"
#include "engine/solver/rules/cell_rounds.hpp"

namespace gridwright {

class CellFates::Search {
 public:
  explicit Search(const Survey& survey) : rounds_(survey) {
    found_.rooted_ = rounds_.rooted();
    for (const Sorts here : survey.census.at_start) number_of(here & found_.rooted_, (here & Census::kAgent) != 0);
  }

  std::optional<CellFates> run() && {
    constexpr std::size_t kMostFates = 64;
    for (std::size_t next = 0; next < found_.fates_.size(); ++next) {
      if (found_.fates_.size() > kMostFates) return std::nullopt;
      play_alone(next);
      for (std::size_t other = 0; other < next; ++other) {
        if (fate(next).has_agent != fate(other).has_agent)
          fate(next).has_agent ? play_steps(next, other) : play_steps(other, next);
      }
    }
    if (rounds_.is_exhausted()) return std::nullopt;
    for (Fate& each : found_.fates_) {
      each.may_end = rounds_.may_win(each.sorts, each.has_agent);
      each.least_entries = each.may_end ? 0 : Bound::kDead;
      each.may_end = each.may_end && each.has_agent;
    }
    while (pass_back()) continue;
    return std::move(found_);
  }

 private:
  Fate& fate(std::size_t number) { return found_.fates_[number]; }

  std::size_t number_of(Sorts sorts, bool has_agent) {
    const Fate* known = found_.find(sorts, has_agent);
    if (known == nullptr) known = &found_.fates_.emplace_back(Fate{sorts, has_agent});
    return static_cast<std::size_t>(known - found_.fates_.data());
  }

  void note(std::size_t from, const std::vector<Glimpse>& glimpses, int cell) {
    for (const Glimpse& after : glimpses)
      changes_.emplace(from, number_of(after.cells.at(static_cast<std::size_t>(cell)), after.agent == cell));
  }

  void play_alone(std::size_t number) {
    const Sorts sorts = fate(number).sorts;
    if (!fate(number).has_agent) return note(number, rounds_.elsewhere(sorts), 0);
    note(number, rounds_.in_place(sorts, {}), 0);
    for (const Offset step : kDirections) note(number, rounds_.in_place(sorts, step), 0);
  }

  void play_steps(std::size_t from, std::size_t to) {
    for (const Offset step : kDirections) {
      const std::vector<Glimpse> glimpses = rounds_.step(fate(from).sorts, fate(to).sorts, step);
      note(from, glimpses, 0);
      note(to, glimpses, 1);
    }
  }

  /// Returns whether anything is new.
  bool pass_back() {
    bool is_new = false;
    for (const auto& [from, to] : changes_) {
      Fate& earlier = fate(from);
      const Fate later = fate(to);
      if (later.least_entries == Bound::kDead) continue;
      const int entries = later.has_agent && !earlier.has_agent ? 1 : 0;
      const std::tuple known(std::min(earlier.least_entries, later.least_entries + entries),
                             std::clamp(later.most_entries + entries, earlier.most_entries, kMany),
                             earlier.may_end || later.may_end);
      is_new |= std::tie(earlier.least_entries, earlier.most_entries, earlier.may_end) != known;
      std::tie(earlier.least_entries, earlier.most_entries, earlier.may_end) = known;
    }
    return is_new;
  }

  CellRounds rounds_;
  CellFates found_;
  std::set<std::pair<std::size_t, std::size_t>> changes_;  ///< In one action.
};

std::optional<CellFates> CellFates::of(const Survey& survey) {
  if (!survey.agent_steps || survey.judge != Judge::turn ||
      (survey.deeds.done(Deed::Kind::drives) & Census::kAgent) != 0 || survey.program().commands.win)
    return std::nullopt;
  return Search(survey).run();
}

}  // namespace gridwright
