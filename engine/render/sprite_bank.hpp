#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "engine/render/image_source.hpp"

namespace gridwright {

/// The pixels across a placeholder, and across each bundled sprite.
inline constexpr int kSpriteSide = 128;
/// What one bank holds at most, in files and sprites together. Past it, a picture is a placeholder.
inline constexpr std::size_t kMostBankPixels = std::size_t{4} * kLargestImageSide * kLargestImageSide;

using Sprite = std::shared_ptr<const Image>;

/// Loads, cuts out and recolours images, and remembers each result. Sprites keep their own size. One thread at a time.
class SpriteBank {
 public:
  explicit SpriteBank(std::shared_ptr<const ImageSource> source, std::size_t most_pixels = kMostBankPixels)
      : source_(std::move(source)), pixels_left_(most_pixels) {}

  /// A labelled placeholder if the image cannot be had. Of an entry with several tiles, it is the first, or a terrain's
  /// lone one.
  Sprite sprite(const TextureMap& map, const TextureEntry& entry, std::uint32_t seed, std::optional<int> hue = {});
  /// A tile as it is in its sheet, unflipped and still. A placeholder if it cannot be had.
  Sprite tile(const TextureMap& map, const Sheet& sheet, int number);
  /// As `sprite` for an entry with a path or pixels, and as `tile`, but null in place of a placeholder.
  Sprite find_image(const TextureMap& map, const TextureEntry& entry, std::uint32_t seed, std::optional<int> hue = {});
  Sprite find_tile(const TextureMap& map, const Sheet& sheet, int number, std::optional<int> hue = {});
  /// How many tiles it has across and down. Zero if its image cannot be had.
  Size grid_of(const TextureMap& map, const Sheet& sheet);
  Sprite placeholder(const std::string& label, std::optional<int> hue = {});

  /// A whole image file as it is.
  const Result<Image>& file(const std::string& path);
  /// Why some images became placeholders: the first hundred reasons, once each.
  const std::vector<Error>& errors() const { return errors_; }
  void report(Error error);
  void report_missing_sheet(const std::string& name);

  /// Whether any file or folder that was asked for has changed, appeared or gone since.
  bool is_stale() const;
  /// Frees the sprites that nobody else holds. The files stay.
  void drop_unused();

 private:
  /// A part of a file, and what is done to it.
  struct Cut {
    std::string path;
    std::array<int, 4> region{};  ///< All zero for the whole.
    int transparent = -1;
    int hue = -1;
    std::string pixels{};  ///< In place of a file: the colours and rows of a written-out picture.

    auto operator<=>(const Cut&) const = default;
  };

  const std::string& located(const TextureMap& map, const std::string& path);
  std::string pick_from_folder(const std::string& folder, std::uint32_t seed);
  Sprite find(const Cut& cut);
  Sprite find_pixels(const PixelArt& art, std::optional<int> hue);
  Result<Sprite> cut_out(const Cut& cut);
  bool spend(Size size);

  std::shared_ptr<const ImageSource> source_;
  std::size_t pixels_left_;
  std::map<std::string, std::map<std::string, std::string>> paths_;  ///< By the map's folder, then as it spells them.
  std::map<std::string, std::shared_ptr<const Result<Image>>> files_;
  std::map<std::string, std::vector<std::string>> folders_;
  std::map<std::string, std::int64_t> stamps_;
  std::map<Cut, Sprite> sprites_;
  std::map<std::pair<std::string, int>, Sprite> placeholders_;
  std::vector<Error> errors_;
};

}  // namespace gridwright
