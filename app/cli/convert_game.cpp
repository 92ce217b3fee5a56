#include "app/cli/convert_game.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "app/cli/level_art.hpp"
#include "app/cli/outputs.hpp"
#include "app/cli/problems.hpp"
#include "engine/base/json.hpp"
#include "engine/base/text.hpp"
#include "engine/interchange/puzzlescript/game_projects.hpp"
#include "engine/interchange/puzzlescript/game_writer.hpp"
#include "engine/interchange/puzzlescript/kept_text.hpp"
#include "engine/platform/files.hpp"
#include "engine/platform/filesystem.hpp"

namespace gridwright::cli {
namespace {

Result<puzzlescript::WrittenGame> game_text_of(const std::vector<Input>& inputs, const std::string& textures,
                                               OverwriteGuard& guard, Console& console) {
  const auto game = game_of(inputs, console.catalog());
  if (!game) return game.error();
  if (*game) return puzzlescript::WrittenGame{(*game)->bytes};
  Result<LevelArt> art = LevelArt::open(textures, console);
  if (!art) return art.error();
  const Result<std::shared_ptr<Painter>> painter = art->painter_for(inputs.front().level, guard, inputs.front().file);
  if (!painter) return painter.error();
  std::vector<SourceLevel> levels;
  levels.reserve(inputs.size());
  for (const Input& input : inputs) levels.push_back({input.level, input.locate({}).file});
  Result<puzzlescript::WrittenGame> written = puzzlescript::write_game(levels, **painter, console.catalog());
  if (!written) return written.error().in_file(shown_path(written.error().file));
  art->warn_of_missing(**painter, inputs.front().file);
  return written;
}

}  // namespace

bool names_a_folder(const std::string& output) {
  std::error_code error;
  return !fs::path(output).has_extension() || fs::is_directory(output, error);
}

Result<std::optional<puzzlescript::Game>> game_of(const std::vector<Input>& inputs, const Catalog& catalog) {
  using Found = std::optional<puzzlescript::Game>;
  const auto is_from_first = [&](const Input& input) { return input.game && input.file == inputs.front().file; };
  if (inputs.empty() || !std::ranges::all_of(inputs, is_from_first)) return Found();
  const std::string& file = inputs.front().file;
  const Result<std::string> bytes = read_file(file);
  if (!bytes) return bytes.error();
  Result<puzzlescript::Game> game = puzzlescript::read_game(*bytes, catalog);
  if (!game) return game.error().in_file(file);
  std::vector<puzzlescript::EditedMap> maps;
  maps.reserve(inputs.size());
  for (const Input& input : inputs) maps.push_back({input.level, std::max<std::size_t>(input.number, 1) - 1});
  const Result<std::string> part = puzzlescript::rewrite_game(*game, game->project->definitions.rules, maps, catalog);
  if (!part) return part.error().in_file(file);
  if (*part != game->bytes) game = puzzlescript::read_game(*part, catalog);
  if (!game) return game.error().in_file(file);
  return Found(*std::move(game));
}

std::vector<std::string> lost_with_game(const Input& input) {
  constexpr const char* kClosing = "the game's closing messages";
  std::vector<std::string> lost;
  // A game's title and sounds are among the lines that its levels carry.
  if (input.game && input.game->entries.back().message) lost.emplace_back(kClosing);
  if (!input.level.membership) return lost;
  const puzzlescript::KeptText kept = puzzlescript::KeptText::of(*input.level.membership->project);
  if (!kept.prelude.empty() || !kept.sounds.empty() || !kept.closing_messages.empty())
    lost.emplace_back(kept.prelude.empty() ? "the game's title" : "the game's title and the rest of its prelude");
  if (!kept.sounds.empty()) lost.emplace_back("the game's sounds");
  if (!kept.closing_messages.empty()) lost.emplace_back(kClosing);
  return lost;
}

void convert_to_game(const LevelArguments& arguments, const std::vector<Input>& inputs, const std::string& output,
                     const std::string& textures, bool force, Console& console) {
  if (inputs.empty()) return;
  const Input& first = inputs.front();
  const bool to_folder = names_a_folder(output);
  const std::string name =
      first.level.membership ? first.level.membership->project->name : fs::path(first.file).stem().string();
  const std::string path = to_folder ? (fs::path(output) / (safe_file_stem(name) + ".txt")).string() : output;
  OverwriteGuard guard = guard_for(arguments, inputs, force);
  Result<puzzlescript::WrittenGame> game = game_text_of(inputs, textures, guard, console);
  if (!game) return console.fail(game.error());
  if (console.must_stop()) return;
  const Result<Done> written =
      guard.write({{path, OutputKind::editable, std::move(game->text)}}, to_folder ? output : "");
  if (!written) return console.fail(written.error());
  for (const std::string& note : game->notes) console.warn({path, "", note});
  if (!arguments.json)
    return console.print(printable(fmt::format("wrote {} to {}", counted(std::ssize(inputs), "level"), path)));
  for (const Input& input : inputs) {
    Value line = Value::object({{"name", input.name()}, {"file", path}});
    if (&input == &first && !game->notes.empty())
      line.set("notes", Value::list({game->notes.begin(), game->notes.end()}));
    console.print(to_json(line));
  }
}

}  // namespace gridwright::cli
