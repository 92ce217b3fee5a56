#include "app/editor/jobs/level_survey.hpp"

#include <algorithm>
#include <chrono>

#include "app/editor/model/document.hpp"
#include "app/editor/model/game_file.hpp"
#include "engine/platform/filesystem.hpp"

namespace gridwright::editor {
namespace {

using SurveyRow = LevelSurvey::Row;

constexpr double kTypingPauseSeconds = 0.7;
/// A job ends after this long or this many levels, so that results keep coming and little is lost if it is cancelled.
constexpr std::chrono::milliseconds kBatchTime(100);
constexpr std::size_t kMostInBatch = 256;

bool lacks_search(const LevelMeasures* measures, double seconds) {
  return measures == nullptr || (seconds > kGlanceSeconds ? !measures->is_final : !measures->is_searched);
}

bool is_compared(const SurveyRow& row) {
  return row.baseline && !lacks_search(row.before.get(), kSecondsPerLevel) &&
         !lacks_search(row.current(), kSecondsPerLevel);
}

bool lacks_picture(const SurveyRow& row) { return row.is_stale || (!row.level && row.measures->is_readable); }

void end_comparison(SurveyRow& row) {
  row.baseline = nullptr;
  row.baseline_text = nullptr;
  row.before = nullptr;
  row.was_affected = false;
}

}  // namespace

struct LevelSurvey::Request {
  Row row;  ///< A copy, for the worker.
  std::uint64_t open_revision = 0;
  bool wants_level = false;
};

struct LevelSurvey::Answer {
  std::string file;
  std::shared_ptr<const LevelMeasures> measures{};
  std::shared_ptr<const LevelMeasures> before{};
  std::shared_ptr<const Level> level{};
  std::uint64_t version = 0;
  std::int64_t stamp = 0;
};

std::string LevelSurvey::Row::name() const {
  if (!title.empty()) return title;
  return measures && !measures->name.empty() ? measures->name : fs::path(file).stem().string();
}

LevelSurvey::LevelSurvey(const ProjectDocument& document, std::function<void()> wake)
    : document_(&document),
      snapshot_(std::make_shared<const Snapshot>(Snapshot{document.contents(), {}, document.current_step()})),
      document_revision_(document.revision()),
      definitions_revision_(document.definitions_revision()),
      worker_(std::move(wake)) {
  list_rows(document.project());
}

const LevelSurvey::Row* LevelSurvey::find(const std::string& file) const {
  const auto found = rows_.find(file);
  return found == rows_.end() ? nullptr : &found->second;
}

void LevelSurvey::list_rows(const Project& project) {
  std::unordered_map<std::string, Row> earlier = std::exchange(rows_, {});
  rows_.reserve(project.levels.size());
  order_.clear();
  for (const ListedLevel& listed : project.levels) {
    // A node keeps its address.
    if (auto known = earlier.extract(listed.file)) rows_.insert(std::move(known));
    Row& listed_row = rows_[listed.file];
    listed_row.file = listed.file;
    if (document_->game() != nullptr) listed_row.title = game_level_title(order_.size());
    order_.push_back(&listed_row);
  }
  std::erase_if(in_view_, [&](const Row* shown) { return earlier.contains(shown->file); });
}

void LevelSurvey::follow(const std::vector<Edited>& edited, double now) {
  std::map<std::string, std::uint64_t> revisions;
  for (const Edited& tab : edited) revisions[tab.file] = tab.revision;
  if (document_revision_ == document_->revision() && revisions == open_revisions_) return;
  document_revision_ = document_->revision();
  worker_.cancel();
  ++revision_;

  Snapshot next{document_->contents(), {}, document_->current_step()};
  for (const Edited& tab : edited) next.open.emplace(tab.file, *tab.level);
  const bool is_shared_edit =
      std::exchange(definitions_revision_, document_->definitions_revision()) != document_->definitions_revision();
  if (is_shared_edit) follow_definitions(next);
  const Project& project = *next.contents.project;
  if (project.levels != snapshot_->contents.project->levels) list_rows(project);
  if (project.art != snapshot_->contents.project->art) {
    for (Row* shown : in_view_) shown->level = nullptr;
  }
  follow_texts(next, !is_shared_edit);
  if (next.contents.game != snapshot_->contents.game) {
    for (const Row* each : order_) {
      if (each->stamp != next.contents.stamp(each->file)) mark_stale(each->file, false);
    }
  }
  for (const auto& [file, revision] : revisions) {
    if (std::exchange(open_revisions_[file], revision) == revision) continue;
    mark_stale(file, !is_shared_edit);
    if (!is_shown_) resume_at_ = now + kTypingPauseSeconds;
  }
  for (const auto& [file, revision] : std::exchange(open_revisions_, revisions)) {
    if (!revisions.contains(file)) mark_stale(file, false);
  }
  if (is_shared_edit) resume_at_ = now + kTypingPauseSeconds;
  snapshot_ = std::make_shared<const Snapshot>(std::move(next));
}

void LevelSurvey::follow_definitions(const Snapshot& next) {
  const bool is_undo = next.step < snapshot_->step;
  std::map<const Snapshot*, bool> is_back_at;
  for (auto& [file, each] : rows_) {
    // A level with something to tell, or not yet looked at, is still compared with how it was at first.
    if (!is_undo && (!each.baseline || (is_compared(each) && effects_between(*each.before, *each.measures).empty()))) {
      end_comparison(each);
      each.baseline = snapshot_;
      if (!each.is_stale) each.before = each.measures;
    }
    each.is_stale = true;
    each.version = 0;
    if (!each.baseline) continue;
    const auto [known, is_new] = is_back_at.try_emplace(each.baseline.get(), false);
    if (is_new) {
      known->second = (is_undo && next.step <= each.baseline->step) ||
                      each.baseline->contents.project->definitions == next.contents.project->definitions;
    }
    if (known->second) end_comparison(each);
  }
}

void LevelSurvey::follow_texts(const Snapshot& next, bool is_own_edit) {
  const TextChanges& earlier = *snapshot_->contents.unsaved;
  for (const auto& [file, change] : *next.contents.unsaved) {
    const auto known = earlier.find(file);
    if (known == earlier.end() || known->second.after != change.after) mark_stale(file, is_own_edit);
    const auto found = rows_.find(file);
    if (found == rows_.end()) continue;
    Row& changed = found->second;
    if (changed.baseline && !changed.baseline_text && !changed.baseline->contents.unsaved->contains(file))
      changed.baseline_text = change.before;
  }
  for (const auto& [file, change] : earlier) {
    if (!next.contents.unsaved->contains(file)) mark_stale(file, false);
  }
}

void LevelSurvey::mark_stale(const std::string& file, bool is_own_edit) {
  const auto found = rows_.find(file);
  if (found == rows_.end()) return;
  Row& changed = found->second;
  // What the designer now does to a level that the shared edit left alone is no effect of that edit.
  if (is_own_edit && is_compared(changed) && !changed.was_affected) end_comparison(changed);
  changed.is_stale = true;
}

bool LevelSurvey::is_in_view(const Row& row) const { return std::ranges::count(in_view_, &row) > 0; }

void LevelSurvey::hide() {
  is_shown_ = false;
  for (Row* gone : std::exchange(in_view_, {})) gone->level = nullptr;
}

void LevelSurvey::show(const std::vector<std::size_t>& places) {
  if (!std::exchange(is_shown_, true)) idle_at_ = 0;
  std::vector<Row*> shown;
  for (const std::size_t place : places) {
    if (place < order_.size()) shown.push_back(order_[place]);
  }
  if (shown == in_view_) return;
  idle_at_ = 0;
  for (Row* gone : std::exchange(in_view_, std::move(shown))) {
    if (!is_in_view(*gone)) gone->level = nullptr;
  }
  if (job_seconds_ > 0 && std::ranges::any_of(in_view_, [](const Row* each) { return lacks_picture(*each); }))
    worker_.cancel();
}

bool LevelSurvey::recheck(const std::string& file) {
  const Row& checked = rows_.at(file);
  if (checked.is_stale || snapshot_->open.contains(file) || checked.stamp == snapshot_->contents.stamp(file))
    return false;
  mark_stale(file, true);
  worker_.cancel();
  ++revision_;
  return true;
}

bool LevelSurvey::watch_disk() {
  bool has_changed = false;
  for (const Row* shown : in_view_) has_changed |= recheck(shown->file);
  return has_changed;
}

LevelSurvey::Answer LevelSurvey::answer(const Request& request, const Snapshot& now, double seconds,
                                        SearchMonitor& monitor) {
  const Row& asked = request.row;
  const Catalog& catalog = *now.contents.catalog;
  Answer found{asked.file, asked.measures, asked.before};
  // Taken first, so that a change while it is read is noticed.
  found.stamp = now.contents.stamp(asked.file);
  const auto open = now.open.find(asked.file);
  const Result<FileText> text = open == now.open.end() ? now.contents.text(asked.file) : FileText();
  found.version = text && *text ? std::hash<std::string>()(**text) | 1U : request.open_revision * 2;
  const bool is_known = found.version == asked.version && asked.version != 0;
  const bool measures_it = !is_known || (seconds > 0 && lacks_search(asked.measures.get(), seconds));
  if (measures_it || request.wants_level) {
    const auto read = [&] { return text ? now.contents.level(asked.file, *text) : text.error(); };
    const Result<Level> level = open != now.open.end() ? open->second : read();
    if (measures_it)
      found.measures = std::make_shared<const LevelMeasures>(measure_level(level, catalog, seconds, monitor));
    if (level && request.wants_level) found.level = std::make_shared<const Level>(*level);
  }
  if (asked.baseline && seconds > 0 && lacks_search(asked.before.get(), seconds)) {
    const Snapshot& then = *asked.baseline;
    const Result<Level> level = asked.baseline_text && !then.open.contains(asked.file)
                                    ? then.contents.level(asked.file, asked.baseline_text)
                                    : current_level(then.contents, then.open, asked.file);
    found.before = std::make_shared<const LevelMeasures>(measure_level(level, catalog, seconds, monitor));
  }
  return found;
}

void LevelSurvey::take(Answer answer) {
  Row& taken = rows_.at(answer.file);
  const bool looks_new = taken.version != answer.version || !taken.level;
  if (looks_new) {
    taken.level = is_in_view(taken) ? std::move(answer.level) : nullptr;
    taken.picture_key = unique_number();
  }
  taken.measures = std::move(answer.measures);
  taken.is_stale = false;
  taken.version = answer.version;
  taken.stamp = answer.stamp;
  if (taken.baseline) taken.before = std::move(answer.before);
  if (is_compared(taken) && !effects_between(*taken.before, *taken.measures).empty()) taken.was_affected = true;
  ++revision_;
}

bool LevelSurvey::start(const std::vector<Row*>& rows, double seconds) {
  const auto is_due = [&](const Row& each) {
    if (seconds <= 0) return lacks_picture(each);
    return ((is_shown_ || each.baseline) && lacks_search(each.current(), seconds)) ||
           (each.baseline && lacks_search(each.before.get(), seconds));
  };
  std::vector<Request> requests;
  for (const Row* each : rows) {
    if (!is_due(*each)) continue;
    const auto open = open_revisions_.find(each->file);
    requests.push_back({*each, open == open_revisions_.end() ? 0 : open->second, is_in_view(*each)});
    if (requests.size() == kMostInBatch) break;
  }
  if (requests.empty()) return false;
  const auto without_memory = [this, file = requests.front().row.file] {
    const auto measures = std::make_shared<const LevelMeasures>(
        LevelMeasures{.is_searched = true, .is_final = true, .solution = {.limit = Limit::memory, .actions = {}}});
    take({file, measures, measures, nullptr, 0, snapshot_->contents.stamp(file)});
  };
  job_seconds_ = seconds;
  worker_.start(
      [this, requests = std::move(requests), now = snapshot_, seconds](SearchMonitor& monitor) -> Worker::Delivery {
        const auto end = std::chrono::steady_clock::now() + kBatchTime;
        std::vector<Answer> answers;
        for (const Request& request : requests) {
          answers.push_back(answer(request, *now, seconds, monitor));
          if (monitor.cancel || std::chrono::steady_clock::now() > end) break;
        }
        return [this, answers = std::move(answers)] {
          for (const Answer& each : answers) take(each);
        };
      },
      without_memory);
  return true;
}

bool LevelSurvey::work(double now) {
  const bool delivered = worker_.deliver();
  if (worker_.is_busy() || idle_at_ == revision_) return delivered;
  if (start(in_view_, 0) || now < resume_at_) return delivered;
  resume_at_ = 0;
  if (!start(in_view_, kGlanceSeconds) && !start(in_view_, kSecondsPerLevel) && !start(order_, kGlanceSeconds) &&
      !start(order_, kSecondsPerLevel))
    idle_at_ = revision_;
  return delivered;
}

bool LevelSurvey::give_way() {
  const bool delivered = worker_.deliver();
  if (job_seconds_ > kGlanceSeconds) worker_.cancel();
  return delivered;
}

bool LevelSurvey::finish() {
  const bool was_busy = worker_.is_busy();
  worker_.finish();
  return was_busy;
}

bool LevelSurvey::has_verdicts_in_view() const {
  return std::ranges::none_of(in_view_,
                              [](const Row* each) { return lacks_search(each->current(), kSecondsPerLevel); });
}

void LevelSurvey::dismiss_effects() {
  worker_.cancel();
  for (auto& [file, each] : rows_) end_comparison(each);
  ++revision_;
}

const LevelSurvey::Summary& LevelSurvey::summary() const {
  if (summary_.revision == revision_) return summary_;
  summary_ = {.revision = revision_, .measured = {0, order_.size()}};
  for (std::size_t place = 0; place < order_.size(); ++place) {
    const Row* each = order_[place];
    if (!lacks_search(each->current(), kSecondsPerLevel)) ++summary_.measured.done;
    if (each->baseline) ++summary_.compared.total;
    if (!is_compared(*each)) continue;
    ++summary_.compared.done;
    bool is_affected = false;
    for (EditEffect& effect : effects_between(*each->before, *each->measures)) {
      is_affected |= effect.kind != EditEffect::Kind::unknown;
      effect.place = place;
      summary_.effects.push_back(std::move(effect));
    }
    if (is_affected) ++summary_.affected;
  }
  std::ranges::stable_sort(summary_.effects, {}, &EditEffect::kind);
  return summary_;
}

}  // namespace gridwright::editor
