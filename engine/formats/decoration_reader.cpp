#include <fmt/core.h>

#include <algorithm>
#include <charconv>

#include "engine/base/json.hpp"
#include "engine/base/text.hpp"
#include "engine/formats/decoration_json.hpp"
#include "engine/render/texture_map.hpp"

namespace gridwright {
namespace {

/// One word of a row: a tile or a gap, perhaps many times over.
struct TileRun {
  Tile tile;
  int count = 1;
};

bool take_number(std::string_view& text, int& number) {
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc() || text.starts_with('-') || number > kLargestTileNumber) return false;
  text.remove_prefix(static_cast<std::size_t>(end - text.data()));
  return true;
}

bool take_letter(std::string_view& text, char letter) {
  if (!text.starts_with(letter)) return false;
  text.remove_prefix(1);
  return true;
}

std::optional<TileRun> parse_run(std::string_view word, const std::vector<Symbol>& sheets) {
  TileRun run;
  if (!take_letter(word, '.')) {
    int sheet = 0;
    if (!take_number(word, run.tile.number)) return std::nullopt;
    if (take_letter(word, ':')) {
      sheet = run.tile.number;
      if (!take_number(word, run.tile.number)) return std::nullopt;
    }
    if (sheet >= std::ssize(sheets)) return std::nullopt;
    run.tile.sheet = sheets[static_cast<std::size_t>(sheet)];
    for (constexpr std::string_view kFlips = "xyd"; !word.empty() && kFlips.find(word[0]) != std::string_view::npos;
         word.remove_prefix(1))
      run.tile.flips |= static_cast<std::uint8_t>(1U << kFlips.find(word[0]));
  }
  if (take_letter(word, '*') && (!take_number(word, run.count) || run.count == 0)) return std::nullopt;
  return word.empty() ? std::optional(run) : std::nullopt;
}

/// Reads on after a mistake, and reports the first.
class LayerReader {
 public:
  LayerReader(const Value& object, std::string path) : object_(&object), path_(std::move(path)) {
    if (!object.is_object()) refuse(object, path_, "an object");
    read_settings();
    read_sheets();
  }

  /// Adds the blocks that its tiles will take, and stops once they are too many.
  void weigh(std::size_t& blocks) {
    constexpr int kSide = TileGrid::kSide;
    std::vector<int> band_of_column;  // The last band of rows that had a tile in each column of blocks.
    each_run([&](Cell cell, TileRun run) {
      const int band = (cell.y + kFarthestTile) / kSide;
      const auto last = static_cast<std::size_t>((cell.x + run.count - 1 + kFarthestTile) / kSide);
      if (band_of_column.size() <= last) band_of_column.resize(last + 1, -1);
      for (auto column = static_cast<std::size_t>((cell.x + kFarthestTile) / kSide); column <= last; ++column)
        blocks += std::exchange(band_of_column[column], band) != band ? 1U : 0U;
      if (blocks <= kMostDecorationBlocks) return;
      error = Error{
          "", "/decoration",
          fmt::format("its tiles lie in more than {} squares of {} by {} cells", kMostDecorationBlocks, kSide, kSide)};
    });
  }

  DecorationLayer finish() {
    each_run([&](Cell cell, TileRun run) {
      for (int i = 0; i < run.count; ++i) layer_.tiles.set(cell + Offset{i, 0}, run.tile);
    });
    return std::move(layer_);
  }

  std::optional<Error> error;

 private:
  void fail(std::string path, std::string message) {
    if (!error) error = Error{"", std::move(path), std::move(message), Error::Kind::invalid};
  }

  void refuse(const Value& value, std::string path, std::string_view wanted) {
    fail(std::move(path), fmt::format("must be {}, not {}", wanted, excerpt(value)));
  }

  /// Null if the key is absent or wrong.
  template <class Test>
  const Value* take(const char* key, std::string_view wanted, Test is_right) {
    keys_.emplace_back(key);
    const Value& value = (*object_)[key];
    if (value.is_null()) return nullptr;
    if (std::invoke(is_right, value)) return &value;
    refuse(value, pointer_to(path_, key), wanted);
    return nullptr;
  }

  void take_flag(const char* key, bool& flag) {
    if (const Value* value = take(key, "true or false", &Value::is_bool)) flag = value->flag();
  }

  void take_pair(const char* key, double least, bool is_whole, Vec2& pair) {
    const auto is_in_range = [&](const Value& number) {
      return number.is_number() && number.number() >= least && number.number() <= kFarthestTile &&
             (!is_whole || number.integer());
    };
    const auto is_pair = [&](const Value& list) {
      return list.items().size() == 2 && std::ranges::all_of(list.items(), is_in_range);
    };
    const std::string wanted =
        fmt::format("[x, y], each a {}number from {} to {}", is_whole ? "whole " : "", least, kFarthestTile);
    if (const Value* value = take(key, wanted, is_pair))
      pair = {value->items()[0].number(), value->items()[1].number()};
  }

  void read_settings() {
    using Place = DecorationLayer::Place;
    if (const Value* name = take("name", "text", &Value::is_text)) layer_.name = name->text();
    const auto is_place = [](const Value& text) { return text == "under" || text == "ground" || text == "over"; };
    if (const Value* place = take("place", R"("under", "ground" or "over")", is_place); place && *place != "ground")
      layer_.place = *place == "under" ? Place::under : Place::over;
    take_flag("visible", layer_.is_visible);
    const auto is_share = [](const Value& share) {
      return share.is_number() && share.number() >= 0 && share.number() <= 1;
    };
    if (const Value* opacity = take("opacity", "a number from 0 to 1", is_share)) layer_.opacity = opacity->number();
    const auto is_colour = [](const Value& text) { return parse_colour(text.text()).has_value(); };
    if (const Value* tint = take("tint", R"(a colour such as "#ffcc00")", is_colour))
      layer_.tint = parse_colour(tint->text()).value_or(Rgba{});
    take_pair("offset", -kFarthestTile, false, layer_.offset);
    take_pair("step", kLeastLayerStep, false, layer_.step);
    take_flag("repeat_x", layer_.repeats_x);
    take_flag("repeat_y", layer_.repeats_y);
    take_pair("origin", -kFarthestTile, true, origin_);
    take("rows", "a list of rows", &Value::is_list);
  }

  void read_sheets() {
    const auto is_names = [](const Value& list) {
      return list.is_list() && std::ranges::none_of(list.items(), &std::string::empty, &Value::text);
    };
    if (const Value* names = take("sheets", "a list of sheets' names", is_names)) {
      for (const Value& name : names->items()) sheets_.emplace_back(name.text());
    }
    for (const Value::Member& member : object_->members()) {
      if (!error && std::ranges::count(keys_, member.key) == 0)
        fail(pointer_to(path_, member.key), unknown_name("key", member.key, keys_));
    }
  }

  template <class Visit>
  void each_run(Visit visit) {
    const Value::List& rows = (*object_)["rows"].items();
    for (std::size_t i = 0; i < rows.size() && !error; ++i) {
      const auto path = [&] { return pointer_to(path_ + "/rows", i); };
      if (!rows[i].is_text()) return refuse(rows[i], path(), "text");
      Cell cell{static_cast<int>(origin_.x), static_cast<int>(origin_.y) + static_cast<int>(i)};
      for (std::string_view rest = trim(rows[i].text()); !rest.empty() && !error;) {
        const std::string_view word = rest.substr(0, rest.find_first_of(" \t"));
        rest = trim(rest.substr(word.size()));
        const std::optional<TileRun> run = parse_run(word, sheets_);
        if (!run) {
          return fail(path(),
                      fmt::format(R"({} is no tile of the layer's {}: write ".", "12", "12x", "1:12" or "12*5")",
                                  excerpt(word), counted(std::ssize(sheets_), "sheet")));
        }
        if (cell.y > kFarthestTile || cell.x + run->count - 1 > kFarthestTile)
          return fail(path(), fmt::format("a tile can be at most {} cells from the corner", kFarthestTile));
        if (!run->tile.empty()) visit(cell, *run);
        cell.x += run->count;
      }
    }
  }

  const Value* object_;
  std::string path_;
  std::vector<std::string> keys_;
  DecorationLayer layer_;
  std::vector<Symbol> sheets_;
  Vec2 origin_;
};

}  // namespace

Result<std::vector<DecorationLayer>> decoration_from_value(const Value& list) {
  if (list.items().size() > kMostDecorationLayers)
    return Error{"", "/decoration", fmt::format("a level can have at most {} layers", kMostDecorationLayers)};
  std::vector<LayerReader> readers;
  std::size_t blocks = 0;
  for (const Value& object : list.items()) {
    LayerReader& reader = readers.emplace_back(object, pointer_to("/decoration", readers.size()));
    reader.weigh(blocks);
    if (reader.error) return *reader.error;
  }
  std::vector<DecorationLayer> layers;
  layers.reserve(readers.size());
  for (LayerReader& reader : readers) layers.push_back(reader.finish());
  return layers;
}

}  // namespace gridwright
