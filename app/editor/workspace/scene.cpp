#include "app/editor/workspace/scene.hpp"

#include <algorithm>
#include <cmath>

#include "engine/level/from_state.hpp"
#include "engine/level/looks.hpp"
#include "engine/render/terrain.hpp"

namespace gridwright::editor {
namespace {

constexpr std::size_t kMostCachedStacks = 100'000;
constexpr std::size_t kMostCachedCells = 150'000;
constexpr double kNever = std::numeric_limits<double>::infinity();

bool always_shows_aids(const TextureMap& map) {
  return map.shows_aids && std::ranges::count(map.entries, std::optional(false), &TextureEntry::shows_aids) == 0;
}

}  // namespace

void Scene::follow(const Document& document, Painters::Entry& art, const Layers& layers, bool is_editing) {
  document_ = &document;
  painter_ = &art.painter;
  const std::array<std::uint64_t, 3> sources{document.resolver_revision(), art.revision, document.level().seed};
  const bool draws_aids = is_editing || always_shows_aids(painter_->map());
  if (sources[1] != sources_[1]) measures_.reset();
  if (sources != sources_ || layers.hidden != layers_.hidden || draws_aids != draws_aids_ ||
      stacks_.size() > kMostCachedStacks) {
    sources_ = sources;
    layers_ = layers;
    draws_aids_ = draws_aids;
    stacks_.clear();
    preview_resolver_.reset();
    placed_ = trial_ = {};
    live_cells_.clear();
    board_art_revision_ = 0;
    overhang_.reset();
    revision_ = unique_number();
  }
  if (placed_.cells.size() + trial_.cells.size() > kMostCachedCells) placed_ = trial_ = {};
  if (std::exchange(document_revision_, document.revision()) == document.revision()) return;
  for (const void* identity : std::exchange(needing_links_, {})) {
    const auto found = stacks_.find(identity);
    if (found == stacks_.end()) continue;
    if (found->second.depends_on_place) placed_ = trial_ = {};
    stacks_.erase(found);
  }
}

std::optional<double> Scene::take_next_frame() {
  const double next = std::exchange(next_frame_, kNever);
  return std::isfinite(next) ? std::optional(next) : std::nullopt;
}

void Scene::expect(const Level& preview) {
  if (document_->resolver().fits(preview)) return preview_resolver_.reset();
  if (!preview_resolver_ || !preview_resolver_->fits(preview))
    preview_resolver_.emplace(preview, document_->resolver().catalog());
}

void Scene::look_at(const Board& board, bool is_trial) {
  is_trial_ = is_trial;
  Places& known = places();
  const Size size = board.size();
  if (size != known.board.size()) known.cells.clear();
  if (!known.cells.empty()) {
    board.each_difference(known.board, [&](Cell cell) {
      known.cells.erase(size.number(cell));
      for (const Offset way : kMaskNeighbours) {
        if (size.contains(cell + way)) known.cells.erase(size.number(cell + way));
      }
    });
  }
  known.board = board;
}

bool Scene::lasts(const Drawn& drawn) {
  if (seconds_ < drawn.since || seconds_ >= drawn.until) return false;
  next_frame_ = std::min(next_frame_, drawn.until);
  return true;
}

void Scene::draw(Drawn& drawn, std::span<const Piece> pieces, std::uint32_t seed, Surroundings surroundings) {
  surroundings.seconds = seconds_;
  surroundings.is_editing = draws_aids_;
  painter_->take_next_frame();
  drawn.art = make_art(painter_->draw_cell(pieces, seed, surroundings), pieces);
  drawn.until = painter_->take_next_frame().value_or(kNever);
  drawn.since = std::isfinite(drawn.until) ? seconds_ : -kNever;
  next_frame_ = std::min(next_frame_, drawn.until);
}

Scene::Cached& Scene::cached(const Stack& stack) {
  const auto [found, is_new] = stacks_.try_emplace(stack.identity());
  Cached& entry = found->second;
  if (!is_new) return entry;
  entry.stack = stack;
  entry.pieces = (preview_resolver_ ? *preview_resolver_ : document_->resolver()).resolve(stack);
  std::erase_if(entry.pieces, [this](const Piece& piece) { return !layers_.shows(piece); });
  for (Piece& piece : entry.pieces) {
    if (complete_links(piece, document_->index())) needing_links_.push_back(stack.identity());
    if (const auto appearance = piece.get<Appearance>()) entry.appearances.push_back(appearance->name);
  }
  const Painter::Dependence dependence = painter_->dependence_of(entry.pieces);
  entry.depends_on_place = dependence.on_place;
  if (!dependence.on_place && !dependence.on_time) {
    draw(entry, entry.pieces, document_->level().seed, {});
    entry.pieces = {};
  }
  return entry;
}

Scene::Cached& Scene::timely(Cached& entry) {
  if (lasts(entry)) return entry;
  const auto everywhere = [](Cell /*cell*/, Symbol /*appearance*/) { return true; };
  draw(entry, entry.pieces, document_->level().seed, {{1, 1}, {3, 3}, everywhere});
  return entry;
}

const CellArt& Scene::art(Cell cell, const Stack& stack) {
  Cached& shared = cached(stack);
  const Board& board = places().board;
  if (!shared.depends_on_place || !board.size().contains(cell)) return timely(shared).art;
  Drawn& drawn = places().cells[board.size().number(cell)];
  if (drawn.stack.identity() == stack.identity() && lasts(drawn)) return drawn.art;
  // The painter is at work while it asks, so the neighbours are looked up beforehand.
  for (const Offset way : kMaskNeighbours) cached(board.at(cell + way));
  const auto has = [&](Cell other, Symbol appearance) {
    return std::ranges::count(cached(board.at(other)).appearances, appearance) > 0;
  };
  drawn.stack = stack;
  draw(drawn, shared.pieces, document_->level().seed, {cell, board.size(), has});
  return drawn.art;
}

DrawList Scene::decoration(const DecorationLayer& layer, Size board, Box cells) {
  painter_->take_next_frame();
  DrawList list = painter_->draw_decoration(layer, board, cells.first, cells.last, seconds_);
  next_frame_ = std::min(next_frame_, painter_->take_next_frame().value_or(kNever));
  return list;
}

void Scene::follow_play(const Timeline& timeline) {
  headings_ = painter_->needs_headings() ? &heading_history_.at(timeline) : nullptr;
}

bool Scene::is_as_at_start(const State& state, Cell cell) const {
  if (!state.world().size().contains(cell)) return true;
  std::size_t scenery = 0;
  bool any_live = false;
  state.world().each_at(cell, [&](Entity entity) {
    scenery += entity.is_scenery() ? 1U : 0U;
    any_live = any_live || !entity.is_scenery();
  });
  return !any_live && scenery == placed_.board.at(cell).size();
}

const CellArt& Scene::art(const State& state, std::uint64_t state_revision, Cell cell) {
  const Stack& stack = placed_.board.at(cell);
  const auto is_unchanged = [&](Offset way) { return is_as_at_start(state, cell + way); };
  if (is_unchanged({}) && (!depends_on_place(stack) || std::ranges::all_of(kMaskNeighbours, is_unchanged)))
    return art(cell, stack);
  return live_art(state, state_revision, cell);
}

std::vector<Entity> Scene::shown_entities(const State& state, Cell cell) const {
  std::vector<Entity> entities = state.entities_at(cell);
  if (std::ranges::count(layers_.hidden, true) == 0) return entities;
  std::erase_if(entities, [&](Entity entity) {
    Piece piece = piece_of(state, entity);
    document_->resolver().note_prefab_layer(piece);
    return !layers_.shows(piece);
  });
  return entities;
}

const CellArt& Scene::live_art(const State& state, std::uint64_t state_revision, Cell cell) {
  if (std::exchange(state_revision_, state_revision) != state_revision) live_cells_.clear();
  Drawn& drawn = live_cells_[state.world().size().number(cell)];
  if (lasts(drawn)) return drawn.art;
  const std::vector<Entity> entities = shown_entities(state, cell);
  std::vector<Piece> pieces;
  pieces.reserve(entities.size());
  for (const Entity entity : entities) pieces.push_back(piece_of(state, entity));
  const Headings none;
  Surroundings surroundings = surroundings_in(state, cell, none);
  if (headings_ != nullptr) {
    surroundings.heading = [&](std::size_t piece) { return headings_->heading(entities[piece]); };
    surroundings.home = [&](std::size_t piece) { return headings_->home(entities[piece]); };
  }
  draw(drawn, pieces, state.setup().seed, std::move(surroundings));
  return drawn.art;
}

const BoardArt& Scene::board_art(const State& state, std::uint64_t state_revision) {
  if (std::exchange(board_art_revision_, state_revision) != state_revision)
    board_art_ = painter_->draw_board_art(state);
  return board_art_;
}

}  // namespace gridwright::editor
