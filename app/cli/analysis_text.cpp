#include <fmt/core.h>

#include <cmath>
#include <numeric>

#include "app/cli/analysis_report.hpp"
#include "engine/analysis/budget.hpp"
#include "engine/analysis/layout.hpp"
#include "engine/base/text.hpp"
#include "engine/publish/known_win.hpp"

namespace gridwright::cli {
namespace {

/// Lines of a label and a figure.
class Report {
 public:
  void add(std::string_view label, const std::string& figure, Limit limit = Limit::none) {
    const std::string cut = limit == Limit::none ? "" : fmt::format(" (cut short by {})", limit_phrase(limit));
    text_ += printable(fmt::format("  {:<22}{}{}", label, figure, cut)).insert(0, "\n");
  }
  void add_count(std::string_view label, std::uint64_t count, Limit limit) {
    add(label, fmt::format("{}{}", limit == Limit::none ? "" : "at least ", count), limit);
  }
  const std::string& text() const { return text_; }

 private:
  std::string text_;
};

template <class Item, class Name>
std::string some_of(const std::vector<Item>& items, std::string_view separator, Name name) {
  constexpr std::size_t kMostListed = 12;
  std::vector<std::string> names;
  for (const Item& item : std::span(items).first(std::min(items.size(), kMostListed)))
    names.push_back(std::invoke(name, item));
  if (items.size() > kMostListed) names.push_back(fmt::format("and {} more", items.size() - kMostListed));
  return names.empty() ? "none" : join(names, separator);
}

std::string verdict_text(const Solution& solution) {
  if (solution.verdict == Verdict::solved) return fmt::format("solved, minimum {}", solution.minimum());
  if (solution.verdict == Verdict::unsolvable)
    return solution.reason.empty() ? "unsolvable" : "unsolvable; at one point " + solution.reason;
  if (solution.is_solvable())
    return fmt::format("solvable, {}, stopped by {}", bounds_text(solution), limit_phrase(solution.limit));
  return fmt::format("unknown, stopped by {}; no win in fewer than {}", limit_phrase(solution.limit),
                     counted(solution.lower_bound, "action"));
}

void report_solutions(const Analysis& analysis, Report& report) {
  const ShortestSolutions& shortest = analysis.shortest;
  const UnneededPieces& unneeded = analysis.unneeded;
  report.add("Solution", analysis.actions.text(analysis.solution.actions));
  if (const auto& lines = analysis.lines_fired) {
    const std::string_view noun = lines->size() == 1 ? "line " : "lines ";
    report.add("Rules it fires", fmt::format("{}{}", lines->empty() ? "" : noun,
                                             some_of(*lines, ", ", [](int line) { return std::to_string(line); })));
  }
  if (shortest.limit == Limit::none) {
    report.add("Shortest solutions", fmt::format("{}{}", shortest.saturated ? "more than " : "", shortest.count));
    report.add("Cells never visited", some_of(shortest.unvisited, " ", cell_text));
  } else {
    report.add("Shortest solutions", "unknown", shortest.limit);
  }
  report.add("Unneeded pieces", some_of(unneeded.pieces, "; ", &NamedPiece::label), unneeded.limit);
  if (!unneeded.undecided.empty())
    report.add("Undecided pieces", some_of(unneeded.undecided, "; ", &NamedPiece::label));
  if (const std::optional<BestScore>& best = analysis.best_score) {
    const bool is_other = best->actions != analysis.solution.actions;
    report.add("Best score",
               fmt::format("{}{}{}", best->limit == Limit::none ? "" : "at least ", best->score,
                           is_other ? ", by " + analysis.actions.text(best->actions) : ""),
               best->limit);
  }
}

std::string heading(std::string_view title, Limit limit) {
  return fmt::format("\n\n  {}{}", title, limit == Limit::none ? "" : "; cut short by " + limit_phrase(limit));
}

std::string heat_text(const Layout& layout, const World& world, const std::vector<double>& heat) {
  std::string text;
  for (unsigned number = 0; number < heat.size(); ++number) {
    const Cell cell = world.size().cell(number);
    const bool is_wall =
        layout.game() ? layout.has(cell, Role::wall) : world.any_at<Blocking>(cell) && !world.any_at<Pushable>(cell);
    const char cold = is_wall ? '#' : '.';
    if (cell.x == 0) text += "\n  ";
    text += heat[number] > 0 ? static_cast<char>('1' + static_cast<int>(heat[number] * 8)) : cold;
  }
  return text;
}

std::string depth_plot(const StateCensus& census) {
  constexpr std::size_t kMostRows = 30;
  constexpr double kWidth = 50;
  const std::size_t depths = census.states_by_depth.size();
  const std::size_t span = (depths + kMostRows - 1) / kMostRows;
  const auto total = [&](const std::vector<std::uint64_t>& counts, std::size_t first) {
    const std::span part = std::span(counts).subspan(first, std::min(span, depths - first));
    return std::accumulate(part.begin(), part.end(), std::uint64_t{0});
  };
  std::uint64_t most = 1;
  for (std::size_t first = 0; first < depths; first += span)
    most = std::max(most, total(census.states_by_depth, first));
  const auto length = [&](std::uint64_t count) {
    return static_cast<std::size_t>(std::ceil(kWidth * static_cast<double>(count) / static_cast<double>(most)));
  };
  std::string text;
  for (std::size_t first = 0; first < depths; first += span) {
    const std::size_t last = std::min(depths, first + span) - 1;
    const std::uint64_t states = total(census.states_by_depth, first);
    std::string bar(length(states - total(census.dead_ends_by_depth, first)), '#');
    bar.resize(length(states), '-');
    text += fmt::format("\n  {:>9} {} {}", last == first ? std::to_string(first) : fmt::format("{}-{}", first, last),
                        bar, states);
  }
  return text;
}

}  // namespace

std::string analysis_text(const Input& input, const Analysis& analysis) {
  Report report;
  if (analysis.solution.verdict == Verdict::solved) report_solutions(analysis, report);
  if (is_only_solvable(analysis.solution))
    report.add("Best win found", analysis.actions.text(analysis.solution.best_found));
  if (const std::optional<ClosestState>& closest = analysis.closest) {
    report.add("Closest state",
               closest->actions.empty() ? "the start" : "after " + analysis.actions.text(closest->actions),
               closest->limit);
    report.add("Lacking there", some_of(closest->lacks, "; ", &ClosestState::Lacking::text));
  }
  report.add_count("States", analysis.census.states, analysis.census.limit);
  report.add_count("Dead ends", analysis.census.dead_ends, analysis.census.limit);
  for (const Measure& measure : analysis.measures)
    report.add(measure.label, fmt::format("{:g}", std::round(measure.value * 100) / 100), measure.limit);
  for (const Cheat& cheat : analysis.cheats)
    report.add("Must use", cheat.text() + (cheat.actions.empty() ? "" : " " + analysis.actions.text(cheat.actions)));
  return fmt::format("{}: {}{}", printable(input.name()), verdict_text(analysis.solution), report.text());
}

std::vector<double> heat_of(const Analysis& analysis, Heat heat) {
  std::vector<double> shares(analysis.size.area());
  if (heat == Heat::visits && analysis.shortest.visits.empty()) return shares;
  const double most = heat == Heat::visits ? std::ranges::max(analysis.shortest.visits) : 0;
  for (std::size_t i = 0; i < shares.size(); ++i) {
    const auto states = static_cast<double>(std::max<std::uint64_t>(1, analysis.census.states_by_cell[i]));
    shares[i] = heat == Heat::visits ? analysis.shortest.visits[i] / most
                                     : static_cast<double>(analysis.census.dead_ends_by_cell[i]) / states;
  }
  return shares;
}

std::string analysis_plots(const Layout& layout, const State& start, const Analysis& analysis) {
  std::string text;
  if (!analysis.shortest.visits.empty()) {
    text += heading("Visits by shortest solutions (9 is the most)", Limit::none);
    text += heat_text(layout, start.world(), heat_of(analysis, Heat::visits));
  }
  text += heading("Dead ends among the states with the player on each cell (9 is all)", analysis.census.limit);
  text += heat_text(layout, start.world(), heat_of(analysis, Heat::dead_ends));
  text += heading("States by depth (# can be won, - dead ends)", analysis.census.limit);
  return text + depth_plot(analysis.census) + "\n";
}

}  // namespace gridwright::cli
