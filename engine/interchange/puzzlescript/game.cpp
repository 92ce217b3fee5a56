#include "engine/interchange/puzzlescript/game.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "engine/base/text.hpp"
#include "engine/interchange/puzzlescript/map_reader.hpp"
#include "engine/interchange/puzzlescript/palettes.hpp"
#include "engine/language/game_line.hpp"
#include "engine/level/own_rules.hpp"
#include "engine/render/texture_map.hpp"

namespace gridwright::puzzlescript {
namespace {

constexpr std::size_t kLargestGameFile = std::size_t{20} << 20U;
/// Each level has a copy of the rules and the prefabs.
constexpr std::size_t kMostCopiedBytes = std::size_t{256} << 20U;

Error error_of(const language::Diagnostic& diagnostic) {
  return {"", fmt::format("line {}, column {}", diagnostic.span.line, diagnostic.column), diagnostic.message};
}

std::vector<Prefab> prefabs_of(const language::GameText& text) {
  std::vector<Prefab> prefabs;
  prefabs.reserve(text.objects.size());
  for (const language::GameObject& object : text.objects) {
    Prefab& prefab = prefabs.emplace_back(Prefab{language::folded(object.name.text), {}});
    prefab.spec.set("appearance", "name", prefab.name);
    if (object.layer == 0) prefab.spec.set("appearance", "background", true);
    if (object.layer > 0) prefab.spec.set("appearance", "priority", -object.layer);
  }
  return prefabs;
}

TextureMap sprites_of(const language::GameText& text, std::vector<Error>& warnings) {
  const auto warn = [&](const language::Name& value, std::string_view kind, std::string_view outcome) {
    warnings.push_back({"", fmt::format("line {}, column {}", value.span.line, value.span.begin + 1),
                        fmt::format("unknown {} \"{}\", so {}", kind, value.text, outcome)});
  };
  Palette palette;
  if (const auto chosen = text.prelude.find("color_palette"); chosen != text.prelude.end()) {
    const std::optional<Palette> known = Palette::called(chosen->second.text);
    if (!known) warn(chosen->second, "palette", "the colours are those of arnecolors");
    palette = known.value_or(palette);
  }
  TextureMap art;
  art.background = Rgba{0, 0, 0};
  if (const auto chosen = text.prelude.find("background_color"); chosen != text.prelude.end()) {
    const std::optional<Rgba> known = palette.colour(chosen->second.text);
    if (!known) warn(chosen->second, "colour", "the background is black");
    if (known && known->alpha > 0) art.background = known;
  }
  art.entries.reserve(text.objects.size());
  for (const language::GameObject& object : text.objects) {
    PixelArt pixels{{}, object.sprite};
    if (pixels.rows.empty()) pixels.rows.assign(5, "00000");
    for (const language::Name& colour : object.colours)
      pixels.colours.push_back(palette.colour(colour.text).value_or(Rgba{}));
    art.entries.push_back({.appearance = language::folded(object.name.text), .pixels = std::move(pixels)});
  }
  return art;
}

/// All of a game before its maps.
struct Head {
  std::shared_ptr<const language::Program> program;
  Project project{};
  std::vector<Error> warnings{};
};

/// Lines after the LEVELS heading are left out.
Result<Head> read_head(std::vector<std::string> lines, const Catalog& catalog) {
  Level names;
  Head head{language::compile_game(std::move(lines), [&](const language::GameText& text) {
    names.prefabs = prefabs_of(text);
    return vocabulary_of(Resolver(names, catalog));
  })};
  const std::vector<language::Diagnostic>& diagnostics = head.program->diagnostics;
  if (const auto error = std::ranges::find_if(diagnostics, &language::Diagnostic::is_error); error != diagnostics.end())
    return error_of(*error);
  const language::GameText& text = *head.program->script.game;
  Project& project = head.project;
  if (const auto title = text.prelude.find("title"); title != text.prelude.end()) project.name = title->second.text;
  project.definitions.prefabs = std::move(names.prefabs);
  project.definitions.rules = head.program->lines;
  for (const Prefab& built_in : catalog.prefabs) {
    const std::vector<Prefab>& own = project.definitions.prefabs;
    if (std::ranges::count(own, built_in.name, &Prefab::name) == 0) project.hidden_prefabs.push_back(built_in.name);
  }
  project.art = SharedArt(sprites_of(text, head.warnings));
  return head;
}

std::size_t bytes_in(const Definitions& definitions) {
  std::size_t bytes = definitions.prefabs.size() * 500;
  for (const std::string& line : definitions.rules) bytes += sizeof(std::string) + line.size();
  return bytes;
}

std::vector<Level> levels_of(MapSection& section, const Project& project,
                             const std::function<bool(std::size_t)>& is_wanted) {
  std::vector<Level> levels;
  levels.reserve(section.boards.size());
  std::vector<std::string> messages;
  for (const Entry& entry : section.entries) {
    if (entry.message) {
      messages.push_back(*entry.message);
      continue;
    }
    Level& level = levels.emplace_back();
    level.name = fmt::format("Level {}", levels.size());
    level.message = join(std::exchange(messages, {}), "\n");
    level.board = std::move(section.boards[levels.size() - 1]);
    if (is_wanted && !is_wanted(levels.size() - 1)) continue;
    level.prefabs = project.definitions.prefabs;
    level.rules = project.definitions.rules;
    level.art = project.art;
  }
  return levels;
}

}  // namespace

bool is_game(std::string_view text) {
  // JSON and XML can be large, and are spared the search.
  const std::string_view start = trim(text);
  const bool is_json = start.starts_with('{') && trim(start.substr(1)).starts_with('"');
  return !is_json && !start.starts_with("<?xml") && language::has_game_headings(text);
}

Result<Game> read_game(std::string_view bytes, const Catalog& catalog,
                       const std::function<bool(std::size_t)>& is_wanted) {
  if (bytes.size() > kLargestGameFile)
    return Error{"", "", fmt::format("a PuzzleScript game can have at most {} MB", kLargestGameFile >> 20U)};
  const Result<std::string> text = utf8_text(bytes);
  if (!text) return text.error();
  const std::vector<std::string_view> lines = split(*text, '\n');
  const std::span<const std::string_view> first =
      std::span(lines).first(std::min(lines.size(), language::kMostLines + 1));
  Result<Head> head = read_head({first.begin(), first.end()}, catalog);
  if (!head) return head.error();
  const language::GameText& parsed = *head->program->script.game;
  const int heading = parsed.heading(language::Section::levels);
  if (heading == 0) return Error{"", "", "the game has no levels: its LEVELS heading is missing"};
  Result<MapSection> section = read_maps(lines, parsed);
  if (!section) return section.error();
  const std::string place = fmt::format("line {}", heading);
  if (section->boards.empty()) return Error{"", place, "the game has no levels: no map follows this heading"};
  if (const std::size_t most = kMostCopiedBytes / bytes_in(head->project.definitions); section->boards.size() > most)
    return Error{"", place, fmt::format("a game with so much before its maps can have at most {} of them", most)};

  std::vector<Error> slips;
  for (const language::Diagnostic& diagnostic : head->program->diagnostics) {
    if (diagnostic.is_slip) slips.push_back(error_of(diagnostic));
    if (diagnostic.drops_line) head->warnings.push_back(error_of(diagnostic));
  }
  slips.insert(slips.end(), section->slips.begin(), section->slips.end());
  if (slips.size() > language::kMostSlips)
    return Error{"", slips.front().place, language::too_many_slips(slips.front().message)};

  Game game{
      std::string(bytes), std::make_shared<const Project>(std::move(head->project)), {}, {}, std::move(head->warnings)};
  game.levels = levels_of(*section, *game.project, is_wanted);
  game.entries = std::move(section->entries);
  for (const std::vector<Error>* more : {&slips, &section->warnings})
    game.warnings.insert(game.warnings.end(), more->begin(), more->end());
  return game;
}

Result<Project> project_of(std::vector<std::string> lines, const Catalog& catalog) {
  if (lines.empty()) return Error{"", "", "the game has no objects"};
  const std::vector<std::string> given = lines;
  Result<Head> head = read_head(std::move(lines), catalog);
  if (!head) return head.error();
  head->project.definitions.rules = given;
  return std::move(head->project);
}

}  // namespace gridwright::puzzlescript
