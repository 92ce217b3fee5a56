#include "app/cli/new_levels.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "engine/base/text.hpp"
#include "engine/generate/generator.hpp"
#include "engine/interchange/numbered_levels.hpp"
#include "engine/interchange/puzzlescript/game_writer.hpp"
#include "engine/platform/filesystem.hpp"

namespace gridwright::cli {

Result<std::vector<Cell>> parse_area(const std::string& text, Size size) {
  std::vector<Cell> cells;
  if (text.empty()) return cells;
  const std::vector<std::string_view> parts = split(text, ',');
  const Result<CountRange> xs = parse_count_range(parts.front());
  const Result<CountRange> ys = parse_count_range(parts.back());
  if (parts.size() != 2 || !xs || !ys)
    return Error{"--area", "", fmt::format("\"{}\" is not columns and rows from 0, such as 2..6,1..4", text)};
  for (int y = ys->low; y <= std::min(ys->high, size.height - 1); ++y) {
    for (int x = xs->low; x <= std::min(xs->high, size.width - 1); ++x) cells.push_back({x, y});
  }
  if (cells.empty())
    return Error{"--area", "", fmt::format("{} is off the {}x{} board", text, size.width, size.height)};
  return cells;
}

bool is_game_output(const Input& source, const std::string& output) {
  std::error_code error;
  return !source.level.rules.empty() && lower_case(fs::path(output).extension().string()) == ".txt" &&
         !fs::is_directory(output, error);
}

Result<Done> check_new_levels(const Input& source, const std::string& output, const OverwriteGuard& guard) {
  if (!is_game_output(source, output)) return Done{};
  if (!source.game) return Error{output, "", "only a PuzzleScript file's maps can be saved as one: give a folder"};
  // What is there may turn out to be the very same file, but an input never is.
  const Result<Done> allowed = guard.check({{output, OutputKind::editable}});
  return allowed || forcible_refusal(allowed.error()) ? Done{} : allowed;
}

Result<std::vector<std::string>> save_new_levels(const Input& source, const std::vector<Level>& levels,
                                                 const std::vector<std::string>& comments, const std::string& output,
                                                 const OverwriteGuard& guard, const Catalog& catalog) {
  if (levels.empty() || !is_game_output(source, output)) return save_numbered(levels, output, catalog, guard);
  std::vector<puzzlescript::EditedMap> maps;
  for (const Level& level : levels) {
    maps.push_back({level, std::nullopt, comments.at(maps.size())});
    maps.back().level.message.clear();
  }
  const Result<puzzlescript::Game> game = puzzlescript::read_game(source.game->bytes, catalog);
  Result<std::string> bytes =
      game ? puzzlescript::rewrite_game(*game, source.level.rules, maps, catalog) : game.error();
  if (!bytes) return bytes.error().in_file(output);
  if (const Result<Done> written = guard.write({{output, OutputKind::editable, *std::move(bytes)}}); !written)
    return written.error();
  return std::vector(levels.size(), output);
}

}  // namespace gridwright::cli
