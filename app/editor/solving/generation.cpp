#include "app/editor/solving/generation.hpp"

#include <algorithm>

#include "engine/base/text.hpp"

namespace gridwright::editor {

Result<Recipe> RecipeForm::recipe() const {
  Recipe made{.count = count, .seed = seed, .maze = maze, .max_states = max_states, .any_win = any_win};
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

Generation::Generation(const SearchContext& context) : task(context.wake), context_(&context) {}

void Generation::start(const Level& pattern) {
  const Result<Recipe> recipe = form.recipe();
  if (!recipe) return;
  task.start(unique_number(), {},
             [pattern, recipe = *recipe, &catalog = context_->catalog](const SolveOptions& limits, Progress& done) {
               return generate_levels(pattern, recipe, limits, &done, catalog);
             });
}

std::span<const Level> Generation::levels() const {
  if (task.is_busy() || task.value() == nullptr) return {};
  return task.value()->levels;
}

}  // namespace gridwright::editor
