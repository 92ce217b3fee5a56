#include "app/editor/workspace/sheet_picture.hpp"

#include <algorithm>
#include <cmath>

#include "app/editor/model/decorating.hpp"

namespace gridwright::editor {
namespace {

constexpr int kLargestSlot = 128;
constexpr int kLargestCollectionSide = 4096;

}  // namespace

bool SheetPicture::follow(SpriteBank& sprites, const TextureMap& map, const Sheet& sheet) {
  Sheet wanted = portable(map, sheet);
  if (wanted == sheet_) return false;
  const bool is_same = !sheet.path.empty() && wanted.path == sheet_.path && wanted.transparent == sheet_.transparent;
  sheet_ = std::move(wanted);
  members_.clear();
  if (sheet.path.empty()) {
    gather(sprites, map);
    return true;
  }
  grid_ = sprites.grid_of(map, sheet);
  slot_ = sheet.tile;
  margin_ = sheet.margin;
  spacing_ = sheet.spacing;
  if (is_same) return false;
  const Result<Image>& file = sprites.file(sheet_.path);
  error_ = file ? std::nullopt : std::optional(file.error());
  image_ = file ? *file : Image();
  if (sheet.transparent) std::ranges::replace(image_.pixels, *sheet.transparent, Rgba{0, 0, 0, 0});
  return true;
}

void SheetPicture::gather(SpriteBank& sprites, const TextureMap& map) {
  std::vector<Sprite> pictures;
  int side = 1;
  for (const auto& [number, tile] : sheet_.tiles) {
    if (tile.path.empty()) continue;
    const Size size = pictures.emplace_back(sprites.tile(map, sheet_, number))->size;
    members_.push_back({number, size});
    side = std::max({side, size.width, size.height});
  }
  const auto count = static_cast<int>(members_.size());
  const int columns = std::max(1, static_cast<int>(std::ceil(std::sqrt(count))));
  grid_ = {columns, (count + columns - 1) / columns};
  side = std::max(1, std::min({side, kLargestSlot, kLargestCollectionSide / columns}));
  slot_ = {side, side};
  margin_ = spacing_ = 0;
  error_ = count > 0 ? std::nullopt : std::optional(Error{"", "", "This sheet has no tiles."});
  image_ = Image({grid_.width * side, grid_.height * side});
  for (unsigned i = 0; i < members_.size(); ++i) {
    Member& member = members_[i];
    const int longest = std::max({side, member.pixels.width, member.pixels.height});
    member.shown = {std::max(1, member.pixels.width * side / longest),
                    std::max(1, member.pixels.height * side / longest)};
    const Image small = resized(*pictures[i], member.shown);
    const Cell corner = region(grid_.cell(i)).corner;
    for (unsigned pixel = 0; pixel < small.pixels.size(); ++pixel)
      image_.at(corner + (small.size.cell(pixel) - Cell{})) = small.pixels[pixel];
  }
}

Region SheetPicture::region(Cell cell) const {
  Region place{{margin_ + cell.x * (slot_.width + spacing_), margin_ + cell.y * (slot_.height + spacing_)}, slot_};
  if (grid_.contains(cell) && grid_.number(cell) < members_.size()) place.size = members_[grid_.number(cell)].shown;
  return place;
}

Cell SheetPicture::cell_near(Vec2 pixel) const {
  const auto along = [this](double place, int length, int count) {
    return static_cast<int>(std::clamp(std::floor((place - margin_ + spacing_ / 2.0) / (length + spacing_)), 0.0,
                                       std::max(0.0, count - 1.0)));
  };
  return {along(pixel.x, slot_.width, grid_.width), along(pixel.y, slot_.height, grid_.height)};
}

std::optional<int> SheetPicture::tile_at(Cell cell) const {
  if (!grid_.contains(cell)) return std::nullopt;
  const unsigned place = grid_.number(cell);
  if (!sheet_.path.empty()) return static_cast<int>(place);
  return place < members_.size() ? std::optional(members_[place].number) : std::nullopt;
}

std::optional<Cell> SheetPicture::cell_of(int tile) const {
  auto place = static_cast<unsigned>(tile);
  if (sheet_.path.empty()) {
    const auto member = std::ranges::lower_bound(members_, tile, {}, &Member::number);
    if (member == members_.end() || member->number != tile) return std::nullopt;
    place = static_cast<unsigned>(member - members_.begin());
  }
  return place < grid_.area() ? std::optional(grid_.cell(place)) : std::nullopt;
}

Size SheetPicture::pixels_of(Cell cell) const {
  return grid_.contains(cell) && grid_.number(cell) < members_.size() ? members_[grid_.number(cell)].pixels : slot_;
}

}  // namespace gridwright::editor
