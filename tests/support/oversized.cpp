#include "tests/support/oversized.hpp"

#include "engine/base/json_size.hpp"
#include "engine/interchange/level_files.hpp"
#include "engine/platform/files.hpp"
#include "tests/support/puzzlescript_games.hpp"

namespace gridwright::testing {
namespace {

std::string times(std::size_t count, const std::string& text) {
  std::string out = text;
  while (out.size() < count * text.size()) out += out;
  out.resize(count * text.size());
  return out;
}

/// Each has its number in place of every "%", and the number before in place of every "^".
std::string numbered(std::size_t count, const std::string& pattern) {
  std::string out;
  for (std::size_t i = 1; i <= count; ++i) {
    for (const char letter : pattern) {
      letter == '%' || letter == '^' ? out += std::to_string(letter == '%' ? i : i - 1) : out += letter;
    }
  }
  return out;
}

std::string level_of(int side, const std::string& keys) {
  const std::string length = std::to_string(side);
  return R"({"format": "gridwright-level", "version": 1, "width": )" + length + R"(, "height": )" + length + ", " +
         keys + "}";
}

std::string full_map(const std::string& stack) {
  const std::string row = '"' + std::string(kLargestSide, '.') + '"';
  return R"("legend": {".": [)" + stack + R"(]}, "map": [)" + times(kLargestSide - 1, row + ",") + row + "]";
}

std::string holding(const std::string& items) { return R"({"components": {"inventory": {"items": [)" + items + "]}}}"; }

std::string tiled_map(int side, const std::string& body) {
  const std::string length = std::to_string(side);
  return R"(<map tilewidth="1" tileheight="1" width=")" + length + R"(" height=")" + length +
         R"("><tileset firstgid="1"><tile id="0" type="wall"/></tileset>)" + body + "</map>";
}

std::string layer_of(int side, const std::string& attributes, const std::string& data) {
  const std::string length = std::to_string(side);
  return R"(<layer width=")" + length + R"(" height=")" + length + R"("><data )" + attributes + ">" + data +
         "</data></layer>";
}

/// A zstd frame of `6 * sixes + 1` blocks, each of which is 128 KB of zeros.
std::string packed_zeros(std::size_t sixes) { return "KLUv/QBY" + times(2 * sixes, "AgAQAAIAEAACABAA") + "AwAQAA=="; }

std::vector<Oversized> oversized_levels() {
  const std::string many = "more than 10000000 entities";
  const std::string memory = "more than 1024 MB of memory";
  const std::string bag = R"("prefabs": {"bag": )" + holding(times(5000, R"({"prefab": "coin"},)") + "{}") + "}, ";
  return {{"file_size", "larger than 64 MB", [] { return std::string(kLargestFile + 1, ' '); }},
          {"json_values", "more than 5000000 JSON values",
           [] { return level_of(1, R"("x": [)" + times(kLargestFile / 2 - 100, "0,") + "0]"); }},
          {"json_nesting", "nested more than 128", [] { return level_of(1, R"("x": )" + times(1'000'000, "[")); }},
          {"side_of_a_full_file", "from 1 to 2048",
           [] { return level_of(2049, R"("x": [)" + times(kMostValues - 100, R"("0123456789",)") + "0]"); }},
          {"map_row", "more than 2048 characters",
           [] { return level_of(1, R"("map": [")" + std::string(kLargestFile - 200, '.') + R"("])"); }},
          {"map_entities", many, [] { return level_of(2048, full_map(R"("floor", "wall", "wall")")); }},
          {"held_on_every_cell", many, [bag] { return level_of(2048, bag + full_map(R"("bag")")); }},
          {"held_by_listed_entities", memory,
           [bag] {
             const std::string entity = R"({"at": [0, 0], )" + holding(R"({"prefab": "bag"})").substr(1);
             return level_of(1, bag + R"("entities": [)" + times(5000, entity + ",") + entity + "]");
           }},
          {"listed_entities", memory,
           [] { return level_of(1, R"("entities": [)" + times(1'100'000, R"({"at": [0, 0]},)") + "{}]"); }},
          {"prefabs_in_a_circle", "in a circle: p1, p0, p2, p1",
           [] {
             return level_of(
                 1, R"("prefabs": {)" + numbered(2, R"("p%": {"prefab": "p^"},)") + R"("p0": {"prefab": "p2"}})");
           }},
          {"prefabs_too_deep", "nest more than 64",
           [] {
             return level_of(1,
                             R"("prefabs": {)" + numbered(100'000, R"("p^": {"prefab": "p%"},)") + R"("p100000": {}})");
           }},
          {"prefabs_that_double", memory,
           [] {
             return level_of(1, R"("prefabs": {)" +
                                    numbered(60, R"("p%": )" + holding(R"({"prefab": "p^"}, {"prefab": "p^"})") + ",") +
                                    R"("p0": {}})");
           }},
          {"a_large_prefab_many_times", memory, [] {
             return level_of(1, R"("prefabs": {)" + numbered(5000, R"("p%": {"prefab": "big"},)") +
                                    R"("big": {"components": {"portal": {"pair": ")" + std::string(1'000'000, 'x') +
                                    R"("}}}})");
           }}};
}

std::vector<Oversized> oversized_imports() {
  const std::string levels = "more than 100000 levels";
  const std::string zstd = R"(encoding="base64" compression="zstd")";
  return {
      {"sokoban_side", "larger than 2048x2048", [] { return "9999999999#|#@$.#|5#"; }},
      {"sokoban_cells", "over 10000000 cells", [] { return times(1000, "2048#|#@$.#|2040(#|)\n\n"); }},
      {"sokoban_levels", levels, [] { return times(1'000'000, "#@$.#\n\n"); }},
      {"sokoban_lines", "more than 5000000 lines", [] { return "#@$.#" + std::string(kLargestFile - 5, '\n'); }},
      {"sokoban_moves", "more than 20000000 moves", [] { return "#@$.#\n\n" + times(100'000, "999999l\n\n"); }},
      {"sokoban_notes_with_counts", "no level found", [] { return times(100'000, "4000000-\n4000000#)\n"); }},
      {"puzzlescript_maps", "at most 10000 maps", [] { return game_with("", times(1'000'000, "P\n\n")); }},
      {"puzzlescript_cells", "4194304 cells in all",
       [] { return game_with("", times(2, times(2048, "#") + times(2047, "\n#") + "\n\n")); }},
      {"slc_levels", levels,
       [] {
         return "<SokobanLevels><LevelCollection>" + times(kMostLevels + 1, "<Level><L>#@$.#</L></Level>") +
                "</LevelCollection></SokobanLevels>";
       }},
      {"xml_elements", "more than 5000000 XML elements",
       [] { return tiled_map(1, times(kLargestFile / 4 - 100, "<a/>")); }},
      {"xml_nesting", "nest more than 64",
       [] { return tiled_map(1, times(1'000'000, "<group>") + times(1'000'000, "</group>")); }},
      {"tiled_points", "too many points",
       [] {
         return tiled_map(1, R"(<objectgroup><object><polygon points=")" + times(15'000'000, "0,0 ") +
                                 R"("/></object></objectgroup>)");
       }},
      {"tiled_unpacked_size", "more tiles than its",
       [zstd] { return tiled_map(2048, layer_of(2048, zstd, packed_zeros(20'000))); }},
      {"tiled_tiles", "more than 10000000 tiles",
       [] {
         return tiled_map(2048, times(3, layer_of(2048, R"(encoding="csv")", times(std::size_t{2048} * 2048, "1,"))));
       }},
      {"tiled_areas", "more cells, tiles and objects",
       [] {
         return tiled_map(2048, "<objectgroup>" + times(1000, R"(<object type="wall" width="2048" height="2048"/>)") +
                                    "</objectgroup>");
       }},
      {"ldtk_levels", levels, [] {
         const std::string level = R"({"pxWid": 1, "pxHei": 1, "layerInstances": [{"__gridSize": 1}]})";
         return R"({"jsonVersion": "1.5", "levels": [)" + times(kMostLevels, level + ",") + level + "]}";
       }}};
}

}  // namespace

const std::vector<Oversized>& oversized_files() {
  static const std::vector<Oversized> files = [] {
    std::vector<Oversized> all = oversized_levels();
    for (Oversized& file : oversized_imports()) all.push_back(std::move(file));
    return all;
  }();
  return files;
}

}  // namespace gridwright::testing
