#include "engine/publish/game_details.hpp"

#include "engine/formats/project_json.hpp"
#include "engine/interchange/puzzlescript/game.hpp"
#include "engine/interchange/puzzlescript/kept_text.hpp"
#include "engine/level/own_rules.hpp"
#include "engine/play/prelude.hpp"

namespace gridwright {
namespace {

GameDetails details_from(std::string author, std::vector<std::string> ending, const std::string& again_interval) {
  std::erase(ending, "");
  GameDetails details{std::move(author), std::move(ending)};
  if (!again_interval.empty()) details.again_interval = again_seconds(again_interval);
  return details;
}

}  // namespace

GameDetails GameDetails::of_game(const puzzlescript::Game& game, const Level& level, const Catalog& catalog) {
  const auto program = program_of(level, Resolver(level, catalog));
  const auto setting = [&](const std::string& name) { return program ? prelude_setting(*program, name) : ""; };
  return details_from(setting("author"), puzzlescript::closing_messages(game), setting("again_interval"));
}

std::optional<GameDetails> GameDetails::of_project(const Project& project) {
  if (project.unread.find(kPuzzleScriptKey) == nullptr) return std::nullopt;
  const auto kept = puzzlescript::KeptText::of(project);
  return details_from(kept.setting("author"), kept.closing_messages, kept.setting("again_interval"));
}

std::optional<GameDetails> GameDetails::of_index(const Value& index) {
  GameDetails details{index["author"].text()};
  for (const Value& message : index["ending"].items()) details.ending.push_back(message.text());
  if (index["again_interval"].is_number()) details.again_interval = index["again_interval"].number();
  return details == GameDetails{} ? std::nullopt : std::optional(details);
}

void GameDetails::store_in(Value& index) const {
  const auto store = [&](std::string_view key, bool is_used, Value value) {
    if (is_used) {
      index.set(key, std::move(value));
    } else {
      index.erase(key);
    }
  };
  store("author", !author.empty(), author);
  store("ending", !ending.empty(), Value::list(Value::List(ending.begin(), ending.end())));
  store("again_interval", again_interval.has_value(), again_interval.value_or(0));
}

}  // namespace gridwright
