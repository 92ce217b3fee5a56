#include <filesystem>

#include "tests/cli/imported_art_fixture.hpp"

namespace gridwright::testing {
namespace {

/// Draws a level from its tile lists alone, by each tile's `src` and `px`, with none of the importer's code.
class TileListCompositor {
 public:
  TileListCompositor(const Value& project, std::filesystem::path folder)
      : project_(&project), folder_(std::move(folder)) {}

  Image draw(const Value& level) {
    image_ = Image({whole(level["pxWid"]), whole(level["pxHei"])}, parse_colour(level["__bgColor"].text()).value());
    const Value::List& layers = level["layerInstances"].items();
    for (std::size_t i = layers.size(); i-- > 0;) {
      if (layers[i]["visible"] == false || !layers[i]["__tilesetDefUid"].is_number()) continue;
      const Value::List& tilesets = (*project_)["defs"]["tilesets"].items();
      const Value& tileset =
          *std::ranges::find(tilesets, layers[i]["__tilesetDefUid"], [](const Value& each) { return each["uid"]; });
      const Image sheet = must(load_image(folder_ / tileset["relPath"].text()));
      for (const char* list : {"autoLayerTiles", "gridTiles"}) {
        for (const Value& tile : layers[i][list].items())
          draw_tile(tile, layers[i], sheet, whole(tileset["tileGridSize"]));
      }
    }
    return image_;
  }

 private:
  static int whole(const Value& number) { return static_cast<int>(number.number()); }
  static Cell point(const Value& pair) { return {whole(pair.items().at(0)), whole(pair.items().at(1))}; }

  void draw_tile(const Value& tile, const Value& layer, const Image& sheet, int side) {
    const Cell corner = point(tile["px"]) + Offset{whole(layer["__pxTotalOffsetX"]), whole(layer["__pxTotalOffsetY"])};
    const int flips = whole(tile["f"]);
    for (int i = 0; i < side * side; ++i) {
      const Offset at{i % side, i / side};
      if (!image_.size.contains(corner + at)) continue;
      const Rgba top = sheet.at(point(tile["src"]) +
                                Offset{flips % 2 == 1 ? side - 1 - at.x : at.x, flips >= 2 ? side - 1 - at.y : at.y});
      const double share = top.alpha / 255.0 * tile["a"].number() * layer["__opacity"].number();
      const auto mix = [&](int above, int below) {
        return static_cast<std::uint8_t>(std::lround(above * share + below * (1 - share)));
      };
      Rgba& pixel = image_.at(corner + at);
      pixel = {mix(top.red, pixel.red), mix(top.green, pixel.green), mix(top.blue, pixel.blue)};
    }
  }

  const Value* project_;
  std::filesystem::path folder_;
  Image image_;
};

class LdtkPictures : public ImportedArt {
 protected:
  /// Entities are no part of the tile lists, so they are mapped to nothing.
  void expect_as_listed(const std::filesystem::path& path, int cell_pixels, double least) const {
    const Value project = must(read_json_file(path));
    Value pieces = Value::object();
    for (const Value& entity : project["defs"]["entities"].items())
      pieces.set(entity["identifier"].text(), Value::list());
    folder.write("mapping.json",
                 to_json(Value::object({{"format", "gridwright-mapping"}, {"version", 1}, {"pieces", pieces}})));
    int number = 0;
    for (const Value& level : project["levels"].items()) {
      const Image ours = rendered(path, cell_pixels, "--mapping mapping.json --levels " + std::to_string(++number));
      const Image listed = TileListCompositor(project, path.parent_path()).draw(level);
      EXPECT_EQ(ours.size, listed.size);
      expect_alike(path.filename().string() + " " + level["identifier"].text(), percent_equal(ours, listed), least);
    }
  }
};

TEST_F(LdtkPictures, TheSamplesLookAsTheirTileListsSay) {
  const std::string samples = shared_path("samples/ldtk");
  if (samples.empty()) GTEST_SKIP() << "../shared/samples/ldtk is not there";
  expect_as_listed(samples + "/AutoLayers_1_basic.ldtk", 8, 99);
  for (const char* name : {"Entities", "tile-based-game", "Typical_2D_platformer_example", "Typical_TopDown_example"})
    expect_as_listed(samples + "/" + name + ".ldtk", 16, 99);
}

TEST_F(LdtkPictures, StackedShiftedAndFinerTilesKeepTheirOrder) {
  write_pattern("set.png", {22, 22});
  expect_as_listed(folder.write("game.ldtk", R"({"jsonVersion": "1.5.3", "defs": {
    "layers": [{"uid": 1, "intGridValues": [{"value": 1, "identifier": "wall"}, {"value": 2, "identifier": "box"}]}],
    "tilesets": [{"uid": 2, "identifier": "Set", "relPath": "set.png", "tileGridSize": 8, "padding": 2, "spacing": 2, "__cWid": 2},
                 {"uid": 3, "identifier": "Fine", "relPath": "set.png", "tileGridSize": 4, "__cWid": 6}]},
    "levels": [{"identifier": "A", "pxWid": 32, "pxHei": 16, "__bgColor": "#204060", "layerInstances": [
      {"__identifier": "Fine", "__type": "Tiles", "__gridSize": 4, "__tilesetDefUid": 3, "__opacity": 0.5,
       "__pxTotalOffsetX": 1, "__pxTotalOffsetY": -1, "gridTiles": [
         {"t": 7, "src": [4, 4], "px": [12, 8], "f": 2, "a": 1}, {"t": 1, "src": [4, 0], "px": [12, 8], "f": 0, "a": 0.5}]},
      {"__identifier": "Land", "__type": "IntGrid", "__gridSize": 8, "__cWid": 4, "__cHei": 2, "layerDefUid": 1,
       "__tilesetDefUid": 2, "__opacity": 1, "intGridCsv": [1, 1, 0, 0, 1, 0, 0, 2], "autoLayerTiles": [
         {"t": 0, "src": [2, 2], "px": [8, 0], "f": 1, "a": 1}, {"t": 3, "src": [12, 12], "px": [3, 2], "f": 3, "a": 1},
         {"t": 1, "src": [12, 2], "px": [0, 0], "f": 0, "a": 1}, {"t": 2, "src": [2, 12], "px": [0, 8], "f": 0, "a": 0.4},
         {"t": 0, "src": [2, 2], "px": [24, 8], "f": 0, "a": 1}, {"t": 2, "src": [2, 12], "px": [24, 8], "f": 1, "a": 0.7}]}]}]})"),
                   8, 100);
}

TEST_F(LdtkPictures, AnEntityShowsItsTileByItsRenderModeOverTheBackgroundImage) {
  write_pattern("set.png", {16, 16});
  const Image set = image_of("set.png");
  const auto drawn =
      [&](const std::string& mode) {
        return rendered(folder.write("game.ldtk", R"({"jsonVersion": "1.5.3", "defs": {
      "entities": [{"uid": 3, "tileRenderMode": ")" + mode +
                                                      R"("}],
      "tilesets": [{"uid": 2, "identifier": "Set", "relPath": "set.png", "tileGridSize": 8, "__cWid": 2}]},
      "levels": [{"identifier": "A", "pxWid": 24, "pxHei": 24, "__bgColor": "#204060", "bgRelPath": "set.png",
        "__bgPos": {"topLeftPx": [0, 0], "scale": [2, 2], "cropRect": [3, 1, 12, 2]}, "layerInstances": [
        {"__identifier": "E", "__type": "Entities", "__gridSize": 8, "entityInstances": [
          {"__identifier": "Player", "defUid": 3, "px": [12, 24], "__pivot": [0.5, 1], "width": 8, "height": 16,
           "__tile": {"tilesetUid": 2, "x": 0, "y": 8, "w": 16, "h": 8}}]}]}]})"),
                        8);
      };
  const Image whole = drawn("FullSizeUncropped");
  EXPECT_EQ(percent_equal(cropped(set, {0, 8}, {16, 8}), whole, {4, 16}), 100);
  EXPECT_EQ(percent_equal(resized(cropped(set, {3, 1}, {12, 2}), {24, 4}), whole), 100);
  const Rgba background{0x20, 0x40, 0x60};
  const Image cut = drawn("FullSizeCropped");
  EXPECT_EQ(percent_equal(cropped(set, {4, 8}, {8, 8}), cut, {8, 16}), 100);
  EXPECT_EQ(cut.at({7, 20}), background);
  EXPECT_EQ(percent_equal(resized(cropped(set, {6, 8}, {4, 8}), {8, 16}), drawn("Cover"), {8, 8}), 100);
  const Image fitted = drawn("FitInside");
  EXPECT_EQ(fitted.at({12, 19}), background);
  EXPECT_NE(fitted.at({12, 20}), background);
  EXPECT_NE(drawn("Stretch").at({12, 8}), background);
}

}  // namespace
}  // namespace gridwright::testing
