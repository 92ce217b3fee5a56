#pragma once

#include <memory>

#include "app/cli/inputs.hpp"
#include "engine/platform/overwrite_guard.hpp"
#include "engine/render/painter.hpp"

namespace gridwright::cli {

/// `--textures`, for a LevelArt.
Option textures_option(std::string& textures);

/// The art that a command draws each level with: its own, over what the user has named, or else its project's, or else
/// the bundled art. Levels in a row with the same art share a painter.
class LevelArt {
 public:
  /// `textures` is empty if the user has named none.
  static Result<LevelArt> open(const std::string& textures, Console& console);

  /// Makes the art's files inputs of `guard`. A level of an exported pack is known by its `file`, and gets the atlas.
  Result<std::shared_ptr<Painter>> painter_for(const Level& level, OverwriteGuard& guard, const std::string& file = "");
  /// Warns once of each image that the painter could not have. `file` is named where no image is to blame.
  void warn_of_missing(Painter& painter, const std::string& file);

 private:
  LevelArt(TextureMap map, bool is_chosen, Console& console)
      : map_(std::move(map)), is_chosen_(is_chosen), console_(&console) {}

  void warn_once(const Error& warning);

  TextureMap map_;
  bool is_chosen_;
  Console* console_;
  std::shared_ptr<Painter> painter_;
  SharedArt own_;  ///< What `painter_` was made for, with the next two.
  SharedArt atlas_;
  std::shared_ptr<const Project> project_;
  std::set<std::string> warned_;
};

}  // namespace gridwright::cli
