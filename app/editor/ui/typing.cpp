#include "app/editor/ui/typing.hpp"

#include "app/editor/platform/imgui_compat.hpp"

namespace gridwright::editor {

bool Typing::type(ImGuiID field, const std::string& text, const std::string& value) {
  if (text_in(field) == nullptr) {
    end_run();
    run_ = Run{field, value};
  }
  run_->text = text;
  has_new_text_ = true;
  notices_.clear();
  return text != (run_->step != 0 ? run_->original : value);
}

void Typing::notify(std::string text) {
  notices_.push_back(std::move(text));
  if (!run_) release_notices();
}

void Typing::release_notices() {
  for (std::string& text : std::exchange(notices_, {})) editor_->notify(std::move(text));
}

void Typing::end_run() {
  run_.reset();
  has_new_text_ = false;
  release_notices();
}

Typing::Target Typing::target() const {
  const Tab* tab = editor_->tab();
  if (tab == nullptr) return {};
  return {tab->key, tab->play.get(), tab->document.revision(), tab->document.selection_revision()};
}

void Typing::before_changes() {
  if (target() != target_) {
    ++scope_;
    if (!has_new_text_) end_run();
  }
  Tab* tab = editor_->tab();
  if (run_ && has_new_text_ && tab != nullptr && tab->document.revision() == run_->step) tab->document.discard_step();
  target_ = target();
}

void Typing::after_changes() {
  const Target before = std::exchange(target_, target());
  const auto& [tab, play, revision, selection] = target_;
  const bool has_moved = tab != std::get<0>(before) || play != std::get<1>(before);
  if (has_moved) ++scope_;
  if (!run_) return;
  if (std::exchange(has_new_text_, false) && !has_moved && editor_->tab() != nullptr) {
    run_->step = revision != std::get<2>(before) ? revision : 0;
    for (std::string& text : editor_->tab()->document.take_notices()) notify(std::move(text));
  }
  if (has_moved || compat::active_control() != run_->field) end_run();
}

}  // namespace gridwright::editor
