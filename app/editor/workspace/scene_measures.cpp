// How large a Scene's art is: what the camera and the edges of the view have to allow for.

#include <algorithm>

#include "app/editor/workspace/scene.hpp"
#include "engine/pictures/art_in_use.hpp"
#include "engine/render/decoration_budget.hpp"
#include "engine/render/marks.hpp"
#include "engine/render/sprite_orientation.hpp"

namespace gridwright::editor {
namespace {

constexpr double kLongestReach = 48;
/// A backdrop may be far larger than the board, and is not what the camera is for.
constexpr double kMostDecorationOverhang = 4;

/// The first tile of each size that an entry can show.
std::vector<Sprite> sprites_of(Painter& painter, const TextureEntry& entry, const Sheet* sheet) {
  std::vector<Sprite> sprites{painter.sprites().sprite(painter.map(), entry, 0)};
  if (sheet == nullptr) return sprites;
  for (const int number : entry.tiles) {
    if (sheet->tiles.contains(number)) sprites.push_back(painter.sprites().tile(painter.map(), *sheet, number));
  }
  return sprites;
}

}  // namespace

const Scene::Measures& Scene::measures() {
  if (measures_) return *measures_;
  const TextureMap& map = painter_->map();
  Overhang farthest;
  for (const TextureEntry& entry : map.entries) {
    if (is_like_bundled(map, entry)) continue;
    const int side = entry.cell_size.value_or(map.cell_size);
    const Sheet* sheet = map.find_sheet(entry.sheet);
    const Size cell = sheet != nullptr ? sheet->cell_pixels() : Size{side, side};
    for (const Sprite& sprite : sprites_of(*painter_, entry, sheet)) {
      DrawItem item{sprite,
                    sprite_place(sprite->size, cell, {1, 1}, entry.pivot, sheet != nullptr ? sheet->offset : Offset{})};
      item.place.origin = item.place.origin + kCellCentre;
      farthest.include(item, {}, {1, 1}, kLongestReach);
    }
  }
  return measures_.emplace(Measures{farthest.cells(), usual_cell_pixels(map, painter_->sprites())});
}

int Scene::reach() { return measures().reach; }

int Scene::cell_pixels() { return measures().cell_pixels; }

Overhang Scene::overhang(const Level& level) {
  if (reach() == 0 && level.decoration.empty()) return {};
  if (overhang_ && overhang_->board == level.board && overhang_->decoration == level.decoration)
    return overhang_->overhang;
  const Size size = level.size();
  const auto strips = [size](int width) {
    const Cell last{size.width - 1, size.height - 1};
    return std::array<Box, 4>{{{{}, {last.x, width - 1}},
                               {{0, size.height - width}, last},
                               {{}, {width - 1, last.y}},
                               {{size.width - width, 0}, last}}};
  };
  Overhang found;
  for (const Box strip : strips(reach())) {
    for (const Cell cell : reach() > 0 ? box_cells(strip, size, true) : std::vector<Cell>()) {
      for (const DrawItem& item : art(level.board.at(cell)).reaching) found.include(item, cell, size, reach());
    }
  }
  // A tile may be in all four strips.
  DecorationBudget budget({2 * size.width, 2 * size.height}, painter_);
  for (const DecorationLayer& layer : level.decoration) {
    if (layer.repeats_x || layer.repeats_y || budget.is_spent()) continue;
    for (const Box strip : strips(1)) {
      DrawList list = painter_->draw_decoration(layer, size, strip.first, strip.last);
      for (const DrawItem& item : budget.admit(std::move(list), strip.first, strip.last))
        found.include(item, {}, size, kMostDecorationOverhang);
    }
  }
  overhang_ = {level.board, level.decoration, found};
  return found;
}

}  // namespace gridwright::editor
