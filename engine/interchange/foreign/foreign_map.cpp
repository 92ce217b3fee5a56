#include "engine/interchange/foreign/foreign_map.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cmath>

#include "engine/base/file_format.hpp"
#include "engine/base/json.hpp"
#include "engine/base/json_size.hpp"
#include "engine/base/text.hpp"
#include "engine/interchange/level_files.hpp"
#include "engine/platform/files.hpp"
#include "engine/platform/filesystem.hpp"
#include "engine/platform/memory.hpp"

namespace gridwright::foreign {

void Properties::set(const std::string& name, Value value) {
  values.erase(name);
  values.set(name, std::move(value));
  if (values.members().size() > kMostProperties)
    throw Refusal(fmt::format("more than {} properties on one tile or object", kMostProperties));
}

std::string Map::describe(const Thing& thing) const {
  std::string what = thing.classes.empty() ? thing.tile : thing.classes.front();
  if (!thing.name.empty()) what += (what.empty() ? "" : " ") + excerpt(thing.name);
  if (what.empty()) what = "object";
  if (!name.empty()) return fmt::format("{} in level {}", what, excerpt(name));
  return thing.layer.empty() ? what : fmt::format("{} in layer {}", what, excerpt(thing.layer));
}

void File::unfold(const SizeEstimate& estimate) {
  if (const std::optional<std::string> why = excess(unfolded_ += estimate)) throw Refusal(*why);
}

Map& File::add_map() {
  if (maps.size() == kMostLevels) throw Refusal(too_many_levels());
  return maps.emplace_back();
}

void File::spend(std::size_t cells) {
  // Reading a cell, placing what is on it and making its entity each count.
  constexpr std::size_t kMostWork = 4 * kMostEntities;
  spent_ += cells;
  if (spent_ > kMostWork) throw Refusal("the file has more cells, tiles and objects than Gridwright can hold");
}

std::uint32_t File::add(Thing thing) {
  constexpr std::size_t kCellsPerThing = 64;
  std::size_t weight = kCellsPerThing + (thing.name.size() + thing.tile.size() + thing.layer.size()) / 8;
  for (const std::string& name : thing.classes) weight += 1 + name.size() / 8;
  for (const Properties* properties : {&thing.properties, &thing.layer_properties, &thing.drawing}) {
    const JsonSize size = json_size(properties->values);
    weight += 8 * (size.values - 1) + size.text_bytes / 8;
  }
  spend(weight);
  std::erase(thing.classes, "");
  maps.back().things.push_back(std::move(thing));
  return static_cast<std::uint32_t>(maps.back().things.size() - 1);
}

std::uint32_t File::add(const Picture& picture) {
  maps.back().pictures.push_back(picture);
  return static_cast<std::uint32_t>(maps.back().pictures.size() - 1);
}

void File::draw_colour(Rgba colour) {
  const std::uint32_t picture = add(Picture{art.plain_tile(), {1, 1}, Affine{}});
  maps.back().drawn.push_back({DrawnLayer::Kind::colour,
                               {.name = "Background", .tint = colour, .repeats_x = true, .repeats_y = true},
                               {{{}, picture}}});
}

void File::place(Cell cell, std::uint32_t thing) {
  if (++placed_ > kMostEntities) throw Refusal(fmt::format("it has more than {} tiles and objects", kMostEntities));
  spend(1);
  maps.back().placements.push_back({cell, thing});
}

void File::frame(Cell origin, Size size) {
  if (size.width > kLargestSide || size.height > kLargestSide) {
    throw Refusal(fmt::format("the map is {}x{} cells, and a level has at most {} a side", size.width, size.height,
                              kLargestSide));
  }
  spend(size.area());
  maps.back().size = size;
  for (Placement& placement : maps.back().placements) placement.cell = Cell{} + (placement.cell - origin);
  for (DecorationLayer& layer : maps.back().decoration)
    layer.offset = layer.offset - Vec2{1.0 * origin.x, 1.0 * origin.y};
  for (DrawnLayer& layer : maps.back().drawn) {
    if (layer.kind == DrawnLayer::Kind::colour) continue;
    for (DrawnTile& tile : layer.tiles) tile.cell = Cell{} + (tile.cell - origin);
  }
}

double number_at(const Value& object, std::string_view key, std::optional<double> fallback) {
  constexpr double kLargest = 1e10;
  const Value& value = object[key];
  if (value.is_null() && fallback) return *fallback;
  if (value.is_null()) throw Refusal(fmt::format("{} is missing", key));
  double number = value.number();
  const std::string_view text = trim(value.text());
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  const bool is_number = value.is_number() || (error == std::errc() && end == text.data() + text.size());
  if (!is_number || std::isnan(number) || std::abs(number) > kLargest)
    throw Refusal(fmt::format("{} must be a number, not {}", key, excerpt(value)));
  return number;
}

int whole_at(const Value& object, std::string_view key, int low, int high, std::optional<int> fallback) {
  const double number = number_at(object, key, fallback);
  if (number < low || number > high || std::trunc(number) != number) {
    throw Refusal(fmt::format("{} must be a whole number from {} to {}, not {}", key, low, high, excerpt(object[key])));
  }
  return static_cast<int>(number);
}

Value json_from(std::string_view bytes) {
  Result<Value> value = read_within_memory([&] { return parse_json_file(bytes); });
  if (!value) throw Refusal(value.error().text());
  return *std::move(value);
}

std::string path_from(const std::string& file, const std::string& relative) {
  std::string portable = relative;
  std::ranges::replace(portable, '\\', '/');
  return fs::path(file).parent_path() / portable;
}

void check_tool_version(const Value& version, std::string_view tool) {
  const std::string text = version.is_text() ? version.text() : to_json(version);
  int major = 0;
  std::from_chars(text.data(), text.data() + text.size(), major);
  if (major > 1)
    throw Refusal(
        fmt::format("its format version {} is from a newer {}; Gridwright reads version 1", excerpt(version), tool));
}

std::string File::read_needed(const std::string& path, std::string_view what) {
  // Reading a pipe or a terminal would wait for ever.
  if (std::error_code error; fs::is_other(path, error))
    throw Refusal(fmt::format("its {} {} is not a file", what, path));
  Result<std::string> bytes = read_file(path);
  if (!bytes) throw Refusal(fmt::format("its {} {}", what, bytes.error().text()));
  bytes_read_ += bytes->size();
  if (bytes_read_ > kLargestFile)
    throw Refusal(fmt::format("the files that it names are larger than {} MB in all", kLargestFile >> 20U));
  return *std::move(bytes);
}

}  // namespace gridwright::foreign
