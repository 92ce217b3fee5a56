#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <utility>
#include <vector>

#include "engine/level/catalog.hpp"
#include "engine/render/painter.hpp"

namespace gridwright::editor {

/// The texture map in use. Changes are saved at once: to the designer's own file, or for a bundled map to a new copy.
class Textures {
 public:
  /// Copies of bundled maps go into `own_folder`.
  Textures(std::string own_folder, const Catalog& catalog, Style style);

  Painter& painter() { return painter_; }
  const TextureMap& map() const { return painter_.map(); }
  /// A bundled map's name, or a path.
  const std::string& source() const { return source_; }
  bool is_bundled() const;
  /// Changes whenever anything would be drawn differently.
  std::uint64_t revision() const { return revision_; }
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
  std::vector<Error> take_warnings() { return std::exchange(warnings_, {}); }

 private:
  void repaint(TextureMap map);

  std::string own_folder_;
  const Catalog* catalog_;
  std::string source_;
  std::int64_t stamp_ = 0;
  std::vector<TextureMap> earlier_;
  std::uint64_t gesture_ = 0;
  Painter painter_;
  std::vector<Error> warnings_;
  std::uint64_t revision_ = 0;
};

}  // namespace gridwright::editor
