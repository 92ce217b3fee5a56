#include "engine/publish/check.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "engine/analysis/budget.hpp"
#include "engine/analysis/cheat_search.hpp"
#include "engine/analysis/unneeded.hpp"
#include "engine/base/text.hpp"
#include "engine/formats/solution_json.hpp"
#include "engine/level/validate.hpp"
#include "engine/play/offered_actions.hpp"
#include "engine/play/reducer.hpp"
#include "engine/publish/known_win.hpp"

namespace gridwright {
namespace {

/// Leaves `play` where the actions took it.
std::optional<std::string> solution_fault(Play& play, const std::vector<Action>& actions) {
  for (std::size_t i = 0; i < actions.size(); ++i) {
    if (!play.state.actions().contains(actions[i])) return fmt::format("has an unknown action at {}", i + 1);
    std::optional<Play> next = Reducer::apply(play, actions[i]);
    const auto which = [&] {
      return fmt::format("action {} of {} ({})", i + 1, actions.size(), play.state.actions().name(actions[i]));
    };
    if (!is_on_offer(play.state, actions[i])) return "has what is not on offer at " + which();
    if (!next) return "cannot play " + which();
    play = std::move(*next);
    if (play.state.status() == GameStatus::lost) return "loses at " + which();
    if (play.state.status() == GameStatus::won)
      return i + 1 == actions.size() ? std::nullopt : std::optional("goes on after it wins at " + which());
  }
  if (play.state.status() == GameStatus::won) return std::nullopt;  // Its rules have won before any action.
  return "has not won after its " + counted(std::ssize(actions), "action");
}

class Checker {
 public:
  Checker(const Level& level, const Play& start, const SolveOptions& options)
      : level_(&level), start_(&start), budget_(with_stored_win(options, level)) {}

  CheckResult run(const Requirements& required, const Catalog& catalog) && {
    if (has_lapsed_solution(*level_)) {
      fail("solution", "the stored solution has an action that the rules do not");
    } else if (required.solution && !level_->solution) {
      fail("solution", "the level stores no solution");
    }
    if (level_->solution) check_solution();
    if (required.minimum && !level_->minimum) {
      const std::optional<NoMinimum> none = why_no_minimum(start_->state);
      fail("minimum", none ? "the game has no minimum: " + none->reason : "the level stores no minimum");
    }
    if (level_->minimum) check_minimum(*level_->minimum);
    if (required.stars) check_stars_are_usable();
    if (level_->stars) check_stars(*level_->stars);
    if (required.solvable) check_there_is_a_win("solvable", "the level is unsolvable");
    check_marks(required, catalog);
    if (required.needed) check_pieces_are_needed(catalog);
    return std::move(result_);
  }

 private:
  void fail(std::string_view check, const std::string& message) {
    result_.problems.push_back(fmt::format("{}: {}", check, message));
  }

  std::string cause_of(Limit limit) const {
    return means_no_minimum(limit) ? why_no_minimum(start_->state)->reason : "stopped by " + limit_phrase(limit);
  }
  /// Memory comes first, as a level that had only a share of it is then checked again.
  void note(Limit limit) { result_.limit = limit == Limit::memory ? limit : either(result_.limit, limit); }

  void note_win(std::int64_t length) { shortest_win_ = std::min(shortest_win_.value_or(length), length); }

  Solution noted(Solution found) {
    if (found.is_solvable()) note_win(std::ssize(found.best_win()));
    if (found.verdict != Verdict::unknown) search_ = found;
    return found;
  }

  const Solution& search() {
    if (!search_) search_ = noted(budget_.solve(start_->state));
    return *search_;
  }

  /// Ends at the first win that is short enough, unless the search for the minimum has been made.
  Solution search_for_a_win(std::optional<int> max_actions = {}) {
    if (search_) return *search_;
    SolveOptions options = budget_.remaining();
    options.any_win = true;
    options.max_actions = max_actions;
    return noted(solve(start_->state, options));
  }

  /// What the search says against a claim that the best win takes this many actions.
  std::string finding(const Solution& found, std::int64_t claimed) {
    if (found.verdict == Verdict::solved) return fmt::format("the minimum is {}", found.minimum());
    if (found.verdict == Verdict::unsolvable) return "the level is unsolvable";
    if (shortest_win_ && *shortest_win_ < claimed) return fmt::format("there is a win in {}", *shortest_win_);
    if (found.lower_bound > claimed) return fmt::format("no win takes fewer than {}", found.lower_bound);
    note(found.limit);
    if (means_no_minimum(found.limit)) return "the game has no minimum: " + found.reason;
    return "that is unconfirmed: the search was stopped by " + limit_phrase(found.limit);
  }

  void check_solution() {
    Play play = *start_;
    const std::optional<std::string> fault = solution_fault(play, *level_->solution);
    if (fault) return fail("solution", "the stored solution " + *fault);
    note_win(play.actions_used);
  }

  void check_minimum(int stored) {
    const Solution& found = search();
    // A search that was cut short may still have ruled out everything below a win that is known.
    const bool is_proved = found.verdict == Verdict::solved || found.lower_bound >= stored;
    if (is_proved && shortest_win_ == stored) return;
    fail("minimum", fmt::format("the stored minimum is {}, but {}", stored, finding(found, stored)));
  }

  void check_stars(StarThresholds stars) {
    if (stars.three > stars.two)
      return fail("stars", fmt::format("three stars allow {} actions, but two allow only {}", stars.three, stars.two));
    const auto can_earn_three = [&] { return shortest_win_ && *shortest_win_ <= stars.three; };
    if (can_earn_three()) return;
    const Solution found = search_for_a_win(static_cast<int>(stars.three));
    if (can_earn_three()) return;
    fail("stars", fmt::format("three stars need a win within {}, but {}", counted(stars.three, "action"),
                              finding(found, stars.three)));
  }

  void check_stars_are_usable() {
    if (!level_->stars) return fail("stars", "the level stores no stars");
    if (!level_->turn_limit) return;
    const std::int64_t turns_left = *level_->turn_limit - level_->turn;
    if (level_->stars->two < turns_left) return;
    fail("stars", fmt::format("two stars allow {}, but the turn limit allows {}, so no win earns just one",
                              counted(level_->stars->two, "action"), turns_left));
  }

  void check_there_is_a_win(std::string_view check, const std::string& if_unsolvable) {
    if (shortest_win_) return;
    const Solution found = search_for_a_win();
    if (shortest_win_) return;
    if (found.verdict == Verdict::unsolvable) return fail(check, if_unsolvable);
    fail(check, "whether there is a win is unknown: " + cause_of(found.limit));
    note(found.limit);
  }

  void check_marks(const Requirements& required, const Catalog& catalog) {
    // Where nothing wins, "every win uses it" is true and worthless.
    if (required.intent) check_there_is_a_win("intent", "the level is unsolvable, so there is no win to use anything");
    const Verdict verdict = search_ ? search_->verdict : Verdict::unknown;
    const std::vector<Cheat> cheats = search_for_cheats(*level_, start_->state, verdict, budget_, catalog);
    if (required.intent && cheats.empty())
      fail("intent", level_->rules.empty() ? "no piece is marked must_use" : "no piece or rule is marked must_use");
    for (const Cheat& cheat : cheats) {
      if (required.intent && cheat.is_used_at_once) fail("intent", cheat.text());
      if (cheat.kind == Cheat::Kind::none) continue;
      fail("must_use",
           cheat.text() + (cheat.actions.empty() ? "" : " It is " + start_->state.actions().text(cheat.actions)));
      note(cheat.limit);
    }
  }

  void check_pieces_are_needed(const Catalog& catalog) {
    const Solution& found = search();
    if (found.verdict == Verdict::unsolvable) return fail("needed", "the level is unsolvable");
    if (found.verdict != Verdict::solved) return fail_unconfirmed("every piece", found.limit);
    const UnneededPieces spare = find_unneeded(Layout(*level_, catalog), start_->state, found.actions, budget_);
    for (const NamedPiece& piece : spare.pieces)
      fail("needed", fmt::format("the minimum is still {} without {}", found.minimum(), piece.label));
    if (spare.undecided.empty()) return;
    const bool is_one = spare.undecided.size() == 1;
    fail_unconfirmed(is_one ? spare.undecided.front().label : fmt::format("each of {} pieces", spare.undecided.size()),
                     spare.limit);
  }

  void fail_unconfirmed(const std::string& pieces, Limit limit) {
    fail("needed", fmt::format("whether {} is needed is unknown: {}", pieces, cause_of(limit)));
    note(limit);
  }

  const Level* level_;
  const Play* start_;
  Budget budget_;
  std::optional<Solution> search_;
  std::optional<std::int64_t> shortest_win_;  ///< Of those that have been replayed.
  CheckResult result_;
};

}  // namespace

Result<Requirements> parse_requirements(std::string_view list) {
  constexpr std::array<std::pair<std::string_view, bool Requirements::*>, 6> kRequirements{
      {{"solvable", &Requirements::solvable},
       {"solution", &Requirements::solution},
       {"minimum", &Requirements::minimum},
       {"stars", &Requirements::stars},
       {"needed", &Requirements::needed},
       {"intent", &Requirements::intent}}};
  std::vector<std::string> names{"all"};
  for (const auto& [name, field] : kRequirements) names.emplace_back(name);

  Requirements required;
  if (list.empty()) return required;
  for (const std::string_view part : split(list, ',')) {
    const std::string_view asked = trim(part);
    if (std::ranges::count(names, asked) == 0) return Error{"", "", unknown_name("requirement", asked, names)};
    for (const auto& [name, field] : kRequirements)
      required.*field |= asked == name || (asked == "all" && field != &Requirements::solvable);
  }
  return required;
}

CheckResult check_level(const Level& level, const Requirements& required, const SolveOptions& options,
                        const Catalog& catalog) {
  if (const Result<Play> start = Reducer::init(level, {}, catalog))
    return Checker(level, *start, options).run(required, catalog);
  CheckResult result;
  for (const Problem& problem : validate(level, catalog)) {
    if (problem.severity == Severity::error)
      result.problems.push_back("valid: " + Error{"", problem.path, problem.message}.text());
  }
  return result;
}

}  // namespace gridwright
