#include "engine/publish/export.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "engine/interchange/project_files.hpp"
#include "engine/level/to_state.hpp"
#include "engine/publish/export_writer.hpp"

namespace gridwright {
namespace {

ExportOutcome judge(const Level& level, const Solution& solution, const ExportOptions& options) {
  ExportOutcome outcome{level.name, solution.verdict};
  if (solution.verdict == Verdict::unsolvable) {
    outcome.is_refused = !options.allow_unsolvable;
    outcome.remark = "it is unsolvable";
  } else if (solution.verdict == Verdict::unknown) {
    outcome.is_refused = !options.allow_unknown;
    outcome.remark = means_no_minimum(solution.limit)
                         ? "it has no minimum: " + solution.reason
                         : "its minimum is unknown: the search was stopped by " + limit_phrase(solution.limit);
  } else {
    outcome.minimum = solution.minimum();
    const auto& own = level.stars;
    const bool in_order = own && solution.minimum() <= own->three && own->three <= own->two;
    outcome.stars = in_order ? *own : suggest_stars(solution.minimum());
    if (own && !in_order) {
      outcome.remark = fmt::format("its stars, {} and {}, do not rise from the minimum of {}, so it gets {} and {}",
                                   own->three, own->two, solution.minimum(), outcome.stars->three, outcome.stars->two);
    }
  }
  return outcome;
}

/// Replaces each level's claims with what can be proved.
std::vector<ExportOutcome> prove(std::vector<Level>& levels, const ExportOptions& options, const SolveOptions& limits,
                                 Progress* progress, const Catalog& catalog) {
  std::vector<ExportOutcome> outcomes(levels.size());
  for_each_level("solving", levels.size(), limits, progress, [&](std::size_t i, const SolveOptions& share) {
    if (Budget(share).spent() == Limit::cancelled) return Limit::cancelled;
    Level& level = levels[i];
    level.solution.reset();
    const Result<State> start = to_state(level, catalog);
    if (!start) {
      outcomes[i] = {level.name, std::nullopt, !options.allow_invalid, "it is invalid: " + start.error().text()};
      return Limit::none;
    }
    const Solution solution = solve(*start, share);
    outcomes[i] = judge(level, solution, options);
    if (solution.verdict == Verdict::solved) level.solution = solution.actions;
    return solution.limit;
  });
  for (std::size_t i = 0; i < levels.size(); ++i) {
    levels[i].minimum = outcomes[i].minimum;
    levels[i].stars = outcomes[i].stars;
  }
  return outcomes;
}

}  // namespace

const Project* common_project(const std::vector<Level>& levels) {
  const auto is_in_it = [&](const Level& level) {
    return level.membership && level.membership->project->folder == levels.front().membership->project->folder;
  };
  return !levels.empty() && std::ranges::all_of(levels, is_in_it) ? levels.front().membership->project.get() : nullptr;
}

void describe_project(ExportOptions& options, const std::vector<Level>& levels, const std::vector<std::string>& files) {
  const Project* project = common_project(levels);
  if (project == nullptr) return;
  options.name = project->name;
  std::map<std::string, std::string> chapters;
  for (const ListedLevel& listed : project->levels) chapters.emplace(listed.file, listed.chapter);
  options.chapters.clear();
  for (const std::string& file : files) options.chapters.push_back(chapters[file_in(*project, file)]);
}

Result<std::vector<ExportOutcome>> export_levels(std::vector<Level> levels, const ExportOptions& options,
                                                 const SolveOptions& limits, Progress* progress,
                                                 const Catalog& catalog) {
  if (levels.empty()) return Error{options.destination, "", "there is no level to export"};
  if (!options.is_pack && levels.size() > 1)
    return Error{options.destination, "", fmt::format("{} levels need a folder", levels.size())};
  if (!options.is_pack && options.atlas) return Error{options.destination, "", "an atlas needs a folder"};
  // A pack can take long to prove, so its folder is looked at beforehand as well.
  if (const Result<Done> free = options.is_pack ? ExportWriter(levels, options, catalog).check() : Done{}; !free)
    return free.error();

  std::vector<ExportOutcome> outcomes = prove(levels, options, limits, progress, catalog);
  const Budget budget(limits, progress);
  if (budget.spent() == Limit::cancelled) return export_stopped();
  if (std::ranges::any_of(outcomes, &ExportOutcome::is_refused)) return outcomes;

  const ExportWriter writer(levels, options, catalog);
  if (const Result<Done> saved = writer.write(budget); !saved) return saved.error();
  for (std::size_t i = 0; i < outcomes.size(); ++i) outcomes[i].file = writer.path_of(i);
  outcomes.front().removals = writer.removals();
  outcomes.front().missing_images = writer.missing_images();
  return outcomes;
}

}  // namespace gridwright
