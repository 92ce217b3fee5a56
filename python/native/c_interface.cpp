// What python/gridwright/_native.py calls. The two change together, with kInterfaceVersion; nothing else may use it.

#include <fmt/core.h>

#include <filesystem>
#include <memory>
#include <stdexcept>

#include "engine/base/json.hpp"
#include "engine/base/text.hpp"
#include "engine/formats/level_json.hpp"
#include "engine/formats/solution_json.hpp"
#include "engine/interchange/level_files.hpp"
#include "engine/interchange/project_files.hpp"
#include "engine/level/from_state.hpp"
#include "engine/level/project.hpp"
#include "engine/pictures/layered_art.hpp"
#include "engine/pictures/raster.hpp"
#include "engine/play/agent_game.hpp"
#include "python/native/grid_planes.hpp"

namespace gridwright {
namespace {

constexpr int kInterfaceVersion = 5;

/// How the episode stands. Python owns it.
struct Report {
  double reward;
  std::int64_t score;
  std::int32_t status;
  std::int32_t stars;  ///< 0 for none.
  std::int32_t actions_used;
  std::int32_t rejected;
};

/// What was opened. The sessions of one file's levels share it, so that changing level reads nothing.
struct Source {
  std::string path;  ///< Empty for a level that was given as JSON.
  LevelFile file;
  std::vector<std::string> listed{};  ///< In its place, a project's files, each of which is read when it is asked for.
};

struct Session {
  std::shared_ptr<const Source> source;
  Level level;
  AgentGame game;
  GridPlanes planes;
  Report* report;
  std::optional<Painter> painter{};
  Headings headings{};

  void publish(bool rejected) {
    const AgentGame::AgentView& turn = game.turn();
    planes.update(game.play().state);
    *report = {
        rejected ? 0 : turn.reward,  turn.view.score,          static_cast<std::int32_t>(game.play().state.status()),
        turn.info.stars.value_or(0), game.play().actions_used, rejected ? 1 : 0};
  }
};

/// The latest error or answer in words, which lasts until this thread's next.
thread_local std::string latest_text;

template <class T>
T or_throw(Result<T> result) {
  if (!result) throw std::runtime_error(result.error().text());
  return *std::move(result);
}

/// Whether it succeeded. No exception may reach Python.
template <class Work>
bool guarded(Work work) noexcept {
  try {
    work();
    return true;
  } catch (const std::exception& error) {
    latest_text = error.what();
    return false;
  }
}

std::shared_ptr<const Source> read_source(const char* path, const char* json) {
  if (path != nullptr && is_project(path))
    return std::make_shared<const Source>(Source{path, {}, or_throw(list_pack(project_folder(path)))});
  return std::make_shared<const Source>(path != nullptr
                                            ? Source{path, or_throw(load_levels(path, {}, standard_catalog()))}
                                            : Source{"", {{or_throw(parse_level(json))}}});
}

std::unique_ptr<Session> open_session(std::shared_ptr<const Source> source, std::int64_t number, const char* channels,
                                      Report* report) {
  const std::vector<Level>& levels = source->file.levels;
  const auto count = std::max(std::ssize(levels), std::ssize(source->listed));
  if (number < 1 || number > count) {
    const std::string cause = fmt::format("there is no level {}: it has {}", number, counted(count, "level"));
    throw std::runtime_error(Error{source->path, "", cause}.text());
  }
  const auto index = static_cast<std::size_t>(number - 1);
  const std::string& path = levels.empty() ? source->listed[index] : source->path;
  Level level = levels.empty() ? or_throw(load_level(path)) : levels[index];
  // Python sets the limit, since it counts rejected actions too.
  Result<AgentGame> game =
      AgentGame::of(level, level.seed, std::numeric_limits<std::int64_t>::max(), standard_catalog());
  if (!game) {
    const auto [file, problem] = place_problem(level, {Severity::error, game.error().place, game.error().message});
    throw std::runtime_error(Error{file.empty() ? path : file, problem.path, problem.message}.text());
  }
  const Value listed = or_throw(parse_json(channels));
  std::vector<std::string> names;
  for (const Value& name : listed.items()) names.push_back(name.text());
  GridPlanes planes = or_throw(GridPlanes::of(game->play().state, Resolver(level, standard_catalog()), names));
  auto session = std::make_unique<Session>(
      Session{std::move(source), std::move(level), *std::move(game), std::move(planes), report});
  session->publish(false);
  return session;
}

/// Either map may be null, but not both.
TextureMap art_for(const Level& level, const char* chosen, const char* usual) {
  const std::string bundled = usual != nullptr ? std::filesystem::path(usual).parent_path().string() : "";
  const TextureMap map = or_throw(load_texture_map(chosen != nullptr ? chosen : usual));
  if (chosen == nullptr) return or_throw(layered_art(level, map, bundled));
  return own_art_over(level, bundled.empty() ? map : or_throw(over_its_base(map, bundled)));
}

void draw(Session& session, const char* textures, const char* usual_textures, int cell_pixels, std::uint8_t* rgb) {
  if (!session.painter) session.painter.emplace(art_for(session.level, textures, usual_textures));
  const StateView view{session.level.decoration, session.headings, /*has_margins=*/false};
  for (const Rgba pixel : render_state(session.game.play().state, *session.painter, cell_pixels, view).pixels) {
    for (const int part : {pixel.red, pixel.green, pixel.blue})
      *rgb++ = static_cast<std::uint8_t>(part * pixel.alpha / 255);
  }
}

}  // namespace

#pragma GCC visibility push(default)
extern "C" {

int gridwright_interface_version() { return kInterfaceVersion; }

const char* gridwright_text() { return latest_text.c_str(); }

/// Opens the level `number` of the file `path` or, if that is null, the level in `json`. Null if that fails.
void* gridwright_open(const char* path, std::int64_t number, const char* json, const char* channels, void* report) {
  Session* session = nullptr;
  guarded([&] {
    session = open_session(read_source(path, json), number, channels, static_cast<Report*>(report)).release();
  });
  return session;
}

/// Opens the level `number` of what the session `sibling` was opened from. Null if that fails.
void* gridwright_open_sibling(void* sibling, std::int64_t number, const char* channels, void* report) {
  Session* session = nullptr;
  guarded([&] {
    session =
        open_session(static_cast<Session*>(sibling)->source, number, channels, static_cast<Report*>(report)).release();
  });
  return session;
}

void gridwright_close(void* session) { delete static_cast<Session*>(session); }

const std::uint8_t* gridwright_grid(void* session) { return static_cast<Session*>(session)->planes.bytes(); }

bool gridwright_reset(void* handle, std::uint32_t seed) {
  auto& session = *static_cast<Session*>(handle);
  return guarded([&] {
    session.game.reset(seed);
    session.headings = {};
    session.publish(false);
  });
}

bool gridwright_step(void* handle, int action) {
  auto& session = *static_cast<Session*>(handle);
  return guarded([&] {
    const std::span<const Action> offered = session.game.offered();
    if (action < 0 || action >= std::ssize(offered)) throw std::out_of_range("the level has no such action");
    const bool turns_sprites = session.painter && session.painter->needs_headings();
    const std::optional<State> before = turns_sprites ? std::optional(session.game.play().state) : std::nullopt;
    session.publish(!session.game.step(offered[static_cast<std::size_t>(action)]));
    if (before) session.headings.follow(*before, session.game.play().state);
  });
}

/// `useful` has a byte for each action on offer, which is set to 1 or 0.
bool gridwright_mask(void* handle, std::int8_t* useful) {
  const AgentGame& game = static_cast<Session*>(handle)->game;
  return guarded([&] {
    const ActionMasks masks = game.masks();
    for (const Action action : game.offered()) *useful++ = masks.useful[static_cast<std::size_t>(action)] ? 1 : 0;
  });
}

/// `rgb` has room for three bytes a pixel.
bool gridwright_draw(void* session, const char* textures, const char* usual_textures, int cell_pixels,
                     std::uint8_t* rgb) {
  return guarded([&] { draw(*static_cast<Session*>(session), textures, usual_textures, cell_pixels, rgb); });
}

// These three leave JSON for gridwright_text.

bool gridwright_describe(void* handle) {
  const auto& session = *static_cast<Session*>(handle);
  return guarded([&] {
    Value::List warnings;
    for (const std::string& warning : import_warnings(session.source->file.report))
      warnings.emplace_back(Error{session.source->path, "", warning}.text());
    const Level& level = session.level;
    const ActionTable& table = session.game.actions();
    const std::vector<std::string> channels = rule_channels(session.game.play().state, standard_catalog());
    latest_text = to_json(Value::object({{"width", level.size().width},
                                         {"height", level.size().height},
                                         {"seed", level.seed},
                                         {"actions", actions_value(session.game.offered(), table)},
                                         {"rule_channels", Value::list(Value::List(channels.begin(), channels.end()))},
                                         {"warnings", Value::list(std::move(warnings))}}));
  });
}

bool gridwright_state(void* handle) {
  const auto& session = *static_cast<Session*>(handle);
  return guarded([&] { latest_text = write_level(standalone(from_state(session.game.play().state, session.level))); });
}

bool gridwright_transcript(void* handle) {
  const auto& session = *static_cast<Session*>(handle);
  return guarded([&] { latest_text = to_json(transcript_to_value(session.game.transcript())); });
}

}  // extern "C"
#pragma GCC visibility pop

}  // namespace gridwright
