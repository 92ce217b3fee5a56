#include "engine/publish/export.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "engine/formats/pack_index.hpp"
#include "engine/interchange/project_files.hpp"
#include "engine/language/program.hpp"
#include "engine/level/to_state.hpp"
#include "engine/platform/files.hpp"
#include "engine/platform/filesystem.hpp"
#include "engine/publish/export_writer.hpp"
#include "engine/publish/known_win.hpp"
#include "engine/rules/state.hpp"
#include "engine/solver/memory_limit.hpp"
#include "engine/solver/work_limit.hpp"

namespace gridwright {
namespace {

std::string why_unproved(const Solution& solution) {
  if (means_no_minimum(solution.limit))
    return (solution.is_solvable() ? "it has no minimum: " : "no win is known, and it has no minimum: ") +
           solution.reason;
  return fmt::format(
      "{}: the search was stopped by {}",
      solution.is_solvable() ? "its minimum is only known to be " + bounds_text(solution) : "no win is known",
      limit_phrase(solution.limit));
}

void choose_stars(const Level& level, std::int64_t win_length, ExportOutcome& outcome) {
  const auto& own = level.stars;
  outcome.stars = stars_for_win(win_length, own);
  if (!own || own == outcome.stars) return;
  outcome.remark +=
      fmt::format("{}its stars, {} and {}, do not rise from the {} of {}, so it gets {} and {}",
                  outcome.remark.empty() ? "" : "; ", own->three, own->two, outcome.minimum ? "minimum" : "solution",
                  win_length, outcome.stars->three, outcome.stars->two);
}

ExportOutcome judge(const Level& level, const Solution& solution, const ExportOptions& options) {
  ExportOutcome outcome{
      .name = level.name, .verdict = solution.verdict, .best_found = solution.best_found, .limit = solution.limit};
  if (solution.verdict == Verdict::unsolvable) {
    outcome.is_refused = !options.allow_unsolvable;
    outcome.remark = "it is unsolvable";
    return outcome;
  }
  if (solution.verdict == Verdict::solved) {
    outcome.minimum = solution.minimum();
  } else {
    outcome.remark = (options.requires_minimum ? "a proved minimum is required, but " : "") + why_unproved(solution);
  }
  const std::int64_t length = std::ssize(solution.best_win());
  // A page's search is short, so its win may be far too long to set stars by.
  const bool win_will_do = !options.page || (level.stars && earns_three_stars(length, *level.stars));
  if (outcome.minimum || (solution.is_solvable() && win_will_do && !options.requires_minimum)) {
    choose_stars(level, length, outcome);
  } else {
    outcome.is_refused = !options.allow_unknown && (!options.page || options.requires_minimum);
  }
  return outcome;
}

/// A short search, with a share of `max_work_after_win` for all of it. A stated minimum was proved once, and gets all.
Solution solve_for_page(const Level& level, const State& start, std::size_t levels, SolveOptions options) {
  constexpr std::uint64_t kMostLevelsSharing = 600;
  constexpr std::uint64_t kFewestLevelsSharing = 10;
  // Work is counted by the state, and this many variants of rules make a state about twice as slow.
  constexpr std::uint64_t kVariantsToDouble = 100;
  // The clock is only for rules that are far slower than that, so as a rule every machine writes the same page.
  constexpr double kSecondsForWork = 3e-6;
  constexpr double kLeastSeconds = 5;

  std::uint64_t work = options.max_work_after_win.value_or(0);
  if (!level.minimum) work /= std::clamp<std::uint64_t>(levels, kFewestLevelsSharing, kMostLevelsSharing);
  if (!options.timeout_seconds)
    options.timeout_seconds = std::max(kLeastSeconds, static_cast<double>(work) * kSecondsForWork);
  if (const auto& program = start.setup().program; program && !level.minimum) {
    std::uint64_t variants = 0;
    for (const language::Rule& rule : program->rules) variants += rule.variants.size();
    work = work * kVariantsToDouble / (kVariantsToDouble + variants);
  }
  return solve_within(start, options, work);
}

void describe_exported_pack(ExportOptions& options, const std::vector<std::string>& files) {
  if (files.empty()) return;
  const fs::path folder = fs::path(files.front()).parent_path();
  const Result<Value> index = read_json_file((folder / kPackIndexName).string());
  if (!index || !check_pack_index(*index)) return;
  if (std::ranges::any_of(files, [&](const std::string& file) { return fs::path(file).parent_path() != folder; }))
    return;
  options.name = (*index)["name"].text();
  options.details = GameDetails::of_index(*index);
  std::map<std::string, std::string> chapters;
  for (const Value& entry : (*index)["exported"].items()) {
    if (entry["chapter"].is_text()) chapters.emplace(entry["file"].text(), entry["chapter"].text());
  }
  if (chapters.empty()) return;
  options.chapters.clear();
  for (const std::string& file : files) options.chapters.push_back(chapters[fs::path(file).filename().string()]);
}

/// Replaces each level's claims with what can be proved.
std::vector<ExportOutcome> prove(std::vector<Level>& levels, const ExportOptions& options, const SolveOptions& limits,
                                 Progress* progress, const Catalog& catalog) {
  std::vector<ExportOutcome> outcomes(levels.size());
  // Kept aside, as a level that runs out of its share of the memory is solved again.
  std::vector<Solution> solutions(levels.size());
  for_each_level("solving", levels.size(), limits, progress, [&](std::size_t i, const SolveOptions& share) {
    if (Budget(share).spent() == Limit::cancelled) return Limit::cancelled;
    const Level& level = levels[i];
    const Result<State> start = to_state(level, catalog);
    if (!start) {
      const bool is_refused = !options.allow_invalid || options.page.has_value();
      outcomes[i] = {level.name, std::nullopt, is_refused, "it is invalid: " + start.error().text()};
      return Limit::none;
    }
    SolveOptions own = with_stored_win(share, level);
    if (options.requires_minimum || (level.minimum && !options.page)) own.max_work_after_win.reset();
    const bool is_short = options.page && own.max_work_after_win;
    solutions[i] = after_second_attempt(
        solutions[i], is_short ? solve_for_page(level, *start, levels.size(), own) : solve(*start, own));
    outcomes[i] = judge(level, solutions[i], options);
    return solutions[i].limit;
  });
  for (std::size_t i = 0; i < levels.size(); ++i) {
    levels[i].minimum = outcomes[i].minimum;
    levels[i].stars = outcomes[i].stars;
    levels[i].solution = outcomes[i].stars ? std::optional(solutions[i].best_win()) : std::nullopt;
  }
  return outcomes;
}

}  // namespace

bool ships_without_minimum(const ExportOutcome& outcome) { return outcome.stars && !outcome.minimum; }

std::string claims_text(const ExportOutcome& outcome) {
  const std::string length = outcome.minimum
                                 ? fmt::format("minimum {}", *outcome.minimum)
                                 : fmt::format("a solution of {} and no minimum", outcome.best_found.size());
  return fmt::format("{}; three stars up to {}, two up to {}", length, outcome.stars->three, outcome.stars->two);
}

const Project* common_project(const std::vector<Level>& levels) {
  const auto is_in_it = [&](const Level& level) {
    return level.membership && level.membership->project->folder == levels.front().membership->project->folder;
  };
  return !levels.empty() && std::ranges::all_of(levels, is_in_it) ? levels.front().membership->project.get() : nullptr;
}

void describe_game(ExportOptions& options, const std::vector<Level>& levels, const std::vector<std::string>& files) {
  const Project* project = common_project(levels);
  if (project == nullptr) return describe_exported_pack(options, files);
  options.name = project->name;
  options.details = GameDetails::of_project(*project);
  std::map<std::string, std::string> chapters;
  for (const ListedLevel& listed : project->levels) chapters.emplace(listed.file, listed.chapter);
  options.chapters.clear();
  for (const std::string& file : files) options.chapters.push_back(chapters[file_in(*project, file)]);
}

Result<std::vector<ExportOutcome>> export_levels(std::vector<Level> levels, const ExportOptions& options,
                                                 const SolveOptions& limits, Progress* progress,
                                                 const Catalog& catalog) {
  if (levels.empty()) return Error{options.destination, "", "there is no level to export"};
  const bool is_whole = options.is_pack || options.page;
  if (!is_whole && levels.size() > 1)
    return Error{options.destination, "", fmt::format("{} levels need a folder", levels.size())};
  if (!is_whole && options.atlas) return Error{options.destination, "", "an atlas needs a folder"};
  // A pack can take long to prove, so its folder is looked at beforehand as well.
  if (const Result<Done> free = is_whole ? ExportWriter(levels, options, catalog).check() : Done{}; !free)
    return free.error();

  std::vector<ExportOutcome> outcomes = prove(levels, options, limits, progress, catalog);
  const Budget budget(limits, progress);
  if (budget.spent() == Limit::cancelled) return export_stopped();
  if (std::ranges::any_of(outcomes, &ExportOutcome::is_refused)) return outcomes;

  for (std::size_t i = 0; options.page && i < levels.size(); ++i) {
    if (budget.spent() == Limit::cancelled) return export_stopped();
    Result<Level> level = for_players(std::move(levels[i]), catalog);
    if (!level) return Error{options.destination, fmt::format("level {}", i + 1), level.error().message};
    levels[i] = *std::move(level);
  }
  const ExportWriter writer(levels, options, catalog);
  if (const Result<Done> saved = writer.write(budget); !saved) return saved.error();
  for (std::size_t i = 0; i < outcomes.size(); ++i) outcomes[i].file = writer.path_of(i);
  outcomes.front().removals = writer.removals();
  outcomes.front().missing_images = writer.missing_images();
  return outcomes;
}

}  // namespace gridwright
