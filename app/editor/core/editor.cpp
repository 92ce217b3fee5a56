#include "app/editor/core/editor.hpp"

#include "app/editor/core/playtests/playtests.hpp"
#include "app/editor/core/searches.hpp"
#include "app/editor/core/surveys.hpp"

namespace gridwright::editor {

Editor::Editor(Host machine, const Catalog& rules, Style style)
    : Workspace(std::move(machine), rules, std::move(style)), searches(std::make_unique<Searches>(*this)) {}

Editor::~Editor() = default;

bool Editor::update(double time) {
  bool news = update_workspace(time);
  news |= searches->update();
  news |= searches->playtests->update();
  news |= update_surveys(*this);
  news |= guide.update(*this);
  return news;
}

bool Editor::is_animating() const {
  return searches->is_busy() || searches->playtests->is_busy() || exporter.is_busy() || has_surveys_to_finish(*this) ||
         (is_playing() && tab()->play->is_playing_back());
}

void Editor::settle() {
  update(now);
  reviewer.finish();
  searches->settle();
  searches->playtests->settle();
  settle_surveys(*this);
  replayer.finish();
  exporter.finish();
}

}  // namespace gridwright::editor
