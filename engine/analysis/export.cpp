#include "engine/analysis/export.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <set>

#include "engine/analysis/budget.hpp"
#include "engine/base/files.hpp"
#include "engine/base/json.hpp"
#include "engine/base/text.hpp"
#include "engine/formats/level_files.hpp"
#include "engine/formats/level_json.hpp"
#include "engine/formats/pack_index.hpp"
#include "engine/formats/shipping_form.hpp"
#include "engine/formats/staged_folder.hpp"
#include "engine/level/to_state.hpp"
#include "engine/render/atlas.hpp"

namespace gridwright {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kAtlasFolder = "atlas";

/// The map comes last.
std::vector<std::string> atlas_files() {
  return {fs::path(kAtlasFolder) / kAtlasImageName, fs::path(kAtlasFolder) / kTextureMapName};
}

/// The levels, the atlas and then the index.
std::vector<std::string> pack_files(const std::vector<Level>& levels, const ExportOptions& options) {
  std::vector<std::string> names;
  for (const Level& level : levels) names.push_back(numbered_stem(names.size(), levels.size(), level.name) + ".json");
  if (options.atlas) std::ranges::copy(atlas_files(), std::back_inserter(names));
  names.emplace_back(kPackIndexName);
  return names;
}

/// What the folder's index says that an export wrote. No export writes a link, so one in a file's place is the user's.
std::vector<std::string> earlier_files(const fs::path& folder) {
  const Result<Value> index = read_json_file(folder / kPackIndexName);
  if (!index || !check_format(*index, kPackFormat, 1) || !(*index)["exported"].is_list()) return {};
  std::error_code error;
  const bool has_atlas = (*index)["atlas"].is_text() && !fs::is_symlink(folder / kAtlasFolder, error);
  std::vector<std::string> names = has_atlas ? atlas_files() : std::vector<std::string>();
  for (const Value& entry : (*index)["exported"].items()) {
    const std::string& name = entry["file"].text();
    if (name.ends_with(".json") && name.find('/') == std::string::npos && name.find('\0') == std::string::npos)
      names.push_back(name);
  }
  names.emplace_back(kPackIndexName);
  std::erase_if(names, [&](const std::string& name) { return fs::is_symlink(folder / name, error); });
  return names;
}

Error in_the_way(const std::string& path) {
  std::error_code error;
  return {path, "",
          fmt::format("the {} is there already and is not an earlier export's, so nothing was written",
                      fs::is_symlink(path, error) ? "link" : "file")};
}

std::optional<Error> check_folder(const std::vector<std::string>& names, const ExportOptions& options) {
  const fs::path folder = options.destination;
  std::error_code error;
  mend_folder(folder);
  if (!fs::exists(folder, error)) return std::nullopt;
  if (!fs::is_directory(folder, error)) return Error{folder, "", "a pack needs a folder, and this is a file"};
  for (const std::string& source : options.sources) {
    if (fs::equivalent(fs::canonical(source, error).parent_path(), folder, error))
      return Error{folder, "", "the levels come from this folder, so their export needs another"};
  }
  const std::vector<std::string> listed = earlier_files(folder);
  const std::set<std::string> earlier(listed.begin(), listed.end());
  for (const std::string& name : names) {
    if (!options.force && !earlier.contains(name) && fs::exists(fs::symlink_status(folder / name, error)))
      return in_the_way(folder / name);
  }
  return std::nullopt;
}

std::optional<Error> check_file(const ExportOptions& options, const Catalog& catalog) {
  const std::string& path = options.destination;
  std::error_code error;
  if (!fs::is_regular_file(path, error) || fs::is_empty(path, error)) return std::nullopt;
  if (std::ranges::any_of(options.sources, [&](const std::string& each) { return fs::equivalent(each, path, error); }))
    return Error{path, "", "the level comes from this file, so its export needs another"};
  if (options.force) return std::nullopt;
  const Result<Level> old = load_level(path);
  return old && is_shipping_form(*old, catalog) ? std::nullopt : std::optional(in_the_way(path));
}

ExportOutcome judge(const Level& level, const Solution& solution, const ExportOptions& options) {
  ExportOutcome outcome{level.name, solution.verdict};
  if (solution.verdict == Verdict::unsolvable) {
    outcome.is_refused = !options.allow_unsolvable;
    outcome.remark = "it is unsolvable";
  } else if (solution.verdict == Verdict::unknown) {
    outcome.is_refused = !options.allow_unknown;
    outcome.remark = "its minimum is unknown: the search was stopped by " + limit_phrase(solution.limit);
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

Result<Done> save_one(const Level& level, const std::string& path, const Catalog& catalog) {
  const Result<std::string> bytes = write_shipping_form(level, catalog);
  return bytes ? write_file(path, *bytes) : bytes.error().in_file(path);
}

Result<Done> save_alone(const Level& level, const fs::path& path, const Catalog& catalog) {
  if (std::error_code error; !path.has_parent_path() || fs::exists(path.parent_path(), error))
    return save_one(level, path, catalog);
  mend_folder(path.parent_path());
  return replace_files(path.parent_path(), {path.filename()}, {},
                       [&](const fs::path& folder) { return save_one(level, folder / path.filename(), catalog); });
}

std::string index_text(const std::vector<Level>& levels, const std::vector<std::string>& names, bool has_atlas) {
  Value::List files;
  Value::List entries;
  for (const Level& level : levels) {
    files.emplace_back(names[files.size()]);
    Value& entry = entries.emplace_back(Value::object({{"file", files.back()}, {"name", level.name}}));
    if (level.minimum) entry.set("minimum", *level.minimum);
    if (level.stars) entry.set("stars", Value::object({{"three", level.stars->three}, {"two", level.stars->two}}));
  }
  Value index = Value::object({{"format", kPackFormat}, {"version", 1}, {"levels", Value::list(std::move(files))}});
  index.set("exported", Value::list(std::move(entries)));
  if (has_atlas) index.set("atlas", atlas_files().back());
  return to_json_file(index, {"levels", "exported"});
}

Error stopped() { return {"", "", "the export was stopped, so nothing was written"}; }

Result<Done> save_pack(const std::vector<Level>& levels, const std::vector<std::string>& names,
                       const ExportOptions& options, const Budget& budget, const Catalog& catalog) {
  budget.begin("writing", levels.size());
  const auto fill = [&](const fs::path& folder) -> Result<Done> {
    for (std::size_t i = 0; i < levels.size(); ++i) {
      if (budget.spent() == Limit::cancelled) return stopped();
      if (const Result<Done> saved = save_one(levels[i], folder / names[i], catalog); !saved) return saved.error();
      budget.set_done(i + 1);
    }
    if (options.atlas) {
      if (const Result<Done> saved = save_atlas(*options.atlas, levels, folder / kAtlasFolder, catalog); !saved)
        return saved.error();
    }
    return write_file(folder / kPackIndexName, index_text(levels, names, options.atlas.has_value()));
  };
  return replace_files(options.destination, names, earlier_files(options.destination), fill);
}

}  // namespace

Result<std::vector<ExportOutcome>> export_levels(std::vector<Level> levels, const ExportOptions& options,
                                                 const SolveOptions& limits, Progress* progress,
                                                 const Catalog& catalog) {
  if (levels.empty()) return Error{options.destination, "", "there is no level to export"};
  if (!options.is_pack && levels.size() > 1)
    return Error{options.destination, "", fmt::format("{} levels need a folder", levels.size())};
  if (!options.is_pack && options.atlas) return Error{options.destination, "", "an atlas needs a folder"};
  const std::vector<std::string> names = pack_files(levels, options);
  // A pack can take long to prove, so its folder is looked at beforehand as well.
  if (const auto error = options.is_pack ? check_folder(names, options) : std::nullopt) return *error;

  std::vector<ExportOutcome> outcomes = prove(levels, options, limits, progress, catalog);
  const Budget budget(limits, progress);
  if (budget.spent() == Limit::cancelled) return stopped();
  if (std::ranges::any_of(outcomes, &ExportOutcome::is_refused)) return outcomes;

  if (const auto error = options.is_pack ? check_folder(names, options) : check_file(options, catalog)) return *error;
  const Result<Done> saved = options.is_pack ? save_pack(levels, names, options, budget, catalog)
                                             : save_alone(levels.front(), options.destination, catalog);
  if (!saved) return saved.error();
  for (std::size_t i = 0; i < outcomes.size(); ++i)
    outcomes[i].file = options.is_pack ? (fs::path(options.destination) / names[i]).string() : options.destination;
  return outcomes;
}

}  // namespace gridwright
