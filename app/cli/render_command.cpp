#include <fmt/core.h>

#include "app/cli/level_art.hpp"
#include "app/cli/outputs.hpp"
#include "app/cli/plays.hpp"
#include "engine/base/json.hpp"
#include "engine/base/text.hpp"
#include "engine/debug/heading_history.hpp"
#include "engine/debug/play_gif.hpp"
#include "engine/debug/screen_history.hpp"
#include "engine/level/to_state.hpp"
#include "engine/pictures/image_files.hpp"
#include "engine/pictures/raster.hpp"
#include "engine/platform/files.hpp"
#include "engine/platform/filesystem.hpp"
#include "engine/render/pixel_art.hpp"
#include "engine/render/settled.hpp"

namespace gridwright::cli {
namespace {

constexpr int kUsualCellPixels = 64;
constexpr int kUsualLongestSide = 4096;

struct RenderArguments : PlayArguments {
  std::string output;
  std::string textures;
  std::optional<std::int64_t> cell_pixels;
  std::optional<std::int64_t> first_turn;
  std::optional<std::int64_t> last_turn;
  std::optional<double> turns_per_second;
  bool no_animation = false;
  bool whole_board = false;
  bool force = false;
};

Result<std::string> render_png(const Timeline& timeline, bool is_played, const RenderArguments& arguments,
                               Painter& painter) {
  const State& state = timeline.state();
  StateView view{timeline.recording().level().decoration};
  if (is_played && !arguments.whole_board) view.screen = ScreenHistory().at(timeline);
  const Size shown = view.screen ? view.screen->size : state.world().size();
  const int usual = std::min(kUsualCellPixels, kUsualLongestSide / std::max(shown.width, shown.height));
  const auto cell_pixels = static_cast<int>(arguments.cell_pixels.value_or(crisp_cell_pixels(painter.map(), usual)));
  if (painter.needs_headings()) view.headings = HeadingHistory().at(timeline);
  const Size size = rendered_size(state, painter, cell_pixels, view);
  if (std::max(size.width, size.height) > kLargestImageSide) {
    return Error{"", "",
                 fmt::format("the picture would be over {} pixels a side; lower --cell-size", kLargestImageSide)};
  }
  return encode_png(render_state(state, painter, cell_pixels, view));
}

Result<std::string> render_gif(const Timeline& timeline, const RenderArguments& arguments, Painter& painter,
                               Console& console) {
  GifOptions options{
      .branch = timeline.cursor().branch, .animated = !arguments.no_animation, .whole_board = arguments.whole_board};
  options.first_turn = static_cast<int>(arguments.first_turn.value_or(0));
  if (arguments.last_turn) options.last_turn = static_cast<int>(*arguments.last_turn);
  if (arguments.cell_pixels) options.cell_pixels = static_cast<int>(*arguments.cell_pixels);
  options.turns_per_second = arguments.turns_per_second.value_or(options.turns_per_second);
  options.progress = [&](double done) {
    console.show_progress(fmt::format("drawing: {:.0f}%", 100 * done));
    return !console.must_stop();
  };
  return encode_gif(timeline.recording(), painter, options);
}

Result<Done> save_rendered(Result<std::string> bytes, Output output, const std::string& folder,
                           const OverwriteGuard& guard) {
  if (!bytes) return bytes.error().in_file(output.path);
  output.bytes = marked_as(output.kind, *std::move(bytes));
  return guard.write({output}, folder);
}

const Level& drawn_level(const PlayInput& play) {
  return play.saved ? play.saved->recording().level() : play.input.level;
}

/// A picture of a level needs nobody to play it.
void make_drawable(Level& level, const Catalog& catalog) {
  if (level.rules.empty() || !to_state(level, catalog)) level = with_some_agent(std::move(level), catalog);
}

void tell_of_picture(const std::string& name, const std::string& path, bool as_json, Console& console) {
  const Value line = Value::object({{"name", name}, {"file", path}});
  console.print(as_json ? to_json(line) : "wrote " + printable(path));
}

void render(const RenderArguments& arguments, Console& console) {
  Result<LevelArt> art = LevelArt::open(arguments.textures, console);
  if (!art) return console.fail(art.error());
  std::vector<PlayInput> plays = arguments.load_plays(console);

  const std::string extension = lower_case(fs::path(arguments.output).extension().string());
  std::error_code error;
  const bool to_folder = extension.empty() || fs::is_directory(arguments.output, error);
  const bool to_gif = !to_folder && extension == ".gif";
  if (!to_folder && !to_gif && extension != ".png") {
    return console.fail({arguments.output, "", "give a .png or .gif file, or a folder ending in /"});
  }
  if (!to_gif && (arguments.first_turn || arguments.last_turn || arguments.turns_per_second)) {
    return console.fail({arguments.output, "", "--from, --to and --speed are for a .gif file"});
  }
  if (!to_folder && plays.size() > 1) {
    return console.fail(
        {arguments.output, "", fmt::format("{} levels need a folder; --levels can pick one", plays.size())});
  }
  std::vector<Input> inputs;
  for (const PlayInput& play : plays) set_shared_part_aside(inputs.emplace_back(play.input));
  OverwriteGuard guard = guard_for(arguments, inputs, arguments.force);
  std::vector<Output> pictures;
  for (const PlayInput& play : plays) {
    // No picture may replace an image that any of the levels uses.
    if (const auto painter = art->painter_for(drawn_level(play), guard, play.input.file); !painter)
      return console.fail(painter.error());
    const std::string name = numbered_stem(pictures.size(), plays.size(), play.input.name()) + ".png";
    pictures.push_back(
        {to_folder ? (fs::path(arguments.output) / name).string() : arguments.output, OutputKind::picture});
  }
  // A single picture is judged once it is drawn, since it may come out as the one that is there.
  if (const Result<Done> allowed = pictures.size() > 1 ? guard.check(pictures) : Done{}; !allowed)
    return console.fail(allowed.error());
  for (std::size_t i = 0; i < plays.size() && !console.must_stop(); ++i) {
    if (!to_gif && arguments.actions.empty()) make_drawable(plays[i].input.level, console.catalog());
    const bool is_played = plays[i].saved || !arguments.actions.empty();
    const std::optional<Timeline> timeline = arguments.open(plays[i], console);
    if (!timeline) continue;
    const auto found = art->painter_for(timeline->recording().level(), guard, plays[i].input.file);
    if (!found) return console.fail(found.error());
    Painter& painter = **found;
    const Result<Done> saved = save_rendered(to_gif ? render_gif(*timeline, arguments, painter, console)
                                                    : render_png(*timeline, is_played, arguments, painter),
                                             pictures[i], to_folder ? arguments.output : "", guard);
    if (!saved) return console.fail(saved.error());
    art->warn_of_missing(painter, plays[i].input.file);
    tell_of_picture(plays[i].input.name(), pictures[i].path, arguments.json, console);
  }
}

}  // namespace

Command render_command() {
  const auto arguments = std::make_shared<RenderArguments>();
  return {"render", "Draw a level as a PNG, or a play as an animated GIF",
          arguments->options({
              {"-o,--output PATH", &arguments->output, "A .png or .gif file, or a folder for many levels", true},
              textures_option(arguments->textures),
              {"--cell-size PIXELS", &arguments->cell_pixels,
               "Pixels a cell (default: 64, 48 in a GIF, less for large levels)", false, 1, 1024},
              {"--from TURN", &arguments->first_turn, "The turn that a GIF starts at (default: 0)", false, 0, 1e9},
              {"--to TURN", &arguments->last_turn, "The turn that a GIF ends at (default: the last)", false, 0, 1e9},
              {"--speed N", &arguments->turns_per_second, "Turns a second in a GIF (default: 4)", false, 0.1, 50},
              {"--no-animation", &arguments->no_animation, "One frame a turn in a GIF, with no gliding or effects"},
              {"--whole-board", &arguments->whole_board, "Draw all of a play, despite flickscreen or zoomscreen"},
              force_option(arguments->force),
          }),
          [arguments](Console& console) { render(*arguments, console); },
          "render level.json --actions right,down -o play.gif"};
}

}  // namespace gridwright::cli
