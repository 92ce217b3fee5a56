#pragma once

#include <cstdint>
#include <list>
#include <vector>

#include "engine/render/painter.hpp"

namespace gridwright::editor {

/// What decides the art that something is drawn with.
struct ArtSubject {
  SharedArt project{};
  SharedArt own{};          ///< The level's.
  bool is_bundled = false;  ///< It comes with Gridwright, so the setting counts only if it names a bundled map.
  std::uint64_t key = 0;    ///< The tab's, if it has one.
};
/// With the art that its project had when the level was last joined to it.
ArtSubject art_subject(const Level& level, bool is_bundled = false);
/// Whether a full path is among the levels that come with Gridwright.
bool is_bundled_file(const std::string& path);

/// A painter for each mix of art that has lately been drawn with.
class Painters {
 public:
  struct Entry {
    SharedArt under;  ///< The project's art, or else one of the two that `set_maps` gave.
    SharedArt own;
    Painter painter;
    std::uint64_t revision = 0;  ///< No other entry has it, and it changes with what the painter draws.
    std::uint64_t drawn_for = 0;
    std::uint64_t last_use = 0;
  };

  explicit Painters(Style style) : style_(std::move(style)) {}

  /// `setting` is the map that the designer has chosen, and `bundled` the one for what comes with Gridwright.
  void set_maps(TextureMap setting, TextureMap bundled);
  const Style& style() const { return style_; }
  const TextureMap& setting() const { return *setting_.get(); }
  const TextureMap& bundled() const { return *bundled_.get(); }

  /// It lasts until `tidy`.
  Entry& entry_for(const ArtSubject& subject);
  /// Reads images again that have changed on disk, and forgets painters long unused. Says whether any had changed.
  bool tidy();
  /// Maps whose `base` could not be read. Each is given once.
  std::vector<Error> take_errors() { return std::exchange(errors_, {}); }

 private:
  TextureMap map_of(const SharedArt& under, const SharedArt& own);

  Style style_;
  SharedArt setting_{TextureMap{}};
  SharedArt bundled_{TextureMap{}};
  std::list<Entry> entries_;
  std::uint64_t uses_ = 0;
  std::vector<Error> errors_;
};

}  // namespace gridwright::editor
