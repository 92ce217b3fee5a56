#include "app/editor/workspace/cell_art.hpp"

#include <algorithm>
#include <cmath>

#include "engine/render/sprite_orientation.hpp"
#include "engine/rules/basics.hpp"

namespace gridwright::editor {

DrawList CellArt::items() const {
  DrawList all = inside;
  all.insert(all.end(), reaching.begin(), reaching.end());
  return all;
}

CellArt make_art(DrawList list, std::span<const Piece> pieces) {
  CellArt art;
  const std::vector<DrawOrder> orders = draw_order(list, {});
  for (std::size_t i = 0; i < list.size(); ++i) {
    const DrawOrder& order = orders[i];
    if (order.depth == 0 && order.row == 0 && !order.reaches) {
      art.flat += order.stands ? 0U : 1U;
      art.inside.push_back(std::move(list[i]));
    } else {
      art.orders.push_back(order);
      art.reaching.push_back(std::move(list[i]));
    }
  }
  for (const Piece& piece : pieces) {
    if (span_of(piece).area() > art.span.area()) art.span = span_of(piece);
    art.blocking = art.blocking || piece.has<Blocking>() || piece.has<Pushable>();
    for (const Piece::Component& component : piece.components) {
      const Traits* traits = component.schema->traits;
      if (traits != nullptr && traits->add_penalties != nullptr) traits->add_penalties(piece, art.penalties);
    }
  }
  return art;
}

double pixels_per_cell(const DrawItem& item) {
  return item.sprite->size.width / std::max(std::hypot(item.place.right.x, item.place.right.y), 1e-6);
}

void Overhang::include(const DrawItem& item, Cell cell, Size board, double most) {
  if (!item.sprite) return;
  const Rectangle box = bounds_of(item);
  const auto widen = [most](double& side, double length) {
    if (length > 1e-6) side = std::max(side, std::min(length, most));
  };
  widen(left, -(cell.x + box.x));
  widen(top, -(cell.y + box.y));
  widen(right, cell.x + box.x + box.width - board.width);
  widen(bottom, cell.y + box.y + box.height - board.height);
}

int Overhang::cells() const { return static_cast<int>(std::ceil(std::max({left, top, right, bottom}) - 1e-6)); }

void BoardItems::add_inside(const CellArt& art, Cell cell) {
  if (!art.inside.empty()) cells_.emplace_back(&art, cell);
}

void BoardItems::add_reaching(const CellArt& art, Cell cell) {
  for (std::size_t i = 0; i < art.reaching.size(); ++i) {
    reaching_.push_back({&art.reaching[i], cell, {}, art.orders[i]});
    reaching_.back().order.row += cell.y;
  }
}

void BoardItems::draw(const std::function<void(const Placed&)>& draw_item,
                      const std::function<void(DecorationLayer::Place)>& decorate) {
  std::ranges::stable_sort(reaching_, [](const Placed& one, const Placed& other) {
    return one.order != other.order ? one.order < other.order : reads_before(one.cell, other.cell);
  });
  auto next = reaching_.begin();
  const auto draw_before = [&](DrawOrder order) {
    for (; next != reaching_.end() && next->order < order; ++next) draw_item(*next);
  };
  decorate(DecorationLayer::Place::under);
  draw_before({});
  for (const auto& [art, cell] : cells_) {
    for (const DrawItem& item : std::span(art->inside).first(art->flat)) draw_item({&item, cell});
  }
  draw_before({0, true, -kLargestSide});
  decorate(DecorationLayer::Place::ground);
  for (const auto& [art, cell] : cells_) {
    draw_before({0, true, cell.y});
    for (const DrawItem& item : std::span(art->inside).subspan(art->flat)) draw_item({&item, cell});
  }
  std::for_each(next, reaching_.end(), draw_item);
  decorate(DecorationLayer::Place::over);
}

}  // namespace gridwright::editor
