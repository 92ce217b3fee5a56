#pragma once

#include <map>
#include <memory>
#include <optional>
#include <unordered_map>

#include "engine/c/export_loader.hpp"
#include "engine/play/reducer.hpp"
#include "engine/render/painter.hpp"

namespace gridwright::c {

/// An export that is loaded, with what its plays share.
class OpenGame {
 public:
  /// What takes a level's rules to tell.
  struct Facts {
    std::string fingerprint{};
    std::string goal{};
    std::string solution{};
  };
  struct NumberedSprite {
    Sprite image;
    bool is_smooth = false;
  };

  explicit OpenGame(Export contents);

  const Export& contents() const { return contents_; }
  const Level& level(std::size_t index) const { return contents_.levels[index]; }
  /// The error names the level's file.
  Result<Play> start(std::size_t index);
  const Result<Facts>& facts(std::size_t index);
  /// Null for a level with no rules of its own.
  std::shared_ptr<const language::Program> program(std::size_t index) const;
  std::optional<Rgba> background(std::size_t index) const;

  /// Set to the level's art, until it is asked for another's. Pictures that are missing go by the pieces of `start`.
  Painter& painter(std::size_t index, const State& start);
  std::int32_t number_of_sprite(const DrawItem& item);
  const std::vector<NumberedSprite>& sprites() const { return sprites_; }

 private:
  class Images;

  Export contents_;
  std::shared_ptr<Images> images_;
  Painter painter_;
  std::optional<std::size_t> painted_;
  std::optional<std::pair<std::size_t, Play>> latest_start_;
  std::map<std::size_t, Result<Facts>> facts_;
  std::vector<NumberedSprite> sprites_;
  std::unordered_map<const Image*, std::int32_t> sprite_numbers_;
};

}  // namespace gridwright::c
