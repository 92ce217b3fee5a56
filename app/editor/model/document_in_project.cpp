// How a Document keeps in step with its project. Each has a history of its own. A level's steps are brought up to the
// project as it is now when they are next shown, so undoing in one level never takes back what was done in another.

#include <algorithm>

#include "app/editor/model/document.hpp"
#include "app/editor/model/sharing.hpp"
#include "engine/formats/solution_json.hpp"

namespace gridwright::editor {

void Document::join(std::shared_ptr<ProjectDocument> project, std::string file) {
  file_ = std::move(file);
  if (project_ == project) return;
  project_ = std::move(project);
  self_ = std::make_shared<Document*>(this);
  project_->know(self_);
  for (Step& step : history_) step.passages = project_->passages().size();
  follow_project();
}

bool Document::catch_up(Step& step) {
  if (!project_ || !step.level.membership) return false;
  const std::shared_ptr<const Project>& now = project_->contents().project;
  const auto& passages = project_->passages();
  Level& level = step.level;
  if (step.passages == passages.size() &&
      (level.membership->project == now || level.membership->project->definitions == now->definitions)) {
    level.membership->project = now;
    return false;
  }
  // The project's rules may add, drop or reorder actions.
  const auto under = [this](Level before, const std::shared_ptr<const Project>& project) {
    const Value names = before.solution ? actions_value(*before.solution, rules_for(before, *catalog_)->actions())
                                        : before.unread["solution"];
    Level after = rejoined(std::move(before), project);
    std::ignore = read_solution(names, after, *catalog_);
    return after;
  };
  for (; step.passages < passages.size(); ++step.passages) {
    const ProjectDocument::Passage& passage = passages[step.passages];
    level = under(std::move(level), passage.from);
    const auto earlier = step.earlier_forms.find({passage.to.get(), passage.from.get()});
    const Level before = level;
    if (earlier != step.earlier_forms.end()) {
      level = earlier->second;
    } else {
      // Only an old step can refuse, as the project asked the one that was showing.
      std::ignore = pass(level, file_, passage);
    }
    step.earlier_forms.insert_or_assign({passage.from.get(), passage.to.get()}, before);
  }
  level = under(std::move(level), now);
  if (level.minimum || level.solution) step.claim.reset();
  step.revision = unique_number();
  return true;
}

void Document::follow_project() {
  if (!project_ || (seen_project_ == project_->revision())) return;
  seen_project_ = project_->revision();
  show_step();
}

Refusal Document::edit_project(ProjectEdit edit) {
  edit.origin = key_;
  const std::uint64_t before = project_->revision();
  if (Refusal refusal = project_->edit(std::move(edit))) return refusal;
  if (project_->revision() == before) return {};
  history_.resize(current_ + 1);
  gesture_ = 0;
  follow_project();
  return {};
}

bool Document::edit_game_text(const std::string& label, std::vector<std::string> lines, std::uint64_t gesture) {
  const auto change = [&](Project& project) { project.definitions.rules = std::move(lines); };
  const Refusal refusal = edit_project({.label = label, .change = change, .gesture = gesture});
  if (refusal) notify(*refusal);
  return !refusal;
}

Result<std::uint64_t> Document::edit_shared_part(const std::string& label, Level& edited, std::uint64_t gesture) {
  if (!project_ || !edited.membership) return 0;
  share_what_is_needed(edited);
  Definitions shared = shared_part(edited);
  std::uint64_t serial = 0;
  if (shared != project_->project().definitions) {
    serial = unique_number();
    const auto change = [&](Project& project) { project.definitions = std::move(shared); };
    if (Refusal refusal =
            project_->edit({.label = label, .change = change, .gesture = gesture, .origin = key_, .serial = serial}))
      return Error{"", "", *refusal};
  } else if (project_->can_redo() && project_->history()[project_->current_step() + 1].edit.origin == key_) {
    project_->forget_redo();
  }
  edited.membership->project = project_->contents().project;
  return serial;
}

const ProjectDocument::Step* Document::shared_step(bool forwards) const {
  if (!project_ || !(forwards ? project_->can_redo() : project_->can_undo())) return nullptr;
  const ProjectDocument::Step& step = project_->history()[project_->current_step() + (forwards ? 1 : 0)];
  if (step.edit.origin != key_) return nullptr;
  if (forwards)
    return current_ + 1 == history_.size() || step.edit.serial <= history_[current_ + 1].serial ? &step : nullptr;
  return current_ == 0 || step.edit.serial >= history_[current_].serial ? &step : nullptr;
}

bool Document::can_undo() const { return current_ > 0 || shared_step(false) != nullptr; }
bool Document::can_redo() const { return current_ + 1 < history_.size() || shared_step(true) != nullptr; }

std::optional<std::size_t> Document::own_step(bool forwards) const {
  if (forwards ? current_ + 1 == history_.size() : current_ == 0) return std::nullopt;
  const ProjectDocument::Step* shared = shared_step(forwards);
  if (shared != nullptr && shared->edit.serial != history_[current_ + (forwards ? 1 : 0)].serial) return std::nullopt;
  return forwards ? current_ + 1 : current_ - 1;
}

bool Document::travel(bool forwards) {
  const std::optional<std::size_t> own = own_step(forwards);
  if (shared_step(forwards) == nullptr && !own) return false;
  // Else redo would first bring back an earlier shared edit that was undone in the project's tab.
  if (const ProjectDocument::Step* undone = shared_step(true);
      !forwards && own && undone != nullptr && undone->edit.serial < history_[current_].serial)
    project_->forget_redo();
  if (shared_step(forwards) != nullptr) {
    if (const Refusal refusal = forwards ? project_->redo() : project_->undo()) {
      notify(*refusal);
      return false;
    }
  }
  const auto is_buried = [&](const ProjectDocument::Step& step) {
    return step.edit.origin == key_ && step.edit.serial >= history_[current_].serial;
  };
  if (project_ && own && !forwards &&
      std::ranges::any_of(std::span(project_->history()).first(project_->current_step() + 1), is_buried))
    notify("A shared edit that was made here stays, as the project has changed since. Undo it in the project's tab.");
  own ? go_to_step(*own) : follow_project();
  return true;
}

bool Document::would_change_only_rules(bool forwards) const {
  if (shared_step(forwards) != nullptr) {
    const Project& other =
        *project_->history()[forwards ? project_->current_step() + 1 : project_->current_step() - 1].project;
    const Definitions& now = project_->project().definitions;
    if (other.definitions.prefabs != now.prefabs || other.definitions.components != now.components) return false;
  }
  const std::optional<std::size_t> own = own_step(forwards);
  if (!own) return true;
  Level other = without_labels(own_part(history_[*own].level));
  const Level shown = without_labels(own_part(level()));
  other.rules = shown.rules;
  return other == shown;
}

std::vector<Document::Entry> Document::entries() const {
  std::vector<Entry> all;
  for (std::size_t i = 0; i < history_.size(); ++i)
    all.push_back({history_[i].label, history_[i].serial, i <= current_});
  if (!project_) return all;
  const auto& steps = project_->history();
  const auto add = [&](std::size_t i) {
    if (std::ranges::count(history_, steps[i].edit.serial, &Step::serial) == 0)
      all.push_back({steps[i].edit.label + " (project)", steps[i].edit.serial, i <= project_->current_step()});
  };
  for (std::size_t i = project_->current_step(); i > 0 && steps[i].edit.origin == key_; --i) add(i);
  for (std::size_t i = project_->current_step() + 1; i < steps.size() && steps[i].edit.origin == key_; ++i) add(i);
  std::stable_sort(all.begin() + 1, all.end(), [](const Entry& a, const Entry& b) {
    return std::pair(!a.is_done, a.serial) < std::pair(!b.is_done, b.serial);
  });
  return all;
}

void Document::go_to_entry(std::size_t entry) {
  if (!project_) return go_to_step(entry);
  auto at = static_cast<std::size_t>(std::ranges::count(entries(), true, &Entry::is_done)) - 1;
  while (at != entry && travel(at < entry)) at = at < entry ? at + 1 : at - 1;
}

}  // namespace gridwright::editor
