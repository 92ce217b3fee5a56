#include "engine/render/sprite_bank.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "engine/mechanisms/random.hpp"

namespace gridwright {
namespace {

Image draw_placeholder(const std::string& label, const ImageSource& source) {
  Image image({kSpriteSide, kSpriteSide});
  fill(image, {4, 4}, {kSpriteSide - 8, kSpriteSide - 8}, {230, 70, 190, 255});
  fill(image, {9, 9}, {kSpriteSide - 18, kSpriteSide - 18}, {84, 22, 72, 235});
  source.write_label(image, label);
  return image;
}

Sprite finish(Image image, std::optional<int> hue) {
  return std::make_shared<const Image>(hue ? recoloured(std::move(image), *hue) : std::move(image));
}

}  // namespace

Sprite SpriteBank::sprite(const TextureMap& map, const TextureEntry& entry, std::uint32_t seed,
                          std::optional<int> hue) {
  std::string path = source_->path_of(map, entry);
  if (entry.is_folder) path = pick_from_folder(path, seed ^ fnv1a(entry.appearance));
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
  if (!sprite) sprite = finish(draw_placeholder(label, *source_), hue);
  return sprite;
}

const Result<Image>& SpriteBank::file(const std::string& path) {
  if (const auto known = files_.find(path); known != files_.end()) return known->second;
  stamps_[path] = source_->stamp(path);
  return files_.emplace(path, source_->image(path)).first->second;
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
