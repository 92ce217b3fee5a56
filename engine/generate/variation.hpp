#pragma once

#include "engine/analysis/layout.hpp"
#include "engine/generate/generator.hpp"

namespace gridwright {

/// Makes the attempts of one recipe on one template, from any thread.
class Variation {
 public:
  /// Fails if the recipe cannot apply to the template.
  static Result<Variation> prepare(const Level& pattern, const Recipe& recipe, const Catalog& catalog);

  /// The same for the same number. Nothing if the pieces drawn do not fit.
  std::optional<Level> attempt(int number) const;

 private:
  void take_markers(const Layout& pattern);
  void lift_pieces(const Layout& unmarked);
  Result<Done> check_names(const Layout& layout);

  Recipe recipe_;
  Level base_;  ///< Without the markers and the loose pieces.
  std::vector<Cell> area_;
  std::vector<bool> open_;                      ///< By cell number.
  std::vector<std::vector<EntitySpec>> loose_;  ///< Each goes to a cell of its own.
  std::shared_ptr<const GameLayers> game_;
  EntitySpec wall_;
};

}  // namespace gridwright
