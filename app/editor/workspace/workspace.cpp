#include "app/editor/workspace/workspace.hpp"

#include <algorithm>

#include "app/common/art.hpp"
#include "app/common/data_folder.hpp"
#include "app/editor/jobs/level_survey.hpp"
#include "app/editor/workspace/file_actions.hpp"
#include "app/editor/workspace/game_actions.hpp"
#include "app/editor/workspace/play_actions.hpp"
#include "app/editor/workspace/project_actions.hpp"
#include "engine/base/text.hpp"
#include "engine/interchange/level_art.hpp"
#include "engine/level/validate.hpp"
#include "engine/platform/filesystem.hpp"

namespace gridwright::editor {
namespace {

constexpr double kNoticeSeconds = 5;
constexpr double kDiskSeconds = 0.9;
constexpr std::size_t kMostNotices = 3;

std::string settings_path(const Host& host) { return host.config_folder + "/settings.json"; }

/// Makes the session if there is none.
Result<Debugger::LevelChange> bring_up_to_date(std::unique_ptr<PlaySession>& session, const Document& document,
                                               const Catalog& catalog) {
  if (session) return session->change_level(document.playable(), document.revision());
  Result<Recording> recording = Recording::of(document.playable(), catalog);
  if (!recording) return recording.error();
  session = std::make_unique<PlaySession>(Timeline(*std::move(recording)), document.revision());
  return Debugger::LevelChange{};
}

ArtSubject art_in_front(const Workspace& workspace) {
  ArtSubject subject;
  if (const Tab* tab = workspace.tab()) {
    subject =
        art_subject(tab->document.level(), tab->path.empty() ? !tab->example.empty() : is_bundled_file(tab->path));
    subject.key = tab->key;
    if (!tab->path.empty()) subject.project = pack_art(fs::path(tab->path).parent_path());
  }
  if (const OpenProject* project = workspace.project()) subject.project = project->document->project().art;
  return subject;
}

}  // namespace

Workspace::Workspace(Host machine, const Catalog& rules, Style style)
    : host(std::move(machine)),
      catalog(rules),
      settings(load_settings(settings_path(host))),
      textures(host.config_folder + "/textures", catalog, std::move(style)),
      recovery(host.state_folder + "/recovery", catalog,
               [this](const Error& error) { complain("Unsaved work is not being backed up", error); }),
      browsing(host.wake),
      replayer(host.wake),
      exporter(host.wake),
      reviewer(host.wake),
      saved_settings_(settings),
      tried_settings_(settings) {
  if (const std::optional<Error> problem = settings_problem(settings_path(host))) notify(problem->text());
  textures.follow([this] { return art_in_front(*this); });
  const Result<Done> loaded = textures.use(settings.textures);
  if (loaded) return;
  notify(loaded.error().text());
  if (const Result<Done> fallback = textures.use(kDefaultTextureMap); !fallback)
    complain("The sprites are missing", fallback.error());
}

bool Workspace::update_workspace(double time) {
  now = time;
  bool news = std::erase_if(notices, [this](const Notice& notice) { return now - notice.since > kNoticeSeconds; }) > 0;
  news |= reviewer.deliver();
  news |= replayer.deliver();
  news |= exporter.deliver();
  if (browser && active_ == nullptr) news |= browser->update();
  if (now >= next_look_at_disk_) {
    next_look_at_disk_ = now + kDiskSeconds;
    news |= watch_disk();
  }
  for (const Error& warning : textures.take_warnings()) {
    notify(warning.text());
    news = true;
  }
  follow_projects(*this);
  if (active_ != nullptr) follow_level();
  return news;
}

void Workspace::follow_level() {
  Document& document = active_->document;
  for (std::string& text : document.take_notices()) notify(std::move(text));
  follow_rules(*this);
  if (document.is_in_game()) hold_game_brush(*this);
  if (active_->play) {
    active_->play->debugger().animation().set_enabled(settings.animate);
    active_->play->advance(now, dialogs.empty() && !active_->rules.editor.has_focus());
    Debugger& debugger = active_->play->debugger();
    if (const std::optional<Heading> miss = debugger.take_miss(); miss && !debugger.breakpoints().empty())
      notify(miss == Heading::forwards ? "No breakpoint was hit before the end of the branch."
                                       : "No breakpoint was hit back to the start.");
  }
  check_parked_play(*this);
  if (std::exchange(seen_selection_, document.selection_revision()) != seen_selection_ &&
      seen_spots_ != document.selection()) {
    seen_spots_ = document.selection();
    if (!seen_spots_.empty() || !active_->subject.prefab) active_->subject = {};
  }
  review_in_background();
}

bool Workspace::watch_disk() {
  recovery.keep(unsaved());
  save_settings_if_changed();
  bool news = textures.reload_changed();
  if (shown_project_ != nullptr) news |= shown_project_->survey->watch_disk();
  if (browser && active_ == nullptr) {
    const Result<bool> changed = browser->refresh();
    news |= changed && *changed;
  }
  // Projects go first, so that a level that changed with its project is read with the new definitions.
  for (const auto& each : projects_)
    news |= dialogs.empty() && !toolbox.is_pressed() && notice_change_on_disk(*this, *each);
  for (const auto& each : tabs_)
    news |= dialogs.empty() && !toolbox.is_pressed() && notice_change_on_disk(*this, *each);
  return news || !dialogs.empty();
}

void Workspace::save_settings_if_changed() {
  if (!textures.source().empty()) settings.textures = textures.source();
  if (settings == tried_settings_) return;
  tried_settings_ = settings;
  const Result<Settings> saved = save_changed_settings(saved_settings_, settings, settings_path(host));
  if (!saved) return notify(saved.error().text());
  // Another editor's preferences wait for the next start, so that this window does not change under the designer.
  settings.recent = saved->recent;
  settings.campaign_stars = saved->campaign_stars;
  tried_settings_ = saved_settings_ = settings;
}

void Workspace::shut_down() {
  save_settings_if_changed();
  recovery.keep_now(quitting ? std::vector<Recovery::Unsaved>{} : unsaved());
}

std::vector<Recovery::Unsaved> Workspace::unsaved() const {
  std::vector<Recovery::Unsaved> levels;
  for (const auto& each : projects_) {
    const ProjectDocument& document = *each->document;
    if (document.game() != nullptr && has_unsaved_work(*this, *each)) {
      levels.push_back(unsaved_game(*this, *each));
    } else if (document.is_modified()) {
      levels.push_back({each->key, document.revision(), document.path(), {}, {}, document.contents().unsaved});
    }
  }
  for (const auto& each : tabs_) {
    if (each->is_modified() && !is_listed_in_game(*each))
      levels.push_back(
          {each->key, each->document.revision(), each->path,
           each->document.is_in_game() ? standalone(with_project_art(each->document.level())) : each->document.level(),
           each->version});
  }
  return levels;
}

Tab* Workspace::find_tab(std::uint64_t key) const {
  const auto found = std::ranges::find(tabs_, key, &Tab::key);
  return found == tabs_.end() ? nullptr : found->get();
}

Tab& Workspace::add_tab(Level level) {
  show(tabs_.emplace_back(std::make_unique<Tab>(std::move(level), catalog, settings)).get());
  return *active_;
}

OpenProject* Workspace::project_of(const Tab& tab) const {
  const auto holds = [&](const auto& each) { return each->document.get() == tab.document.project(); };
  const auto found = std::ranges::find_if(projects_, holds);
  return found == projects_.end() ? nullptr : found->get();
}

OpenProject& Workspace::add_project(std::shared_ptr<ProjectDocument> document) {
  return *projects_.emplace_back(std::make_unique<OpenProject>(std::move(document), host.wake));
}

void Workspace::show_project(OpenProject* shown) {
  show(nullptr);
  shown_project_ = shown;
}

void Workspace::remove_project(OpenProject& closed) {
  for (std::size_t i = tabs_.size(); i-- > 0;) {
    if (project_of(*tabs_[i]) == &closed) remove_tab(*tabs_[i]);
  }
  const bool was_shown = shown_project_ == &closed;
  std::erase_if(projects_, [&](const auto& each) { return each.get() == &closed; });
  if (was_shown && !tabs_.empty()) return show(tabs_.back().get());
  if (was_shown) show_project(projects_.empty() ? nullptr : projects_.back().get());
}

void Workspace::show(Tab* shown) {
  shown_project_ = nullptr;
  if (shown == active_) return;
  toolbox.change_level(active_ != nullptr ? &active_->document : nullptr,
                       shown != nullptr ? &shown->document : nullptr);
  if (active_ != nullptr) active_->rules.editor.set_focus(false);
  active_ = shown;
}

void Workspace::remove_tab(Tab& closed) {
  const auto place = std::ranges::find(tabs_, &closed, &std::unique_ptr<Tab>::get);
  const bool was_shown = active_ == &closed;
  OpenProject* its_project = project_of(closed);
  if (was_shown) show(nullptr);
  const auto next = tabs_.erase(place);
  if (was_shown && !tabs_.empty()) show(next != tabs_.end() ? next->get() : tabs_.back().get());
  if (was_shown && tabs_.empty() && !projects_.empty())
    show_project(its_project != nullptr ? its_project : projects_.back().get());
}

bool Workspace::start_play() {
  stop_play(*active_);
  const Result<Debugger::LevelChange> change = bring_up_to_date(active_->parked.session, active_->document, catalog);
  if (!change) {
    notify("Cannot play: " + change.error().message + ".");
    panel_to_show = "Problems";
    return false;
  }
  toolbox.change_options().stamp.reset();
  active_->play = std::exchange(active_->parked, {}).session;
  active_->play->go_to_start();
  active_->rules.editor.set_focus(false);
  active_->rules.breakpoints.follow(active_->document.level().rules);
  active_->rules.breakpoints.give(*active_->play);
  tell_of(*change);
  panel_to_show = "Play";
  return true;
}

void Workspace::tell_of(const Debugger::LevelChange& change) {
  if (const std::optional<int> turn = change.first_difference)
    notify("On the edited level, the last play first differs at turn " + std::to_string(*turn) + ".");
  if (change.edits_dropped > 0)
    notify("Dropped " + counted(static_cast<long long>(change.edits_dropped), "what-if edit") + " that no longer fit.");
  if (change.actions_dropped > 0) notify("The last play now waits where it took an action that the level has lost.");
}

void Workspace::review_in_background() {
  const std::uint64_t revision = active_->document.revision();
  const ReviewWishes wishes{settings.overlays.contains("routes"), settings.overlays.contains("reach")};
  if (std::exchange(reviewing_, {revision, wishes}) == std::pair(revision, wishes)) return;
  const auto take = [this, key = active_->key, revision](const Review& review) {
    Tab* reviewed = find_tab(key);
    if (reviewed == nullptr) return;
    reviewed->review = review;
    reviewed->reviewed_revision = revision;
  };
  auto job = [take, &rules = catalog, wishes, level = active_->document.playable(), written = active_->document.level(),
              style = textures.painter().style()](SearchMonitor& monitor) {
    Review review = review_level(level, rules, wishes, monitor);
    if (written.rules != level.rules) review.problems = validate(written, rules);
    if (!monitor.cancel) review.board_art = draw_start(level, rules, style);
    return [take, review = std::move(review)] { take(review); };
  };
  reviewer.start(std::move(job),
                 [this] { notify("Out of memory: the level's problems and overlays are not up to date."); });
}

void Workspace::notify(std::string text) {
  std::erase_if(notices, [&](const Notice& notice) { return notice.text == text; });
  notices.push_back({std::move(text), now});
  if (notices.size() > kMostNotices) notices.pop_front();
}

void Workspace::complain(const std::string& title, const Error& error) { ask(Question{title, error.text()}); }

void Workspace::ask(Dialog dialog) {
  toolbox.cancel();
  dialogs.push_back(std::move(dialog));
}

void Workspace::go_to(Spot spot) {
  active_->document.select({spot});
  active_->reveal = spot.cell;
  panel_to_show = "Inspector";
}

}  // namespace gridwright::editor
