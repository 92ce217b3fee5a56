#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <unordered_map>

#include "app/editor/model/document.hpp"
#include "app/editor/model/layers.hpp"
#include "app/editor/workspace/textures.hpp"

namespace gridwright::editor {

/// How one cell looks, and what the overlays say of it.
struct CellArt {
  DrawList inside;    ///< Within the cell at depth 0, which is nearly everything.
  DrawList reaching;  ///< The rest, to be sorted by depth across the board.
  Size span{1, 1};    ///< The cells that its widest piece covers.
  bool blocking = false;
  Penalties penalties;
};

CellArt make_art(Painter& painter, std::span<const Piece> pieces, std::uint32_t seed);

/// Draw lists for a document's cells, made when first asked for and shared between cells that share a stack.
class Scene {
 public:
  /// Call before each frame. It forgets what the arguments have made stale; they must outlive the frame.
  void follow(const Document& document, Textures& textures, const Layers& layers);
  /// Changes whenever a stack that has been asked for may look different.
  std::uint64_t revision() const { return revision_; }

  const CellArt& art(const Stack& stack);
  /// Call before drawing the level that a gesture would leave, which may have prefabs that the document lacks.
  void expect(const Level& preview);
  /// A cell of a game in progress, which is drawn afresh only where something can change.
  const CellArt& art(const State& state, std::uint64_t state_revision, const Board& start, Cell cell);
  /// The same, for a state whose scenery may not be the level's.
  const CellArt& live_art(const State& state, std::uint64_t state_revision, Cell cell);
  const BoardArt& board_art(const State& state, std::uint64_t state_revision);

 private:
  struct Cached {
    Stack stack;
    CellArt art;
  };

  const Document* document_ = nullptr;
  Textures* textures_ = nullptr;
  std::optional<Resolver> preview_resolver_;
  Layers layers_;
  std::array<std::uint64_t, 3> sources_{};
  std::uint64_t document_revision_ = 0;
  std::uint64_t state_revision_ = 0;
  std::uint64_t revision_ = 0;
  std::unordered_map<const void*, Cached> stacks_;
  std::vector<const void*> needing_links_;  ///< Stacks whose look depends on who links to them.
  std::unordered_map<unsigned, CellArt> live_cells_;
  BoardArt board_art_;
  std::uint64_t board_art_revision_ = 0;
};

}  // namespace gridwright::editor
