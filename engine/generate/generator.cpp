#include "engine/generate/generator.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <set>

#include "engine/analysis/cheat_search.hpp"
#include "engine/analysis/layout.hpp"
#include "engine/base/text.hpp"
#include "engine/generate/symmetry.hpp"
#include "engine/generate/variation.hpp"
#include "engine/level/to_state.hpp"

namespace gridwright {
namespace {

enum class Fate { kept, crowded, invalid, unsolvable, too_short, too_long, undecided, cheatable, skips_rule, repeated };
constexpr std::array<std::string_view, 10> kFateNames{"kept",
                                                      "with too little room",
                                                      "invalid",
                                                      "unsolvable",
                                                      "too short",
                                                      "too long or unsolvable",
                                                      "beyond the limit on states",
                                                      "won without a must_use piece",
                                                      "won without a must_use rule",
                                                      "the same as another"};

struct Attempt {
  Fate fate = Fate::undecided;
  Limit limit = Limit::none;
  Level level{};
  Error error{};
};

/// Ends the judging of a level that has a win, unless it is proved that none takes fewer than `low` actions.
std::optional<Attempt> fault_below(int low, const State& start, const Solution& solution, const Budget& budget) {
  if (std::ssize(solution.best_win()) < low) return Attempt{Fate::too_short};
  if (solution.verdict == Verdict::solved || solution.lower_bound >= low || low <= 1) return std::nullopt;
  SolveOptions options = budget.remaining();
  options.any_win = true;
  options.max_actions = low - 1;
  const Solution shorter = solve(start, options);
  if (shorter.is_solvable()) return Attempt{Fate::too_short};
  if (shorter.limit == Limit::actions) return std::nullopt;
  return Attempt{Fate::undecided, shorter.limit};
}

Attempt judge(std::optional<Level> level, const Recipe& recipe, const Budget& budget, const Catalog& catalog) {
  if (!level) return {Fate::crowded};
  const Result<State> start = to_state(*level, catalog);
  if (!start) return {.fate = Fate::invalid, .error = start.error()};
  if (is_won_as_drawn(*start)) return {Fate::too_short};
  const CountRange wanted = recipe.minimum;
  SolveOptions options = budget.remaining();
  options.any_win = recipe.any_win;
  if (wanted.high < std::numeric_limits<int>::max()) options.max_actions = wanted.high;
  const Solution solution = solve(*start, options);
  if (solution.verdict == Verdict::unsolvable) return {Fate::unsolvable};
  if (solution.limit == Limit::actions || solution.minimum() > wanted.high) return {Fate::too_long};
  // A win that came with a limit on time or memory might be another on another machine.
  const bool is_repeatable = solution.limit == Limit::win || solution.limit == Limit::states;
  if (solution.verdict == Verdict::unknown && !(recipe.any_win && solution.is_solvable() && is_repeatable))
    return {Fate::undecided, solution.limit};
  if (std::optional<Attempt> fault = fault_below(wanted.low, *start, solution, budget)) return *std::move(fault);
  for (const Cheat& cheat : search_for_cheats(*level, *start, solution.verdict, budget.unwatched(), catalog)) {
    if (cheat.kind == Cheat::Kind::found) return {cheat.line > 0 ? Fate::skips_rule : Fate::cheatable};
    if (cheat.kind == Cheat::Kind::unknown) return {Fate::undecided, cheat.limit};
  }
  level->minimum = solution.verdict == Verdict::solved ? std::optional(solution.minimum()) : std::nullopt;
  level->solution = solution.best_win();
  level->stars = suggest_stars(std::ssize(solution.best_win()));
  return {Fate::kept, Limit::none, *std::move(level)};
}

/// Takes attempts in their order, so that it does not matter which were made at the same time.
class AttemptCollector {
 public:
  AttemptCollector(const Recipe& recipe, const Catalog& catalog) : count_(recipe.count), catalog_(&catalog) {}

  bool is_over() const { return std::ssize(result_.levels) >= count_ || result_.limit != Limit::none; }
  const Generated& so_far() const { return result_; }
  /// If no attempt was valid, the first one's error.
  std::optional<Error> fault() const {
    return fates_[static_cast<std::size_t>(Fate::invalid)] == result_.attempts ? error_ : std::nullopt;
  }

  void take(Attempt attempt) {
    // Only a limit on states falls in the same place on every machine.
    if (attempt.limit != Limit::states) result_.limit = attempt.limit;
    if (result_.limit != Limit::none) return;
    ++result_.attempts;
    if (attempt.fate == Fate::invalid && !error_) error_ = attempt.error;
    if (attempt.fate == Fate::kept && !shapes_.insert(shape_of(attempt.level, *catalog_)).second)
      attempt.fate = Fate::repeated;
    ++fates_.at(static_cast<std::size_t>(attempt.fate));
    if (attempt.fate != Fate::kept) return;
    std::string& name = attempt.level.name;
    name = fmt::format("{} {}", name.empty() ? "Level" : name, result_.levels.size() + 1);
    result_.levels.push_back(std::move(attempt.level));
  }

  Generated finish() && {
    std::vector<std::string> others;
    for (std::size_t i = 1; i < fates_.size(); ++i) {
      if (fates_.at(i) > 0) others.push_back(fmt::format("{} {}", fates_.at(i), kFateNames.at(i)));
    }
    std::string& text = result_.summary;
    text = fmt::format("Kept {} of {} in {}", result_.levels.size(), counted(count_, "level"),
                       counted(result_.attempts, "attempt"));
    if (result_.limit != Limit::none) text += ", stopped by " + limit_phrase(result_.limit);
    text += others.empty() ? "." : fmt::format(" ({}).", join(others, ", "));
    return std::move(result_);
  }

 private:
  int count_;
  const Catalog* catalog_;
  Generated result_;
  std::array<int, kFateNames.size()> fates_{};
  std::set<std::string> shapes_;
  std::optional<Error> error_;
};

/// `fallback` for no text, and nothing for what is not a whole number from 0 up.
std::optional<int> count_in(std::string_view text, int fallback) {
  text = trim(text);
  if (text.empty()) return fallback;
  int number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  return error == std::errc() && end == text.data() + text.size() && number >= 0 ? std::optional(number) : std::nullopt;
}

}  // namespace

Result<CountRange> parse_count_range(std::string_view text) {
  const std::size_t dots = text.find("..");
  const std::optional<int> low = count_in(text.substr(0, dots), 0);
  const std::optional<int> high =
      dots == std::string_view::npos ? low : count_in(text.substr(dots + 2), CountRange{}.high);
  if (low && high && *low <= *high && text.find_first_of("0123456789") != std::string_view::npos)
    return CountRange{*low, *high};
  return Error{"", "", fmt::format("\"{}\" is not a count such as 3, or a rising range such as 2..4", text)};
}

Result<Scatter> parse_scatter(std::string_view text) {
  const std::size_t equals = text.rfind('=');
  Scatter scatter;
  for (const std::string_view name : split(text.substr(0, equals), '+')) scatter.prefabs.emplace_back(trim(name));
  if (equals == std::string_view::npos || scatter.prefabs.empty() || std::ranges::count(scatter.prefabs, "") > 0)
    return Error{"", "", fmt::format("\"{}\" is not prefabs and a count, such as wall=3..8 or box+exit=2", text)};
  const Result<CountRange> count = parse_count_range(text.substr(equals + 1));
  if (!count) return count.error();
  scatter.count = *count;
  return scatter;
}

Result<Generated> generate_levels(const Level& pattern, const Recipe& recipe, const SolveOptions& options,
                                  Progress* progress, const Catalog& catalog) {
  if (const Result<State> start = pattern.rules.empty() ? Error{} : to_state(pattern, catalog)) {
    if (const std::optional<NoMinimum> none = why_no_minimum(*start))
      return Error{"", "", "no level of this game can be proved, as " + none->reason, Error::Kind::invalid};
  }
  const Result<Variation> variation = Variation::prepare(pattern, recipe, catalog);
  if (!variation) return variation.error();
  SolveOptions limits = options;
  limits.max_states = recipe.max_states;
  const Budget budget(limits, progress);
  budget.begin("generating", static_cast<std::size_t>(std::max(0, recipe.count)));

  const int most = recipe.attempts.value_or(500 * std::clamp(recipe.count, 4, 1'000'000));
  const int batch_size = options.threads > 1 ? 16 * options.threads : 1;
  AttemptCollector collector(recipe, catalog);
  while (!collector.is_over() && collector.so_far().attempts < most) {
    const int first = collector.so_far().attempts;
    std::vector<Attempt> batch(static_cast<std::size_t>(std::min(batch_size, most - first)));
    budget.for_each(batch.size(), [&](std::size_t i, const Budget& share) {
      batch[i].limit = share.spent();
      if (batch[i].limit == Limit::none)
        batch[i] = judge(variation->attempt(first + static_cast<int>(i)), recipe, share, catalog);
      return batch[i].limit;
    });
    for (Attempt& attempt : batch) {
      if (!collector.is_over()) collector.take(std::move(attempt));
    }
    budget.set_done(collector.so_far().levels.size());
  }
  if (const std::optional<Error> fault = collector.fault()) return *fault;
  return std::move(collector).finish();
}

}  // namespace gridwright
