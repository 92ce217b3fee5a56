#include "app/editor/core/exporting.hpp"

#include <array>

#include "app/editor/jobs/level_survey.hpp"
#include "app/editor/solving/known_wins.hpp"
#include "app/editor/workspace/file_actions.hpp"
#include "app/editor/workspace/file_picker.hpp"
#include "engine/base/text.hpp"
#include "engine/interchange/level_art.hpp"
#include "engine/interchange/project_files.hpp"
#include "engine/level/to_state.hpp"
#include "engine/platform/files.hpp"
#include "engine/platform/filesystem.hpp"
#include "engine/publish/known_win.hpp"
#include "engine/publish/web_page.hpp"

namespace gridwright::editor {
namespace {

/// An export starts from the stored solution, and a play or a search may have found a better win.
Level with_best_win(const Tab& tab) {
  Level level = tab.document.level();
  const Solution* known = tab.findings->known();
  if (known != nullptr && known->is_solvable() && tab.findings->is_game(level)) level.solution = known->best_win();
  return level;
}

/// The win is replayed, as a list may have searched the level before an edit.
void keep_shorter_win(Level& level, const std::vector<Action>& found, const Catalog& catalog) {
  const Result<State> start = to_state(level, catalog);
  if (!start) return;
  std::vector<Action> win = shortest_win(*start, std::array{level.solution.value_or(std::vector<Action>()), found});
  if (!win.empty()) level.solution = std::move(win);
}

void add_surveyed_wins(ExportSource& source, const LevelSurvey& survey, const Catalog& catalog) {
  for (std::size_t place = 0; place < survey.size(); ++place) {
    const LevelSurvey::Row& row = survey.row(place);
    // Reading a file here holds up the window, and a level that is proved needs no help.
    if (!row.measures || !is_only_solvable(row.measures->solution)) continue;
    const std::string path = path_in(*source.project->project, row.file);
    Result<Level> level = source.open.contains(path) ? source.open.at(path) : source.project->level(row.file);
    if (!level) continue;
    keep_shorter_win(*level, row.measures->solution.best_found, catalog);
    source.open.insert_or_assign(path, *std::move(level));
  }
}

void add_browsed_wins(ExportSource& source, const Browser& browser, const Catalog& catalog) {
  for (std::size_t i = 0; i < browser.entries().size(); ++i) {
    const Browser::Entry& entry = browser.entries()[i];
    if (!entry.solution || !is_only_solvable(*entry.solution)) continue;
    if (browser.is_folder() && entry.stamp != file_stamp(entry.path)) continue;
    Level& level =
        browser.is_folder() ? source.open.try_emplace(entry.path, *entry.level).first->second : source.levels.at(i);
    keep_shorter_win(level, entry.solution->best_found, catalog);
  }
}

ExportSource source_of(const Workspace& workspace, bool is_pack, bool is_project) {
  ExportSource source;
  if (!is_pack) {
    source.levels = {with_best_win(*workspace.tab())};
    if (workspace.tab()->document.is_in_game()) {
      source.levels.front() = standalone(with_project_art(source.levels.front()));
      source.levels.front().name = workspace.tab()->title();
    }
    source.files = {workspace.tab()->path, workspace.tab()->source};
  } else if (is_project) {
    const ProjectDocument& document = *workspace.project()->document;
    source.project = document.contents();
    for (const auto& tab : workspace.tabs()) {
      if (tab->document.project() == &document)
        source.open.emplace(path_in(document.project(), tab->document.file()), with_best_win(*tab));
    }
  } else if (workspace.browser->is_folder()) {
    source.folder = workspace.browser->path();
    for (const auto& tab : workspace.tabs()) source.open.emplace(tab->path, with_best_win(*tab));
  } else {
    for (const Browser::Entry& entry : workspace.browser->entries())
      source.levels.emplace_back(*entry.level).name = entry.name;
  }
  if (is_pack && is_project) add_surveyed_wins(source, *workspace.project()->survey, workspace.catalog);
  if (is_pack && !is_project) add_browsed_wins(source, *workspace.browser, workspace.catalog);
  return source;
}

fs::path source_path(const Workspace& workspace, bool is_pack) {
  if (is_pack)
    return workspace.project() != nullptr ? workspace.project()->document->path() : workspace.browser->path();
  const Tab& tab = *workspace.tab();
  return tab.path.empty() ? fs::path(working_folder(workspace)) / safe_file_stem(tab.title()) : fs::path(tab.path);
}

/// The level that is showing, if any, is one of the project in front or of the browser's pack.
bool has_whole_game(const Workspace& workspace) {
  const Tab* tab = workspace.tab();
  if (workspace.project() != nullptr) return true;
  if (workspace.browser == nullptr || tab == nullptr) return workspace.browser != nullptr;
  const fs::path file = tab->path.empty() ? tab->source : tab->path;
  std::error_code error;
  return fs::equivalent(workspace.browser->is_folder() ? file.parent_path() : file, workspace.browser->path(), error);
}

}  // namespace

Exporting::Exporting(Workspace& workspace) : task(workspace.host.wake), workspace_(&workspace) {}

void Exporting::ask(bool for_pack) {
  choose_source(for_pack, false);
  workspace_->ask(DialogId::export_levels);
}

void Exporting::ask_for_page() {
  choose_source(has_whole_game(*workspace_), true);
  workspace_->ask(DialogId::export_levels);
}

bool Exporting::has_choice_of_levels() const { return workspace_->tab() != nullptr && has_whole_game(*workspace_); }

void Exporting::choose_levels(bool all) { choose_source(all, true); }

void Exporting::choose_source(bool for_pack, bool for_page) {
  const Tab* tab = workspace_->tab();
  const Project* project = workspace_->project() != nullptr ? &workspace_->project()->document->project() : nullptr;
  is_project = for_pack && project != nullptr;
  std::error_code ignored;
  const fs::path source = fs::absolute(source_path(*workspace_, for_pack), ignored).lexically_normal();
  const bool is_new = source != source_ || for_pack != options.is_pack || for_page != is_page;
  if (is_new) {
    // Never among the sources, where it would become one more level of their pack.
    const fs::path own = source.has_filename() ? source : source.parent_path();
    const fs::path folder = for_pack ? own.parent_path() / own.stem() : own.parent_path() / "export" / own.stem();
    options.destination = folder.string() + (for_pack ? "-export" : ".json");
    if (for_page) options.destination = folder.string() + ".html";
    title.clear();
    if (is_project) with_atlas = !project->textures.empty();
  }
  source_ = source;
  confirmed_.clear();
  // The browser follows its folder only while it is showing. A failure to read that is the export's to report.
  if (for_pack && !is_project) std::ignore = workspace_->browser->refresh();
  import_notes.clear();
  if (!is_project) import_notes = for_pack ? workspace_->browser->import_notes() : tab->import_notes;
  options.is_pack = for_pack;
  is_page = for_page;
  subject_ = unique_number();
  if (is_new) take_page_title();
}

void Exporting::take_page_title() {
  std::error_code error;
  if (!is_page || !title.empty() || !has_source() || !fs::is_regular_file(destination(), error)) return;
  const Result<std::string> page = read_file(destination());
  if (!page) return;
  std::string name = is_project ? workspace_->project()->document->project().name : "";
  if (const Tab* tab = workspace_->tab(); !options.is_pack)
    name = tab->document.is_in_game() ? tab->title() : tab->document.level().name;
  title = title_of_page(*page);
  if (title == printable(usual_page_title(name, source_))) title.clear();
}

bool Exporting::has_source() const {
  if (is_project) return workspace_->project() != nullptr;
  return options.is_pack ? workspace_->browser != nullptr : workspace_->tab() != nullptr;
}

std::string Exporting::destination() const {
  const std::string path = resolve_typed_path(std::string(trim(options.destination)), working_folder(*workspace_));
  return is_page ? page_path(path) : path;
}

void Exporting::browse() {
  const fs::path now = destination();
  std::error_code error;
  const std::string folder =
      fs::is_directory(now.parent_path(), error) ? now.parent_path().string() : working_folder(*workspace_);
  const bool is_folder = options.is_pack && !is_page;
  const auto accept = [this, is_folder](const std::string& path) {
    options.destination = path;
    confirmed_ = !is_folder && file_stamp(path) != 0 ? path : "";
    take_page_title();
  };
  workspace_->ask(is_folder ? FileRequest{"Folder to export to", FileRequest::Kind::open_folder, {}, folder, "", accept}
                            : FileRequest{"File to export to",
                                          FileRequest::Kind::save_file,
                                          {is_page ? ".html" : ".json"},
                                          folder,
                                          now.filename(),
                                          accept});
  workspace_->ask(DialogId::export_levels);
}

void Exporting::start(bool force) {
  ExportOptions chosen = options;
  chosen.destination = destination();
  chosen.force = std::exchange(confirmed_, "") == chosen.destination || force;
  ExportSource source = source_of(*workspace_, chosen.is_pack, is_project);
  if (chosen.is_pack && with_atlas) source.textures = workspace_->textures.own_map();
  if (is_project && !workspace_->project()->document->project().textures.empty()) chosen.carries_art = with_atlas;
  if (is_page) {
    chosen.carries_art = page_has_art;
    chosen.allow_unknown = false;
    source.page = PageRequest{.source = source_,
                              .title = std::string(trim(title)),
                              .textures = workspace_->textures.own_map(),
                              .is_one_level = !chosen.is_pack};
  }
  SolveOptions allowed;
  if (const int limit = is_page ? page_seconds : seconds; limit > 0) {
    allowed.timeout_seconds = limit;
  } else {
    allowed.max_work_after_win = kUsualExportWork;
  }
  task.start(subject_, allowed, export_job(std::move(source), chosen, workspace_->catalog));
}

const Result<std::vector<ExportOutcome>>* Exporting::result() const {
  return task.is_busy() || task.subject() != subject_ ? nullptr : task.result();
}

std::string Exporting::page_file() const {
  const auto* outcomes = result();
  return is_page && outcomes != nullptr && *outcomes ? (*outcomes)->front().file : "";
}

}  // namespace gridwright::editor
