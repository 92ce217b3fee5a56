#include "app/cli/overlay_picture.hpp"

#include <algorithm>

#include "app/cli/level_art.hpp"
#include "engine/pictures/raster.hpp"
#include "engine/render/pixel_art.hpp"
#include "engine/render/settled.hpp"

namespace gridwright::cli {

DrawList heat_tint(Rgba colour, double share) {
  if (share <= 0) return {};
  colour.alpha = static_cast<std::uint8_t>(30 + 150 * share);
  return {{.points = {{0, 0}, {1, 0}, {1, 1}, {0, 1}}, .colour = colour, .depth = kAboveTheBoard}};
}

Result<Image> overlay_picture(const Input& input, const State& start, const std::function<DrawList(Cell)>& overlay,
                              OverwriteGuard& guard, Console& console) {
  Result<LevelArt> art = LevelArt::open("", console);
  const Result<std::shared_ptr<Painter>> found = art ? art->painter_for(input.level, guard) : art.error();
  if (!found) return found.error();
  Painter& painter = **found;
  const Headings none;
  const Size size = start.world().size();
  const State drawn = as_drawn(start);
  const auto draw_cell = [&](Cell cell) {
    DrawList list = painter.draw_cell(drawn, cell, none);
    const DrawList over = overlay(cell);
    list.insert(list.end(), over.begin(), over.end());
    return list;
  };
  const int cell_pixels = crisp_cell_pixels(painter.map(), std::min(64, 4096 / std::max(size.width, size.height)));
  Image picture = render_board(size, cell_pixels, draw_cell,
                               {margins_for(size, cell_pixels, draw_cell), &painter, input.level.decoration});
  art->warn_of_missing(painter, input.file);
  return picture;
}

}  // namespace gridwright::cli
