#include "app/editor/workspace/overview.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "engine/pictures/raster.hpp"
#include "engine/render/decoration_budget.hpp"
#include "engine/render/pixel_art.hpp"

namespace gridwright::editor {
namespace {

constexpr unsigned kMostExactCells = 256 * 256;
constexpr int kChunkSide = 64;
constexpr double kLongestSprite = 64;

Box widened(Box box, int cells) { return {box.first + Offset{-cells, -cells}, box.last + Offset{cells, cells}}; }

Box common_part(Box one, Box other) {
  return {{std::max(one.first.x, other.first.x), std::max(one.first.y, other.first.y)},
          {std::min(one.last.x, other.last.x), std::min(one.last.y, other.last.y)}};
}

template <class Visit>
void each_cell_in(Box box, Visit visit) {
  for (int y = box.first.y; y <= box.last.y; ++y) {
    for (int x = box.first.x; x <= box.last.x; ++x) visit(Cell{x, y});
  }
}

bool has_same_settings(DecorationLayer one, const DecorationLayer& other) {
  one.tiles = other.tiles;
  return one == other;
}

/// The cells to draw again, as one box for each chunk of the picture.
class StaleCells {
 public:
  explicit StaleCells(Box frame)
      : frame_(frame),
        chunks_{(frame.size().width + kChunkSide - 1) / kChunkSide,
                (frame.size().height + kChunkSide - 1) / kChunkSide},
        boxes_(chunks_.area()) {}

  void add(Box box) {
    box = common_part(box, frame_);
    if (box.first.x > box.last.x || box.first.y > box.last.y) return;
    const auto chunk_of = [&](Cell cell) {
      return Cell{(cell.x - frame_.first.x) / kChunkSide, (cell.y - frame_.first.y) / kChunkSide};
    };
    each_cell_in({chunk_of(box.first), chunk_of(box.last)}, [&](Cell chunk) {
      const Cell corner = frame_.first + Offset{chunk.x * kChunkSide, chunk.y * kChunkSide};
      const Box part = common_part(box, Box::from(corner, {kChunkSide, kChunkSide}));
      std::optional<Box>& stale = boxes_[chunks_.number(chunk)];
      stale = stale.value_or(part).including(part.first).including(part.last);
    });
  }

  const std::vector<std::optional<Box>>& boxes() const { return boxes_; }

 private:
  Box frame_;
  Size chunks_;
  std::vector<std::optional<Box>> boxes_;
};

}  // namespace

/// One update. It keeps a small picture of each art and tile that fills no more than a cell, to copy from.
class Overview::Redrawing {
 public:
  Redrawing(Overview& overview, const Level& level, const Board& board, Scene& scene, int side)
      : overview_(&overview),
        level_(&level),
        board_(&board),
        scene_(&scene),
        side_(side),
        is_exact_(board.size().area() <= kMostExactCells && (scene.painter().needs_headings() || scene.reach() > 0)),
        raster_(side, {-overview.frame_.first.x * side, -overview.frame_.first.y * side}),
        tile_raster_(side) {}

  /// Notes how far the new art of each changed cell reaches, before anything is drawn.
  void find_changed_cells(const Board& old, StaleCells& stale) {
    const void* last = this;
    board_->each_difference(old, [&](Cell cell) {
      if (is_exact_ || std::exchange(last, board_->at(cell).identity()) != board_->at(cell).identity()) measure(cell);
      const int near = overview_->reach_ + (is_exact_ && scene_->painter().needs_headings() ? 1 : 0);
      if (!is_whole) stale.add(widened({cell, cell}, near));
    });
  }

  void find_changed_tiles(const DecorationLayer& old, const DecorationLayer& layer, StaleCells& stale) {
    constexpr int kMostLookedAt = 4096;
    int count = 0;
    layer.tiles.each_difference(old.tiles, [&](Cell cell) {
      if (++count > kMostLookedAt) return;
      for (const Tile tile : {old.tiles.at(cell), layer.tiles.at(cell)}) {
        for (const DrawItem& item : alone(layer, cell, tile, whole_board())) {
          const Rectangle box = bounds_of(item);
          const auto cell_of = [](double x, double y) {
            const auto whole = [](double value) { return static_cast<int>(std::floor(std::clamp(value, -1e6, 1e6))); };
            return Cell{whole(x), whole(y)};
          };
          stale.add({cell_of(box.x, box.y), cell_of(box.x + box.width - 1e-6, box.y + box.height - 1e-6)});
        }
      }
    });
    if (count > kMostLookedAt) stale.add(overview_->frame_);
  }

  /// Returns its pixels.
  Box draw(Box box) {
    clip_ = {pixel_of(box.first), {box.size().width * side_, box.size().height * side_}};
    fill(overview_->image_, clip_.corner, clip_.size, scene_->painter().map().background.value_or(Rgba{0, 0, 0, 0}));
    BoardItems items;
    std::vector<std::pair<const CellArt*, Cell>> copied;
    const void* last = this;
    const CellArt* art = nullptr;
    each_cell_in(common_part(widened(box, overview_->reach_), whole_board()), [&](Cell cell) {
      if (is_exact_ || std::exchange(last, board_->at(cell).identity()) != board_->at(cell).identity())
        art = &art_at(cell);
      if (!art->reaching.empty()) items.add_reaching(*art, cell);
      if (box.including(cell) != box) return;
      is_exact_ ? items.add_inside(*art, cell) : void(copied.emplace_back(art, cell));
    });
    const auto draw_item = [&](const BoardItems::Placed& placed) {
      raster_.draw(overview_->image_, placed.cell, *placed.item, clip_);
    };
    items.draw(draw_item, [&](DecorationLayer::Place place) {
      const bool is_ground = place == DecorationLayer::Place::ground;
      const bool is_bare = level_->decoration.empty();
      if (is_ground) copy_cells(copied, is_bare ? Part::whole : Part::flat);
      for (const DecorationLayer& layer : level_->decoration) {
        if (layer.place == place && !budget_.is_spent()) draw_layer(layer, box);
      }
      if (is_ground && !is_bare) copy_cells(copied, Part::standing);
    });
    return Box::from(clip_.corner, clip_.size);
  }

  bool is_whole = false;  ///< Everything is stale already.

 private:
  enum class Part : std::uint8_t { whole, flat, standing };

  Box whole_board() const { return Box::from({}, board_->size()); }
  Cell pixel_of(Cell cell) const {
    return {(cell.x - overview_->frame_.first.x) * side_, (cell.y - overview_->frame_.first.y) * side_};
  }
  const CellArt& art_at(Cell cell) {
    return is_exact_ ? scene_->art(cell, board_->at(cell)) : scene_->art(board_->at(cell));
  }

  void measure(Cell cell) {
    const CellArt& art = art_at(cell);
    Overhang reach{.right = art.span.width - 1.0, .bottom = art.span.height - 1.0};
    for (const DrawItem& item : art.reaching) reach.include(item, {}, {1, 1}, kLongestSprite);
    // A line or a polygon that leaves its cell is followed into the next.
    overview_->reach_ = std::max({overview_->reach_, reach.cells(), art.reaching.empty() ? 0 : 1});
  }

  /// What one tile of a layer shows within some cells.
  DrawList alone(DecorationLayer layer, Cell cell, Tile tile, Box cells) {
    layer.name = "\none tile";
    layer.tiles = {};
    layer.tiles.set(cell, tile);
    return scene_->painter().draw_decoration(layer, board_->size(), cells.first, cells.last);
  }

  Image picture_of(std::span<const DrawItem> items) {
    Image picture({side_, side_});
    for (const DrawItem& item : items) tile_raster_.draw(picture, {}, item);
    return picture;
  }

  void lay(const Image& picture, Cell cell) {
    const Cell corner = pixel_of(cell);
    for (int y = 0; y < side_; ++y) {
      Rgba* below = &overview_->image_.at(corner + Offset{0, y});
      for (int x = 0; x < side_; ++x, ++below) {
        const Rgba above = picture.at({x, y});
        if (above.alpha == 255 || below->alpha == 0) {
          *below = above;
        } else {
          blend(*below, above);
        }
      }
    }
  }

  void copy_cells(const std::vector<std::pair<const CellArt*, Cell>>& cells, Part part) {
    const CellArt* last = nullptr;
    const Image* picture = nullptr;
    for (const auto& [art, cell] : cells) {
      if (std::exchange(last, art) != art) {
        const auto [known, is_new] = pictures_.try_emplace({art, part});
        const std::span<const DrawItem> items = art->inside;
        if (is_new)
          known->second = picture_of(part == Part::flat ? items.first(art->flat)
                                                        : items.subspan(part == Part::whole ? 0 : art->flat));
        picture = &known->second;
      }
      lay(*picture, cell);
    }
  }

  /// Null for a tile that leaves its cell.
  const Image* tile_picture(const DecorationLayer& layer, Tile tile) {
    const auto [known, is_new] = tiles_.try_emplace({&layer, &tile.sheet.text(), tile.number, tile.flips});
    if (is_new) {
      const DrawList items = alone(layer, {}, tile, widened({}, static_cast<int>(kLongestSprite)));
      if (std::ranges::all_of(items, stays_in_cell)) known->second = picture_of(items);
    }
    return known->second ? &*known->second : nullptr;
  }

  bool can_be_copied(const DecorationLayer& layer) {
    const auto [known, is_new] =
        copyable_.try_emplace(&layer, !is_exact_ && layer.step == Vec2{1, 1} && layer.offset == Vec2{} &&
                                          !layer.repeats_x && !layer.repeats_y);
    if (!is_new || !known->second) return known->second;
    const auto fits = [](const Sheet& sheet) {
      const auto is_apart = [](const auto& tile) { return !tile.second.path.empty() || tile.second.region; };
      return sheet.tile == sheet.cell_pixels() && sheet.offset == Offset{} &&
             std::ranges::none_of(sheet.tiles, is_apart);
    };
    if (std::ranges::all_of(scene_->painter().map().sheets, fits)) return true;
    // Looking at every tile is worth it only when all are drawn.
    known->second = is_whole;
    Tile last;
    if (is_whole) {
      layer.tiles.each([&, &copyable = known->second](Cell /*cell*/, Tile tile) {
        copyable = copyable && (std::exchange(last, tile) == tile || tile_picture(layer, tile) != nullptr);
      });
    }
    return known->second;
  }

  void draw_layer(const DecorationLayer& layer, Box box) {
    const Box cells = common_part(box, whole_board());
    if (can_be_copied(layer)) {
      each_cell_in(cells, [&](Cell cell) {
        const Tile tile = layer.tiles.at(cell);
        if (const Image* picture = tile.empty() ? nullptr : tile_picture(layer, tile)) lay(*picture, cell);
      });
      return;
    }
    // What shows in the margin is the overhang of tiles that touch the board.
    const Box board = whole_board();
    const auto onto_board = [&](Cell cell) {
      return Cell{std::clamp(cell.x, 0, board.last.x), std::clamp(cell.y, 0, board.last.y)};
    };
    DrawList list =
        scene_->painter().draw_decoration(layer, board_->size(), onto_board(box.first), onto_board(box.last));
    for (const DrawItem& item : budget_.admit(std::move(list), box.first, box.last))
      raster_.draw(overview_->image_, {}, item, clip_);
  }

  Overview* overview_;
  const Level* level_;
  const Board* board_;
  Scene* scene_;
  int side_;
  bool is_exact_;  ///< Each cell is drawn for itself, and not copied.
  Raster raster_;
  Raster tile_raster_;
  Region clip_;
  DecorationBudget budget_{overview_->frame_.size(), &scene_->painter()};
  std::map<std::pair<const CellArt*, Part>, Image> pictures_;
  std::map<std::tuple<const DecorationLayer*, const std::string*, int, int>, std::optional<Image>> tiles_;
  std::map<const DecorationLayer*, bool> copyable_;
};

Box Overview::frame_of(const Level& level, Scene& scene) {
  const Overhang overhang = scene.overhang(level);
  const auto whole = [](double cells) { return static_cast<int>(std::ceil(cells - 1e-6)); };
  return {{-whole(overhang.left), -whole(overhang.top)},
          {level.size().width - 1 + whole(overhang.right), level.size().height - 1 + whole(overhang.bottom)}};
}

std::optional<Box> Overview::update(const Level& level, const Board& board, Scene& scene) {
  const Box frame = frame_of(level, scene);
  const Size size = frame.size();
  const int most = std::clamp(longest_side_ / std::max({size.width, size.height, 1}), 1, most_cell_pixels_);
  const int crisp = crisp_cell_pixels(scene.painter().map(), most);
  const int side = 4 * crisp >= 3 * most ? crisp : most;
  const bool is_new = board.size() != board_.size() || frame != frame_ || scene.revision() != art_revision_ ||
                      !std::ranges::equal(decoration_, level.decoration, has_same_settings);
  if (is_new) {
    art_revision_ = scene.revision();
    board_ = Board(board.size());
    frame_ = frame;
    reach_ = scene.reach();
    image_ = Image({size.width * side, size.height * side});
  }
  scene.look_at(board);
  Redrawing redrawing(*this, level, board, scene, side);
  redrawing.is_whole = is_new;
  StaleCells stale(frame);
  if (is_new) stale.add(frame);
  redrawing.find_changed_cells(board_, stale);
  for (std::size_t i = 0; !is_new && i < decoration_.size(); ++i)
    redrawing.find_changed_tiles(decoration_[i], level.decoration[i], stale);

  std::optional<Box> redrawn;
  for (const std::optional<Box>& box : stale.boxes()) {
    if (!box) continue;
    const Box pixels = redrawing.draw(*box);
    redrawn = redrawn.value_or(pixels).including(pixels.first).including(pixels.last);
  }
  board_ = board;
  decoration_ = level.decoration;
  return redrawn;
}

}  // namespace gridwright::editor
