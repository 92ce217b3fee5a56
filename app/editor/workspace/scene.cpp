#include "app/editor/workspace/scene.hpp"

#include "engine/level/from_state.hpp"
#include "engine/render/sprite_orientation.hpp"
#include "engine/rules/basics.hpp"

namespace gridwright::editor {
namespace {

constexpr std::size_t kMostCachedStacks = 100'000;

}  // namespace

CellArt make_art(Painter& painter, std::span<const Piece> pieces, std::uint32_t seed) {
  CellArt art;
  for (DrawItem& item : painter.draw_cell(pieces, seed)) {
    // Once one item reaches out, those above it must wait with it, or it would cover them.
    const bool in_turn = art.reaching.empty() || art.reaching.back().depth != 0;
    (stays_in_cell(item) && in_turn ? art.inside : art.reaching).push_back(std::move(item));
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

void Scene::follow(const Document& document, Textures& textures, const Layers& layers) {
  document_ = &document;
  textures_ = &textures;
  const std::array<std::uint64_t, 3> sources{document.resolver_revision(), textures.revision(), document.level().seed};
  if (sources != sources_ || layers.hidden != layers_.hidden || stacks_.size() > kMostCachedStacks) {
    sources_ = sources;
    layers_ = layers;
    stacks_.clear();
    preview_resolver_.reset();
    live_cells_.clear();
    revision_ = unique_number();
  }
  if (std::exchange(document_revision_, document.revision()) == document.revision()) return;
  for (const void* identity : std::exchange(needing_links_, {})) stacks_.erase(identity);
}

void Scene::expect(const Level& preview) {
  if (document_->resolver().fits(preview)) return preview_resolver_.reset();
  if (!preview_resolver_ || !preview_resolver_->fits(preview))
    preview_resolver_.emplace(preview, document_->resolver().catalog());
}

const CellArt& Scene::art(const Stack& stack) {
  const auto [entry, is_new] = stacks_.try_emplace(stack.identity());
  Cached& cached = entry->second;
  if (!is_new) return cached.art;
  std::vector<Piece> pieces = (preview_resolver_ ? *preview_resolver_ : document_->resolver()).resolve(stack);
  std::erase_if(pieces, [this](const Piece& piece) { return !layers_.shows(piece); });
  for (Piece& piece : pieces) {
    if (complete_links(piece, document_->index())) needing_links_.push_back(stack.identity());
  }
  cached = {stack, make_art(textures_->painter(), pieces, document_->level().seed)};
  return cached.art;
}

const CellArt& Scene::art(const State& state, std::uint64_t state_revision, const Board& start, Cell cell) {
  std::size_t scenery = 0;
  bool any_live = false;
  state.world().each_at(cell, [&](Entity entity) {
    scenery += entity.is_scenery() ? 1U : 0U;
    any_live = any_live || !entity.is_scenery();
  });
  return !any_live && scenery == start.at(cell).size() ? art(start.at(cell)) : live_art(state, state_revision, cell);
}

const CellArt& Scene::live_art(const State& state, std::uint64_t state_revision, Cell cell) {
  if (std::exchange(state_revision_, state_revision) != state_revision) live_cells_.clear();
  const auto [entry, is_new] = live_cells_.try_emplace(state.world().size().number(cell));
  if (!is_new) return entry->second;
  std::vector<Piece> pieces;
  for (const Entity entity : state.entities_at(cell))
    document_->resolver().note_prefab_layer(pieces.emplace_back(piece_of(state, entity)));
  std::erase_if(pieces, [this](const Piece& piece) { return !layers_.shows(piece); });
  return entry->second = make_art(textures_->painter(), pieces, state.setup().seed);
}

const BoardArt& Scene::board_art(const State& state, std::uint64_t state_revision) {
  if (std::exchange(board_art_revision_, state_revision) != state_revision)
    board_art_ = draw_board_overlays(textures_->painter().style(), state);
  return board_art_;
}

}  // namespace gridwright::editor
