#include "app/editor/solving/generation.hpp"

#include <algorithm>

#include "app/editor/workspace/file_actions.hpp"
#include "engine/base/text.hpp"
#include "engine/interchange/numbered_levels.hpp"

namespace gridwright::editor {

Result<Recipe> RecipeForm::recipe() const {
  Recipe made{.count = count, .seed = seed, .maze = maze, .max_states = max_states};
  if (attempts > 0) made.attempts = attempts;
  std::string words = place;
  std::ranges::replace(words, ',', ' ');
  for (const std::string_view word : split(words, ' ')) {
    if (word.empty()) continue;
    Result<Scatter> scatter = parse_scatter(word);
    if (!scatter) return Error{"", "Place", scatter.error().message};
    made.place.push_back(*std::move(scatter));
  }
  if (trim(minimum).empty()) return made;
  const Result<CountRange> range = parse_count_range(trim(minimum));
  if (!range) return Error{"", "Minimum", range.error().message};
  made.minimum = *range;
  return made;
}

Generation::Generation(Editor& editor) : task(editor.host.wake), editor_(&editor) {}

void Generation::start() {
  const Result<Recipe> recipe = form.recipe();
  if (!recipe) return;
  Level pattern = editor_->tab()->document.level();
  if (pattern.name.empty()) pattern.name = editor_->tab()->title();
  task.start(unique_number(), {},
             [pattern, recipe = *recipe, &catalog = editor_->catalog](const SolveOptions& limits, Progress& done) {
               return generate_levels(pattern, recipe, limits, &done, catalog);
             });
}

std::span<const Level> Generation::levels() const {
  if (task.is_busy() || task.value() == nullptr) return {};
  return task.value()->levels;
}

void Generation::open(std::size_t index) {
  // It is in no file yet, so closing it must ask.
  if (index < levels().size()) editor_->add_tab(levels()[index]).saved_revision = 0;
}

void Generation::save_all() {
  const auto save = [editor = editor_,
                     made = std::vector(levels().begin(), levels().end())](const std::string& folder) {
    const auto saved = save_numbered(made, folder, editor->catalog);
    if (!saved) return editor->complain("The levels were not saved", saved.error());
    open_path(*editor, folder);
  };
  editor_->ask(FileRequest{"Save the levels in a new folder",
                           FileRequest::Kind::new_folder,
                           {},
                           working_folder(*editor_),
                           "generated",
                           save});
}

}  // namespace gridwright::editor
