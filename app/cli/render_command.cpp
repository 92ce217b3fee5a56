#include <fmt/core.h>

#include <filesystem>

#include "app/cli/inputs.hpp"
#include "app/common/data_folder.hpp"
#include "engine/base/json.hpp"
#include "engine/base/text.hpp"
#include "engine/formats/files.hpp"
#include "engine/render/raster.hpp"
#include "engine/rules/turn.hpp"

namespace gridwright::cli {
namespace {

namespace fs = std::filesystem;

constexpr int kUsualCellPixels = 64;
constexpr int kUsualLongestSide = 4096;

struct Arguments : LevelArguments {
  std::string output;
  std::string actions;
  std::string textures = kDefaultTextureMap;
  std::optional<std::int64_t> cell_pixels;
};

Result<Done> render_to(const State& state, const std::string& path, const Arguments& arguments, Painter& painter) {
  const int longest = std::max(state.world().size().width, state.world().size().height);
  const auto cell_pixels =
      static_cast<int>(arguments.cell_pixels.value_or(std::min(kUsualCellPixels, kUsualLongestSide / longest)));
  if (cell_pixels * longest > kLargestImageSide) {
    return Error{path, "",
                 fmt::format("the picture would be over {} pixels a side; lower --cell-size", kLargestImageSide)};
  }
  return save_png(render_state(state, painter, cell_pixels), path);
}

void render(const Arguments& arguments, Console& console) {
  const auto actions = actions_of(arguments.actions, console);
  if (!actions) return;
  Result<TextureMap> map = load_texture_map(texture_map_path(arguments.textures));
  if (!map) return console.fail(map.error());
  Painter painter(*std::move(map));
  const std::vector<Input> inputs = arguments.load(console);

  const std::string extension = lower_case(fs::path(arguments.output).extension().string());
  std::error_code error;
  const bool to_folder = extension.empty() || fs::is_directory(arguments.output, error);
  if (!to_folder && extension != ".png")
    return console.fail({arguments.output, "", "give a .png file, or a folder ending in /"});
  if (!to_folder && inputs.size() > 1) {
    return console.fail(
        {arguments.output, "", fmt::format("{} levels need a folder; --levels can pick one", inputs.size())});
  }
  for (std::size_t i = 0; i < inputs.size(); ++i) {
    std::optional<State> state = start_of(inputs[i], console);
    if (!state) continue;
    for (const Action action : *actions) step(*state, action);
    std::string path = arguments.output;
    if (to_folder) {
      if (const Result<Done> made = make_folder(path); !made) return console.fail(made.error());
      path = fs::path(path) / (numbered_stem(i, inputs.size(), inputs[i].name()) + ".png");
    }
    if (const Result<Done> saved = render_to(*state, path, arguments, painter); !saved)
      return console.fail(saved.error());
    console.print(arguments.json ? to_json(Value::object({{"name", inputs[i].name()}, {"file", path}}))
                                 : "wrote " + printable(path));
  }
  for (const Error& missing : painter.sprites().errors()) console.warn(missing);
}

}  // namespace

Command render_command() {
  const auto arguments = std::make_shared<Arguments>();
  return {"render", "Draw a level as a PNG",
          arguments->options({
              {"-o,--output", &arguments->output, "A .png file, or a folder for many levels", true},
              {"--actions", &arguments->actions, "Actions to play first"},
              {"--textures", &arguments->textures, "workshop, paper, or the path of a texture map"},
              {"--cell-size", &arguments->cell_pixels, "Pixels a cell (default: 64, less for large levels)", false, 1,
               1024},
          }),
          [arguments](Console& console) { render(*arguments, console); }};
}

}  // namespace gridwright::cli
