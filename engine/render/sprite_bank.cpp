#include "engine/render/sprite_bank.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <utility>

#include "engine/base/text.hpp"
#include "engine/mechanisms/random.hpp"
#include "engine/pictures/lettering.hpp"
#include "engine/platform/files.hpp"

namespace gridwright {
namespace {

namespace fs = std::filesystem;

/// Up to four lines of ASCII, broken between words where that can be done.
std::vector<std::string> label_lines(std::string_view label, std::size_t length) {
  constexpr std::size_t kMostLines = 4;
  std::string rest;
  for (const std::string_view character : characters(label.empty() ? "?" : label.substr(0, 2 * kMostLines * length))) {
    rest += character[0] >= ' ' && character[0] <= '~' ? character[0] : '?';
  }
  std::vector<std::string> lines;
  while (!rest.empty() && lines.size() < kMostLines) {
    const std::size_t gap = rest.size() > length ? rest.find_last_of("_ ", length) : std::string::npos;
    lines.push_back(rest.substr(0, std::min(gap, length)));
    rest.erase(0, gap != std::string::npos ? gap + 1 : length);
  }
  return lines;
}

Image draw_placeholder(const std::string& label) {
  Image image({kSpriteSide, kSpriteSide});
  fill(image, {4, 4}, {kSpriteSide - 8, kSpriteSide - 8}, {230, 70, 190, 255});
  fill(image, {9, 9}, {kSpriteSide - 18, kSpriteSide - 18}, {84, 22, 72, 235});
  const bool is_short = label.size() <= 6;
  const int scale = is_short ? 3 : 2;
  const int line_height = 12 * scale;
  const std::vector<std::string> lines = label_lines(label, is_short ? 6 : 9);
  int top = (kSpriteSide - static_cast<int>(lines.size()) * line_height) / 2 + scale;
  for (const std::string& line : lines)
    print_centred(image, line, {kSpriteSide / 2, std::exchange(top, top + line_height)}, scale);
  return image;
}

Sprite finish(Image image, std::optional<int> hue) {
  return std::make_shared<const Image>(hue ? recoloured(std::move(image), *hue) : std::move(image));
}

}  // namespace

Sprite SpriteBank::sprite(const TextureMap& map, const TextureEntry& entry, std::uint32_t seed,
                          std::optional<int> hue) {
  const std::string path =
      entry.is_folder ? pick_from_folder(map.full_path(entry), seed ^ fnv1a(entry.appearance)) : map.full_path(entry);
  const auto [corner, size] = entry.region.value_or(Region{});
  Sprite& sprite = sprites_[fmt::format("{} {} {} {} {} {} {}", hue.value_or(-1), corner.x, corner.y, size.width,
                                        size.height, entry.appearance, path)];
  if (sprite) return sprite;
  Result<Image> image = cut_out(path, entry.region);
  if (!image) errors_.push_back(image.error());
  return sprite = image ? finish(*std::move(image), hue) : placeholder(entry.appearance, hue);
}

Sprite SpriteBank::placeholder(const std::string& label, std::optional<int> hue) {
  Sprite& sprite = sprites_[fmt::format("placeholder {} {}", hue.value_or(-1), label)];
  if (!sprite) sprite = finish(draw_placeholder(label), hue);
  return sprite;
}

const Result<Image>& SpriteBank::file(const std::string& path) {
  if (const auto known = files_.find(path); known != files_.end()) return known->second;
  stamps_[path] = file_stamp(path);
  return files_.emplace(path, load_image(path)).first->second;
}

bool SpriteBank::is_stale() const {
  return std::ranges::any_of(stamps_, [](const auto& entry) { return file_stamp(entry.first) != entry.second; });
}

std::string SpriteBank::pick_from_folder(const std::string& folder, std::uint32_t seed) {
  const auto [listing, is_new] = folders_.try_emplace(folder);
  std::vector<std::string>& paths = listing->second;
  if (is_new) {
    stamps_[folder] = file_stamp(folder);
    std::error_code error;
    for (fs::directory_iterator entry(folder, error); !error && entry != fs::directory_iterator();
         entry.increment(error)) {
      if (lower_case(entry->path().extension().string()) == ".png") paths.push_back(entry->path());
    }
    std::ranges::sort(paths);
  }
  if (paths.empty()) return fs::path(folder) / "*.png";
  return paths[Mulberry32(seed).below(static_cast<std::uint32_t>(paths.size()))];
}

Result<Image> SpriteBank::cut_out(const std::string& path, const std::optional<Region>& region) {
  const Result<Image>& whole = file(path);
  if (!whole) return whole.error();
  const auto [corner, size] = region.value_or(Region{{}, whole->size});
  if (size.width < 1 || size.height < 1 || !whole->size.contains(corner) ||
      !whole->size.contains(corner + Offset{size.width - 1, size.height - 1})) {
    return Error{path, "",
                 fmt::format("the region is not within the {}x{} image", whole->size.width, whole->size.height)};
  }
  return resized(cropped(*whole, corner, size), {kSpriteSide, kSpriteSide});
}

}  // namespace gridwright
