#include "engine/c/open_game.hpp"

#include <cmath>
#include <utility>

#include "engine/base/text.hpp"
#include "engine/c/png.hpp"
#include "engine/level/own_rules.hpp"
#include "engine/level/resolver.hpp"
#include "engine/play/fingerprint.hpp"
#include "engine/play/goal_text.hpp"
#include "engine/play/prelude.hpp"
#include "engine/render/map_layers.hpp"
#include "engine/render/stand_ins.hpp"

namespace gridwright::c {

class OpenGame::Images : public ImageSource {
 public:
  explicit Images(std::map<std::string, std::string> files) : files_(std::move(files)) {}

  Result<Image> image(const std::string& path) const override {
    const auto file = files_.find(path);
    return file != files_.end() ? decode_png(file->second) : Error{path, "", "not in the export"};
  }
  void write_label(Image& image, const std::string& label) const override { draw_stand_in(image, label, *start); }

  const State* start = nullptr;

 private:
  std::map<std::string, std::string> files_;
};

OpenGame::OpenGame(Export contents)
    : contents_(std::move(contents)),
      images_(std::make_shared<Images>(std::exchange(contents_.images, {}))),
      painter_({}, standard_style(), images_) {
  // With no art, the aids are all that tells pieces of one shape apart.
  if (contents_.atlas.entries.empty()) contents_.atlas.shows_aids = true;
  const auto rules = contents_.levels.empty() ? nullptr : program(0);
  if (!rules) return;
  if (contents_.name.empty()) contents_.name = prelude_setting(*rules, "title");
  if (contents_.author.empty()) contents_.author = prelude_setting(*rules, "author");
}

Result<Play> OpenGame::start(std::size_t index) {
  if (!latest_start_ || latest_start_->first != index) {
    Result<Play> play = Reducer::init(level(index));
    if (!play) return play.error().in_file(index < contents_.files.size() ? contents_.files[index] : "");
    latest_start_.emplace(index, *std::move(play));
  }
  return latest_start_->second;
}

const Result<OpenGame::Facts>& OpenGame::facts(std::size_t index) {
  if (const auto known = facts_.find(index); known != facts_.end()) return known->second;
  const Result<Play> play = start(index);
  if (!play) return facts_.emplace(index, play.error()).first->second;
  const State& state = play->state;
  std::vector<std::string> goal;
  for (GoalStep& step : goal_steps(state)) goal.push_back(std::move(step.text));
  for (std::string& way : ways_to_lose(state)) goal.push_back(std::move(way));
  std::vector<Action> solution = level(index).solution.value_or(std::vector<Action>());
  std::erase_if(solution, [&](Action action) { return !state.actions().contains(action); });
  return facts_.emplace(index, Facts{fingerprint_of(state), join(goal, "\n"), state.actions().text(solution)})
      .first->second;
}

std::shared_ptr<const language::Program> OpenGame::program(std::size_t index) const {
  if (level(index).rules.empty()) return nullptr;
  return program_of(level(index), Resolver(level(index), standard_catalog()));
}

std::optional<Rgba> OpenGame::background(std::size_t index) const {
  const TextureMap* own = level(index).art.get();
  return own != nullptr && own->background ? own->background : contents_.atlas.background;
}

Painter& OpenGame::painter(std::size_t index, const State& start) {
  images_->start = &start;
  const TextureMap* own = level(index).art.get();
  if (!painted_ || level(*painted_).art.get() != own)
    painter_.set_map(own != nullptr ? merged_maps(*own, contents_.atlas) : contents_.atlas);
  painted_ = index;
  return painter_;
}

std::int32_t OpenGame::number_of_sprite(const DrawItem& item) {
  // Anything coarser is taken for pixel art, as in the editor.
  constexpr double kLeastSmoothPixels = 96;
  const auto [entry, is_new] =
      sprite_numbers_.try_emplace(item.sprite.get(), static_cast<std::int32_t>(sprites_.size()));
  if (is_new) {
    const double cells = std::max(1.0, std::hypot(item.place.right.x, item.place.right.y));
    sprites_.push_back({item.sprite, item.sprite->size.width >= kLeastSmoothPixels * cells});
  }
  return entry->second;
}

}  // namespace gridwright::c
