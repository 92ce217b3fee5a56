#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "engine/render/image_source.hpp"

namespace gridwright {

/// Every sprite is brought to this many pixels a side.
inline constexpr int kSpriteSide = 128;

using Sprite = std::shared_ptr<const Image>;

/// Loads, cuts out and recolours images, and remembers each result. One thread at a time.
class SpriteBank {
 public:
  explicit SpriteBank(std::shared_ptr<const ImageSource> source) : source_(std::move(source)) {}

  /// A labelled placeholder if the image cannot be had.
  Sprite sprite(const TextureMap& map, const TextureEntry& entry, std::uint32_t seed, std::optional<int> hue = {});
  /// A tile as it is in its sheet, unflipped and still.
  Sprite tile(const TextureMap& map, const Sheet& sheet, int number);
  /// How many tiles it has across and down. Zero if its image cannot be had.
  Size grid_of(const TextureMap& map, const Sheet& sheet);
  Sprite placeholder(const std::string& label, std::optional<int> hue = {});

  /// A whole image file as it is.
  const Result<Image>& file(const std::string& path);
  /// Why some images became placeholders.
  const std::vector<Error>& errors() const { return errors_; }

  /// Whether any file or folder that was asked for has changed, appeared or gone since.
  bool is_stale() const;

 private:
  std::string pick_from_folder(const std::string& folder, std::uint32_t seed);
  Result<Image> cut_out(const std::string& path, const std::optional<Region>& region);

  std::shared_ptr<const ImageSource> source_;
  std::map<std::string, Result<Image>> files_;
  std::map<std::string, std::vector<std::string>> folders_;
  std::map<std::string, std::int64_t> stamps_;
  std::map<std::string, Sprite> sprites_;
  std::vector<Error> errors_;
};

}  // namespace gridwright
