#pragma once

#include <cstdint>
#include <limits>
#include <memory>
#include <unordered_map>

#include "app/editor/model/document.hpp"
#include "app/editor/model/layers.hpp"
#include "app/editor/model/shapes.hpp"
#include "app/editor/workspace/cell_art.hpp"
#include "app/editor/workspace/textures.hpp"
#include "engine/debug/heading_history.hpp"

namespace gridwright::editor {

/// Draw lists for a document's cells, made when first asked for. Cells that share a stack share one, unless its
/// picture depends on where it is. What it gives lasts for the frame.
class Scene {
 public:
  /// Call before each frame. It forgets what the arguments have made stale; they must outlive the frame.
  void follow(const Document& document, Painters::Entry& art, const Layers& layers, bool is_editing = true);
  /// Changes whenever a stack that has been asked for may look different, other than by time or its neighbours.
  std::uint64_t revision() const { return revision_; }
  Painter& painter() const { return *painter_; }

  /// Picks the frames of animations. Call between frames.
  void set_time(double seconds) { seconds_ = seconds; }
  /// The earliest time at which something asked for since the last call looks different.
  std::optional<double> take_next_frame();

  /// Call before drawing the level that a gesture would leave, which may have prefabs that the document lacks.
  void expect(const Level& preview);
  /// Names the board whose cells `art` is about to be asked for. One that is only tried out is remembered apart.
  void look_at(const Board& board, bool is_trial = false);
  /// `stack` is what is shown on that cell.
  const CellArt& art(Cell cell, const Stack& stack);
  /// As it looks in the middle of others like it.
  const CellArt& art(const Stack& stack) { return timely(cached(stack)).art; }
  bool depends_on_place(const Stack& stack) { return cached(stack).depends_on_place; }
  DrawList decoration(const DecorationLayer& layer, Size board, Box cells);

  /// Call before asking for the cells of a game.
  void follow_play(const Timeline& timeline);
  /// A cell of a game in progress, which is drawn afresh only where something can change. `look_at` has its start.
  const CellArt& art(const State& state, std::uint64_t state_revision, Cell cell);
  /// The same, for a state whose scenery may not be the level's.
  const CellArt& live_art(const State& state, std::uint64_t state_revision, Cell cell);
  /// The entities of a cell that show, as a draw list's items number them.
  std::vector<Entity> shown_entities(const State& state, Cell cell) const;
  const BoardArt& board_art(const State& state, std::uint64_t state_revision);

  /// How many cells from its own a sprite of the game's art can reach.
  int reach();
  /// The pixels across a cell in most of the game's own art. Zero if it has none.
  int cell_pixels();
  /// How far the level's sprites reach past its board.
  Overhang overhang(const Level& level);

 private:
  struct Drawn {
    Stack stack{};
    CellArt art{};
    double since = 0;  ///< It is right from then until `until`.
    double until = -1;
  };
  struct Cached : Drawn {
    std::vector<Piece> pieces{};  ///< Kept only if it has to be drawn again.
    std::vector<Symbol> appearances{};
    bool depends_on_place = false;
  };
  struct Places {
    Board board;
    std::unordered_map<unsigned, Drawn> cells;
  };
  struct Measures {
    int reach = 0;
    int cell_pixels = 0;
  };
  struct KnownOverhang {
    Board board;
    std::vector<DecorationLayer> decoration;
    Overhang overhang;
  };

  Cached& cached(const Stack& stack);
  Cached& timely(Cached& entry);
  /// Says whether it is still right, and then notes when it no longer will be.
  bool lasts(const Drawn& drawn);
  void draw(Drawn& drawn, std::span<const Piece> pieces, std::uint32_t seed, Surroundings surroundings);
  bool is_as_at_start(const State& state, Cell cell) const;
  const Measures& measures();
  Places& places() { return is_trial_ ? trial_ : placed_; }

  const Document* document_ = nullptr;
  Painter* painter_ = nullptr;
  std::optional<Resolver> preview_resolver_;
  Layers layers_;
  bool draws_aids_ = true;
  std::array<std::uint64_t, 3> sources_{};
  std::uint64_t document_revision_ = 0;
  std::uint64_t state_revision_ = 0;
  std::uint64_t revision_ = 0;
  double seconds_ = 0;
  double next_frame_ = std::numeric_limits<double>::infinity();
  std::unordered_map<const void*, Cached> stacks_;
  std::vector<const void*> needing_links_;  ///< Stacks whose look depends on who links to them.
  Places placed_;
  Places trial_;
  bool is_trial_ = false;
  std::unordered_map<unsigned, Drawn> live_cells_;
  HeadingHistory heading_history_;
  const Headings* headings_ = nullptr;
  BoardArt board_art_;
  std::uint64_t board_art_revision_ = 0;
  std::optional<Measures> measures_;
  std::optional<KnownOverhang> overhang_;
};

}  // namespace gridwright::editor
