#include "engine/render/sprite_bank.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "engine/base/json.hpp"
#include "engine/mechanisms/random.hpp"
#include "engine/render/pixel_art.hpp"
#include "engine/render/terrain.hpp"

namespace gridwright {
namespace {

constexpr std::size_t kMostPlaceholders = 1024;
constexpr std::size_t kMostBankErrors = 100;

Image draw_placeholder(const std::string& label, const ImageSource& source) {
  Image image({kSpriteSide, kSpriteSide});
  fill(image, {4, 4}, {kSpriteSide - 8, kSpriteSide - 8}, {230, 70, 190, 255});
  fill(image, {9, 9}, {kSpriteSide - 18, kSpriteSide - 18}, {84, 22, 72, 235});
  source.write_label(image, label);
  return image;
}

std::array<int, 4> numbers_of(const std::optional<Region>& region) {
  if (!region) return {};
  return {region->corner.x, region->corner.y, region->size.width, region->size.height};
}

int packed_colour(Rgba colour) { return colour.red << 16 | colour.green << 8 | colour.blue; }

/// Tiny sprites count for what it takes to keep them.
std::size_t cost_of(Size size) { return std::max<std::size_t>(size.area(), 256); }

Error bank_is_full(const std::string& path) {
  return {path, "", "left out, since the pictures in use have too many pixels in all"};
}

}  // namespace

Sprite SpriteBank::sprite(const TextureMap& map, const TextureEntry& entry, std::uint32_t seed,
                          std::optional<int> hue) {
  Sprite found;
  if (entry.sheet.empty()) {
    found = find_image(map, entry, seed, hue);
  } else if (const Sheet* sheet = map.find_sheet(entry.sheet)) {
    if (const std::optional<int> number = pick_tile(entry, 0, 0)) found = find_tile(map, *sheet, *number, hue);
  } else {
    report_missing_sheet(entry.sheet);
  }
  return found ? found : placeholder(entry.appearance, hue);
}

Sprite SpriteBank::tile(const TextureMap& map, const Sheet& sheet, int number) {
  const Sprite found = find_tile(map, sheet, number);
  return found ? found : placeholder(sheet.name);
}

Sprite SpriteBank::find_image(const TextureMap& map, const TextureEntry& entry, std::uint32_t seed,
                              std::optional<int> hue) {
  if (entry.pixels) return find_pixels(*entry.pixels, hue);
  const std::string& path = located(map, entry.path);
  return find({entry.is_folder ? pick_from_folder(path, seed ^ fnv1a(entry.appearance)) : path,
               numbers_of(entry.region), -1, hue.value_or(-1)});
}

Sprite SpriteBank::find_tile(const TextureMap& map, const Sheet& sheet, int number, std::optional<int> hue) {
  if (sheet.path.empty() && sheet.tiles.empty() && number == 0) {
    static const Sprite plain = std::make_shared<const Image>(Size{1, 1}, Rgba{});
    return plain;
  }
  const int transparent = sheet.transparent ? packed_colour(*sheet.transparent) : -1;
  if (const auto own = sheet.tiles.find(number);
      own != sheet.tiles.end() && (!own->second.path.empty() || own->second.region)) {
    return find({located(map, own->second.path.empty() ? sheet.path : own->second.path), numbers_of(own->second.region),
                 transparent, hue.value_or(-1)});
  }
  const std::string path = sheet.path.empty() ? "" : located(map, sheet.path);
  const Size grid = grid_of(map, sheet);
  if (number < 0 || static_cast<unsigned>(number) >= grid.area()) {
    report(!path.empty() && !file(path)
               ? file(path).error()
               : Error{path, "", fmt::format("the sheet {} has no tile {}", excerpt(sheet.name), number)});
    return nullptr;
  }
  const Cell place = grid.cell(static_cast<unsigned>(number));
  return find({path,
               {sheet.margin + place.x * (sheet.tile.width + sheet.spacing),
                sheet.margin + place.y * (sheet.tile.height + sheet.spacing), sheet.tile.width, sheet.tile.height},
               transparent,
               hue.value_or(-1)});
}

Size SpriteBank::grid_of(const TextureMap& map, const Sheet& sheet) {
  if (sheet.path.empty() || std::min(sheet.tile.width, sheet.tile.height) < 1 || sheet.spacing < 0) return {};
  const Result<Image>& image = file(located(map, sheet.path));
  if (!image) return {};
  // As in Tiled, the far edges need no margin.
  const auto fitting = [&](int length, int tile_length) {
    return std::max(0, (length - sheet.margin + sheet.spacing) / (tile_length + sheet.spacing));
  };
  const Size grid{sheet.columns > 0 ? sheet.columns : fitting(image->size.width, sheet.tile.width),
                  fitting(image->size.height, sheet.tile.height)};
  return grid.area() == 0 ? Size{} : grid;
}

Sprite SpriteBank::placeholder(const std::string& label, std::optional<int> hue) {
  std::pair key(label, hue.value_or(-1));
  if (placeholders_.size() >= kMostPlaceholders && !placeholders_.contains(key)) key = {"", -1};
  Sprite& made = placeholders_[key];
  if (made) return made;
  Image image = draw_placeholder(key.first, *source_);
  return made = std::make_shared<const Image>(key.second < 0 ? image : recoloured(image, key.second));
}

const Result<Image>& SpriteBank::file(const std::string& path) {
  std::shared_ptr<const Result<Image>>& kept = files_[path];
  if (kept) return *kept;
  stamps_[path] = source_->stamp(path);
  Result<Image> image = pixels_left_ > 0 ? source_->image(path) : bank_is_full(path);
  if (image && !spend(image->size)) {
    image = bank_is_full(path);
    // An image's size is known only once it is decoded, so no more are tried.
    pixels_left_ = 0;
  }
  kept = std::make_shared<const Result<Image>>(std::move(image));
  return *kept;
}

void SpriteBank::report(Error error) {
  const auto is_same = [&](const Error& known) { return known.file == error.file && known.message == error.message; };
  if (errors_.size() < kMostBankErrors && std::ranges::none_of(errors_, is_same)) errors_.push_back(std::move(error));
}

void SpriteBank::report_missing_sheet(const std::string& name) {
  report({"", "", fmt::format("no texture map in use has a sheet named {}", excerpt(name))});
}

void SpriteBank::drop_unused() {
  std::erase_if(sprites_, [this](const auto& entry) {
    if (entry.second.use_count() == 1) pixels_left_ += cost_of(entry.second->size);
    return entry.second.use_count() <= 1;
  });
}

const std::string& SpriteBank::located(const TextureMap& map, const std::string& path) {
  const auto [entry, is_new] = paths_[map.folder].try_emplace(path);
  if (is_new) entry->second = source_->path_of(map, {.appearance = "", .path = path});
  return entry->second;
}

bool SpriteBank::is_stale() const {
  return std::ranges::any_of(stamps_, [&](const auto& entry) { return source_->stamp(entry.first) != entry.second; });
}

std::string SpriteBank::pick_from_folder(const std::string& folder, std::uint32_t seed) {
  const auto [listing, is_new] = folders_.try_emplace(folder);
  std::vector<std::string>& paths = listing->second;
  if (is_new) {
    stamps_[folder] = source_->stamp(folder);
    paths = source_->images_in(folder);
    std::ranges::sort(paths);
  }
  if (paths.empty()) return folder + (folder.empty() || folder.ends_with('/') ? "*.png" : "/*.png");
  return paths[Mulberry32(seed).below(static_cast<std::uint32_t>(paths.size()))];
}

Sprite SpriteBank::find(const Cut& cut) {
  if (const auto known = sprites_.find(cut); known != sprites_.end()) return known->second;
  const Result<Sprite> made = cut_out(cut);
  if (made) return sprites_[cut] = *made;
  report(made.error());
  return nullptr;
}

Sprite SpriteBank::find_pixels(const PixelArt& art, std::optional<int> hue) {
  Cut cut{.path = "", .hue = hue.value_or(-1)};
  for (const std::string& row : art.rows) cut.pixels.append(row).push_back('/');
  cut.pixels.push_back('#');
  for (const Rgba colour : art.colours) {
    for (const std::uint8_t part : {colour.red, colour.green, colour.blue, colour.alpha})
      cut.pixels.push_back(static_cast<char>(part));
  }
  if (const auto known = sprites_.find(cut); known != sprites_.end()) return known->second;
  Image image = image_of(art);
  if (!spend(image.size)) {
    report(bank_is_full(""));
    return nullptr;
  }
  return sprites_[cut] = std::make_shared<const Image>(hue ? recoloured(std::move(image), *hue) : std::move(image));
}

Result<Sprite> SpriteBank::cut_out(const Cut& cut) {
  const Result<Image>& whole = file(cut.path);
  if (!whole) return whole.error();
  const Cell corner{cut.region[0], cut.region[1]};
  const Size size = cut.region == std::array<int, 4>{} ? whole->size : Size{cut.region[2], cut.region[3]};
  if (size.width < 1 || size.height < 1 || !whole->size.contains(corner) ||
      !whole->size.contains(corner + Offset{size.width - 1, size.height - 1})) {
    return Error{cut.path, "",
                 fmt::format("the region is not within the {}x{} image", whole->size.width, whole->size.height)};
  }
  if (size == whole->size && cut.transparent < 0 && cut.hue < 0) return Sprite(files_[cut.path], &*whole);
  if (!spend(size)) return bank_is_full(cut.path);
  Image image = cropped(*whole, corner, size);
  std::ranges::replace_if(
      image.pixels, [&](Rgba pixel) { return packed_colour(pixel) == cut.transparent; }, Rgba{0, 0, 0, 0});
  return std::make_shared<const Image>(cut.hue < 0 ? std::move(image) : recoloured(std::move(image), cut.hue));
}

bool SpriteBank::spend(Size size) {
  if (cost_of(size) > pixels_left_) return false;
  pixels_left_ -= cost_of(size);
  return true;
}

}  // namespace gridwright
