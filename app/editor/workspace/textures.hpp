#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <utility>
#include <vector>

#include "app/editor/workspace/painters.hpp"
#include "engine/level/catalog.hpp"

namespace gridwright::editor {

/// The texture map in use. Changes are saved at once: to the designer's own file, or for a bundled map to a new one
/// that holds only them.
class Textures {
 public:
  /// Those new maps go into `own_folder`.
  Textures(std::string own_folder, const Catalog& catalog, Style style);

  /// `shown` says what is in front, whenever it is asked.
  void follow(std::function<ArtSubject()> shown) { shown_ = std::move(shown); }
  /// For what is in front: its project's art or else the map in use, with the level's own on top.
  Painters::Entry& shown() const;
  Painter& painter() const { return shown().painter; }
  const TextureMap& map() const { return painter().map(); }
  /// For any other level.
  Painters::Entry& art_for(const ArtSubject& subject) const { return painters_.entry_for(subject); }

  /// The map in use as its file has it, and the bundled one that it is or that it builds on.
  const TextureMap& own_map() const { return painters_.setting(); }
  const TextureMap& bundled() const { return painters_.bundled(); }
  /// What `change` is given: that, or for a bundled map an empty one that builds on it.
  const TextureMap& changeable() const { return is_bundled() ? blank_ : own_map(); }
  /// A bundled map's name, or a path.
  const std::string& source() const { return source_; }
  bool is_bundled() const;
  /// Changes whenever what is in front would be drawn differently.
  std::uint64_t revision() const { return shown().revision; }
  /// The sources to choose from: bundled, copied and current.
  std::vector<std::string> sources() const;

  Result<Done> use(const std::string& source);
  /// Consecutive changes with the same non-zero `gesture` are undone together.
  Result<Done> change(const std::function<void(TextureMap&)>& edit, std::uint64_t gesture = 0);
  /// A map serves many levels, so its changes are taken back here and not in any level's history.
  Result<Done> undo();
  bool can_undo() const { return !earlier_.empty(); }
  Result<Done> save_as(const std::string& path);
  /// Reads the map and its images again if they have changed on disk. Returns whether they had.
  bool reload_changed();

  /// What is doubtful about the map that was last read. Each is given once.
  std::vector<Error> take_warnings();

 private:
  /// Makes it the map in use. `source_` must name it already.
  void set_map(TextureMap map);

  std::string own_folder_;
  const Catalog* catalog_;
  std::string source_;
  std::int64_t stamp_ = 0;
  TextureMap blank_;
  std::vector<TextureMap> earlier_;
  std::uint64_t gesture_ = 0;
  mutable Painters painters_;
  std::function<ArtSubject()> shown_;
  std::uint64_t restyled_tab_ = 0;  ///< A bundled level on which the designer has changed the map, to see that done.
  std::vector<Error> warnings_;
};

}  // namespace gridwright::editor
