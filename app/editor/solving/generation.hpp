#pragma once

#include "app/editor/solving/search_context.hpp"
#include "app/editor/solving/task.hpp"
#include "engine/generate/generator.hpp"

namespace gridwright::editor {

/// The generator's options as the designer types them, in the words of the command line.
struct RecipeForm {
  int count = 6;
  std::uint32_t seed = Recipe{}.seed;
  std::string place;  ///< Separated by spaces or commas.
  bool maze = false;
  std::string minimum;
  bool any_win = false;
  int attempts = 0;  ///< 0 leaves it to the generator.
  std::uint64_t max_states = Recipe{}.max_states;

  Result<Recipe> recipe() const;
};

/// Makes levels from a template. They are kept until the next are made.
class Generation {
 public:
  explicit Generation(const SearchContext& context);

  /// Does nothing if the form has an error.
  void start(const Level& pattern);
  /// Empty while more are being made.
  std::span<const Level> levels() const;

  RecipeForm form;
  Task<Generated> task;

 private:
  const SearchContext* context_;
};

}  // namespace gridwright::editor
