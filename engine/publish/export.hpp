#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "engine/analysis/progress.hpp"
#include "engine/level/catalog.hpp"
#include "engine/level/project.hpp"
#include "engine/publish/exported_pack.hpp"
#include "engine/publish/game_details.hpp"
#include "engine/publish/web_page.hpp"
#include "engine/render/texture_map.hpp"

namespace gridwright {

/// The `max_work_after_win` of an export that is given no limit: about half a minute's.
inline constexpr std::uint64_t kUsualExportWork = 60'000'000;

struct ExportOptions {
  std::string destination;
  bool is_pack = false;  ///< Then the destination is a folder. Else it is a file, and there is one level.
  /// A level that one of these lets through has no minimum, stars or solution.
  bool allow_invalid = false;
  bool allow_unsolvable = false;
  bool allow_unknown = false;
  std::optional<TextureMap> atlas{};   ///< For a pack.
  bool force = false;                  ///< Replaces files that are not an earlier export's.
  std::vector<std::string> sources{};  ///< The files that the levels came from, which not even `force` replaces.
  std::optional<PackPart> part{};      ///< If the levels are only some of a pack, whose others then stay.
  /// Whether a level's own art, and its project's where there is no `atlas`, is packed into an image beside it.
  bool carries_art = true;
  std::string name{};                   ///< Of the game, for a pack's index.
  std::vector<std::string> chapters{};  ///< One for each level, or none.
  /// A level that is solvable but has no proved minimum then counts as unknown. Else it gets a solution and stars.
  bool requires_minimum = false;
  std::optional<GameDetails> details{};  ///< With nothing, an index keeps those that it has.
  /// Then the destination is one HTML file that holds a whole pack, and `name` is its title. It takes unknown levels
  /// unless minimums are required, and never an invalid one. A level with no minimum gets no stars but its own.
  std::optional<WebPage> page{};
};

/// Sets the name, details and chapters, if the levels are all of one project or of one exported pack. `files` has the
/// path of each.
void describe_game(ExportOptions& options, const std::vector<Level>& levels, const std::vector<std::string>& files);
/// The project that all the levels are in, or null.
const Project* common_project(const std::vector<Level>& levels);

struct ExportOutcome {
  std::string name;
  std::optional<Verdict> verdict{};  ///< Nothing for an invalid level.
  bool is_refused = false;
  /// Why it is not proved, and what was done about stars that were out of order.
  std::string remark{};
  std::optional<int> minimum{};
  std::optional<StarThresholds> stars{};  ///< Nothing if it carries no claim.
  std::vector<Action> best_found{};       ///< A win, if there is one and no minimum.
  std::string file{};                     ///< Empty unless it was written.
  /// In the first outcome only: a line for each level that the export took out of a pack.
  std::vector<std::string> removals{};
  std::vector<Error> missing_images{};  ///< In the first outcome only: those that were packed as placeholders.
  Limit limit = Limit::none;            ///< That ended its search.
};

/// Whether it has a solution and stars but no minimum, which makes it and its pack version 2.
bool ships_without_minimum(const ExportOutcome& outcome);

/// For one that has stars: "minimum 16; three stars up to 22, two up to 30".
std::string claims_text(const ExportOutcome& outcome);

/// Solves each level, starting from its stored solution, and writes them all in the shipping form. If any is refused,
/// or on any error, nothing is written. The limit on time is for each level. That on work does not hold
/// for a level that states a minimum, or if minimums are required. For a page it holds from the start of each search,
/// and levels that state no minimum get only a share of it.
Result<std::vector<ExportOutcome>> export_levels(std::vector<Level> levels, const ExportOptions& options,
                                                 const SolveOptions& limits, Progress* progress,
                                                 const Catalog& catalog);

}  // namespace gridwright
