#include <fmt/core.h>

#include <algorithm>
#include <unordered_map>

#include "engine/base/text.hpp"
#include "engine/interchange/puzzlescript/game_head.hpp"
#include "engine/interchange/puzzlescript/game_projects.hpp"
#include "engine/interchange/puzzlescript/game_writer.hpp"
#include "engine/level/resolver.hpp"

namespace gridwright::puzzlescript {
namespace {

/// With the game's names, and without ids and the ground.
Level as_map(const Level& level, const Renaming& renaming) {
  Level map;
  map.message = level.message;
  map.board = Board(level.size());
  std::unordered_map<const void*, Stack> stacks;
  level.board.each_stack([&](Cell cell, const Stack& stack) {
    const auto [known, is_new] = stacks.try_emplace(stack.identity());
    if (is_new) {
      std::vector<EntitySpec> specs;
      for (const EntitySpec& spec : stack) {
        if (renaming.contains(spec.prefab)) specs.push_back(EntitySpec::of(renaming.at(spec.prefab)));
      }
      known->second = Stack(std::move(specs));
    }
    map.board.set(cell, known->second);
  });
  for (const LegendEntry& entry : level.legend) {
    LegendEntry& wish = map.legend.emplace_back(LegendEntry{entry.character, {}});
    for (const std::string& prefab : entry.prefabs) {
      if (renaming.contains(prefab)) wish.prefabs.push_back(renaming.at(prefab));
    }
  }
  return map;
}

/// One such as "Level 3" says no more than its place does.
bool has_telling_name(const Level& level, const std::string& title) {
  const std::string stem(trim(level.name.substr(0, level.name.find_last_not_of("0123456789") + 1)));
  return !stem.empty() && stem != title && lower_case(stem) != "level";
}

void note_losses(std::span<const SourceLevel> levels, const PlainGame& game, std::vector<std::string>& notes) {
  std::vector<std::string> lost;
  const auto note = [&](const char* what, const auto& has) {
    if (std::ranges::any_of(levels, has, &SourceLevel::level)) lost.emplace_back(what);
  };
  note("decoration", [](const Level& level) { return !level.decoration.empty(); });
  note("stars and stored solutions", [](const Level& level) { return level.stars || level.solution || level.minimum; });
  note("single levels' own art", [&](const Level& level) { return level.art != levels.front().level.art; });
  if (std::ranges::any_of(game.program->rules, &language::Rule::must_use)) lost.emplace_back("must_use");
  if (!lost.empty()) notes.push_back("left out: " + join(lost, "; "));
}

}  // namespace

Result<WrittenGame> write_game(std::span<const SourceLevel> levels, Painter& painter, const Catalog& catalog) {
  const Result<PlainGame> plain = plain_game(levels, catalog);
  if (!plain) return plain.error();
  const Level& model = plain->model->level;
  const Project* project = model.membership ? model.membership->project.get() : nullptr;
  const KeptText kept = project != nullptr ? KeptText::of(*project) : KeptText{};
  const std::string title = project != nullptr ? project->name : (levels.size() == 1 ? model.name : "");
  GameHead head{model.rules};
  if (plain->program->script.game == nullptr) {
    head = head_of(*plain, levels, title, kept, painter, catalog);
  } else {
    for (const Prefab& prefab : model.prefabs) head.renaming[prefab.name] = prefab.name;
  }
  const auto not_written = [&](const Error& error) {
    return plain->located(
        {"", "", "as PuzzleScript, it could not be read: " + Error{"", error.place, error.message}.text()});
  };

  Result<Project> written = project_of(head.lines, catalog);
  if (!written) return not_written(written.error());
  Game blank{join(head.lines, "\n") + "\n======\n\n", std::make_shared<const Project>(*std::move(written)), {}, {}, {}};
  for (const std::string& message : kept.closing_messages) blank.bytes += fmt::format("message {}\n", message);
  const Resolver resolver(joined({}, blank.project, ""), catalog);
  if (const std::optional<int> line = first_difference(*plain->program, *resolver.program(head.lines), head.renaming))
    return plain->on_line(*line, "PuzzleScript would not play this the same");

  std::vector<EditedMap> maps;
  for (const SourceLevel& source : levels) {
    const Level& level = source.level;
    maps.push_back({as_map(level, head.renaming), std::nullopt, has_telling_name(level, title) ? level.name : ""});
  }
  Result<std::string> text = rewrite_game(blank, head.lines, maps, catalog);
  if (!text) return not_written(text.error());
  note_losses(levels, *plain, head.notes);
  return WrittenGame{*std::move(text), std::move(head.notes)};
}

}  // namespace gridwright::puzzlescript
