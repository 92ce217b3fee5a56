#pragma once

#include "app/editor/solving/task.hpp"
#include "engine/generate/generator.hpp"

namespace gridwright::editor {

class Editor;

/// The generator's options as the designer types them, in the words of the command line.
struct RecipeForm {
  int count = 6;
  std::uint32_t seed = Recipe{}.seed;
  std::string place;  ///< Separated by spaces or commas.
  bool maze = false;
  std::string minimum;
  int attempts = 0;  ///< 0 leaves it to the generator.
  std::uint64_t max_states = Recipe{}.max_states;

  Result<Recipe> recipe() const;
};

/// Makes levels from the one that is showing. They are kept until the next are made.
class Generation {
 public:
  explicit Generation(Editor& editor);

  /// Does nothing if the form has an error.
  void start();
  /// Empty while more are being made.
  std::span<const Level> levels() const;
  /// In a tab of its own, as a level that is not saved yet.
  void open(std::size_t index);
  /// Asks for a folder, saves them all there and shows it in the browser.
  void save_all();

  RecipeForm form;
  Task<Generated> task;

 private:
  Editor* editor_;
};

}  // namespace gridwright::editor
