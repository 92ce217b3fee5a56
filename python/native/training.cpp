// What the Gymnasium environment needs beyond gridwright.h, whose conventions these functions follow. They change
// together with python/gridwright/_session.py, and with kTrainingVersion; nothing else may use them.

#include <fmt/core.h>

#include <filesystem>
#include <memory>
#include <stdexcept>

#include "engine/base/json.hpp"
#include "engine/base/text.hpp"
#include "engine/c/gridwright.h"
#include "engine/c/handles.hpp"
#include "engine/formats/level_json.hpp"
#include "engine/interchange/level_files.hpp"
#include "engine/interchange/project_files.hpp"
#include "engine/level/project.hpp"
#include "engine/mechanisms/scoring.hpp"
#include "engine/pictures/layered_art.hpp"
#include "engine/pictures/raster.hpp"
#include "engine/play/agent_game.hpp"
#include "python/native/grid_planes.hpp"

namespace gridwright {
namespace {

constexpr std::int32_t kTrainingVersion = 1;

/// How the episode stands. Unlike GridwrightView, it has the whole score, and costs nothing for the screen.
struct Report {
  double reward;
  std::int64_t score;
  std::int32_t status;
  std::int32_t stars;  ///< 0 for none.
  std::int32_t actions_used;
  std::int32_t rejected;
};

/// What was opened. The trainings of one file's levels share it, so that changing level reads nothing.
struct Source {
  std::string path;  ///< Empty for a level that was given as JSON.
  LevelFile file;
  std::vector<std::string> listed{};  ///< In its place, a project's files, each of which is read when it is asked for.
};

/// One level, which is all of the game `handle`, and its latest episode.
struct Training {
  std::shared_ptr<const Source> source;
  std::shared_ptr<c::OpenGame> game;
  CachedStartReducer starts;
  GridPlanes planes;
  std::vector<std::string> rule_channels;
  Report* report;  ///< Python owns it.
  std::int32_t handle = 0;
  std::int32_t play = 0;
  std::optional<Painter> painter{};
  c::PlayTrail trail{};

  const Level& level() const { return game->level(0); }
};

template <class T>
T or_throw(Result<T> result) {
  if (!result) throw std::runtime_error(result.error().text());
  return *std::move(result);
}

std::shared_ptr<const Source> read_source(const char* path, const char* json) {
  if (path != nullptr && is_project(path))
    return std::make_shared<const Source>(Source{path, {}, or_throw(list_pack(project_folder(path)))});
  return std::make_shared<const Source>(path != nullptr
                                            ? Source{path, or_throw(load_levels(path, {}, standard_catalog()))}
                                            : Source{"", {{or_throw(parse_level(json))}}});
}

std::unique_ptr<Training> open_training(std::shared_ptr<const Source> source, std::int64_t number, const char* channels,
                                        Report* report) {
  const std::vector<Level>& levels = source->file.levels;
  const auto count = std::max(std::ssize(levels), std::ssize(source->listed));
  if (number < 1 || number > count) {
    const std::string cause = fmt::format("there is no level {}: it has {}", number, counted(count, "level"));
    throw std::runtime_error(Error{source->path, "", cause}.text());
  }
  const auto index = static_cast<std::size_t>(number - 1);
  const std::string& path = levels.empty() ? source->listed[index] : source->path;
  const Level level = levels.empty() ? or_throw(load_level(path)) : levels[index];
  const Result<Play> start = Reducer::init(level, level.seed);
  if (!start) {
    const auto [file, problem] = place_problem(level, {Severity::error, start.error().place, start.error().message});
    throw std::runtime_error(Error{file.empty() ? path : file, problem.path, problem.message}.text());
  }
  const Value listed = or_throw(parse_json(channels));
  std::vector<std::string> names;
  for (const Value& name : listed.items()) names.push_back(name.text());
  GridPlanes planes = or_throw(GridPlanes::of(start->state, Resolver(level, standard_catalog()), names));
  auto training = std::make_unique<Training>(Training{std::move(source),
                                                      std::make_shared<c::OpenGame>(c::Export{.levels = {level}}),
                                                      CachedStartReducer(*start, standard_catalog()), std::move(planes),
                                                      rule_channels(start->state, standard_catalog()), report});
  training->handle = c::add_game({.game = training->game});
  return training;
}

void observe(Training& training, const Playthrough& play, bool is_rejected) {
  const Game game = play.state().game();
  const bool is_won = game.status == GameStatus::won;
  // An agent waits where a player lets the clock run, so its wins all earn stars.
  const std::optional<StarThresholds>& thresholds = training.level().stars;
  const int stars = is_won && thresholds ? stars_for(play.actions_used(), *thresholds) : 0;
  const double reward = is_won && !is_rejected ? std::max(stars, 1) : 0;
  training.planes.update(play.state());
  *training.report = {reward, game.score,          static_cast<std::int32_t>(game.status),
                      stars,  play.actions_used(), is_rejected ? 1 : 0};
}

/// Either map may be null, but not both.
TextureMap art_for(const Level& level, const char* chosen, const char* usual) {
  const std::string bundled = usual != nullptr ? std::filesystem::path(usual).parent_path().string() : "";
  const TextureMap map = or_throw(load_texture_map(chosen != nullptr ? chosen : usual));
  if (chosen == nullptr) return or_throw(layered_art(level, map, bundled));
  return own_art_over(level, bundled.empty() ? map : or_throw(over_its_base(map, bundled)));
}

}  // namespace

extern "C" {

GRIDWRIGHT_API std::int32_t gridwright_training_version() { return kTrainingVersion; }

/// Opens the level `number` of what `sibling` was opened from, else of the file `path`, else the level in `json`.
GRIDWRIGHT_API std::int32_t gridwright_training_open(const void* sibling, const char* path, const char* json,
                                                     std::int64_t number, const char* channels, void* report,
                                                     void** out) {
  return c::guarded<std::int32_t>([&] {
    auto source = sibling != nullptr ? static_cast<const Training*>(sibling)->source : read_source(path, json);
    auto training = open_training(std::move(source), number, channels, static_cast<Report*>(report));
    const std::int32_t game = training->handle;
    *out = training.release();
    return game;
  });
}

/// Closes its game too.
GRIDWRIGHT_API void gridwright_training_close(void* opened) {
  const std::unique_ptr<Training> training(static_cast<Training*>(opened));
  gridwright_game_close(training->handle);
}

/// JSON with the level's own `channels`, and the `warnings` of its import.
GRIDWRIGHT_API const char* gridwright_training_describe(const void* opened) {
  const auto& training = *static_cast<const Training*>(opened);
  return c::guarded<const char*>([&] {
    Value::List warnings;
    for (const std::string& warning : import_warnings(training.source->file.report))
      warnings.emplace_back(Error{training.source->path, "", warning}.text());
    Value::List channels(training.rule_channels.begin(), training.rule_channels.end());
    return c::give_text(to_json(Value::object(
        {{"channels", Value::list(std::move(channels))}, {"warnings", Value::list(std::move(warnings))}})));
  });
}

/// They stay where they are.
GRIDWRIGHT_API const std::uint8_t* gridwright_training_planes(const void* opened) {
  return static_cast<const Training*>(opened)->planes.bytes();
}

/// Starts an episode, and gives its play. The last one's is closed, with all that it could undo.
GRIDWRIGHT_API std::int32_t gridwright_training_reset(void* opened, std::uint32_t seed) {
  auto& training = *static_cast<Training*>(opened);
  return c::guarded<std::int32_t>([&] {
    auto play = std::make_unique<c::OpenPlay>(training.game, 0, training.starts.init(training.level(), seed));
    observe(training, play->playthrough(), false);
    c::close_play(training.play);
    training.trail = {};
    return training.play = c::add_play(training.handle, std::move(play));
  });
}

/// Brings the planes and the report up to date after `gridwright_step`, which gave `has_changed`.
GRIDWRIGHT_API std::int32_t gridwright_training_observe(void* opened, std::int32_t has_changed) {
  auto& training = *static_cast<Training*>(opened);
  return c::with_play(training.play, [&](const c::OpenPlay& open) {
    const Playthrough& play = open.playthrough();
    observe(training, play, has_changed == 0 && !play.outcome().is_cancelled);
    return 0;
  });
}

/// `gridwright_action_is_useful` for all of an agent's actions at once, a byte each.
GRIDWRIGHT_API std::int32_t gridwright_training_mask(const void* opened, std::int8_t* useful) {
  return c::with_play(static_cast<const Training*>(opened)->play, [&](c::OpenPlay& open) {
    for (const Action action : actions_on_offer(open.state()))
      *useful++ = open.masks().useful[static_cast<std::size_t>(action)] ? 1 : 0;
    return 0;
  });
}

/// `rgb` has room for three bytes a pixel.
GRIDWRIGHT_API std::int32_t gridwright_training_picture(void* opened, const char* textures, const char* usual_textures,
                                                        std::int32_t cell_pixels, std::uint8_t* rgb) {
  auto& training = *static_cast<Training*>(opened);
  return c::with_play(training.play, [&](const c::OpenPlay& open) {
    if (!training.painter) training.painter.emplace(art_for(training.level(), textures, usual_textures));
    StateView view{.decoration = training.level().decoration, .has_margins = false};
    if (training.painter->needs_headings()) {
      training.trail.follow(open.playthrough());
      view.headings = training.trail.headings();
    }
    for (const Rgba pixel : render_state(open.state(), *training.painter, cell_pixels, view).pixels) {
      for (const int part : {pixel.red, pixel.green, pixel.blue})
        *rgb++ = static_cast<std::uint8_t>(part * pixel.alpha / 255);
    }
    return 0;
  });
}

}  // extern "C"

}  // namespace gridwright
