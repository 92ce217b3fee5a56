#include "app/editor/core/playtests/playtests.hpp"

#include <algorithm>
#include <utility>

#include "app/editor/model/hash.hpp"
#include "app/editor/solving/proof.hpp"
#include "app/editor/workspace/play_actions.hpp"
#include "engine/base/text.hpp"
#include "engine/platform/files.hpp"
#include "engine/platform/filesystem.hpp"

namespace gridwright::editor {
namespace {

using SharedReport = std::shared_ptr<const Result<playtest::LevelReport>>;

/// 0 for a folder with no files.
std::uint64_t stamp_of_files(const std::string& folder) {
  std::uint64_t stamp = 0;
  std::error_code error;
  for (fs::recursive_directory_iterator entry(folder, fs::directory_options::skip_permission_denied, error), end;
       !error && entry != end; entry.increment(error)) {
    const std::string path = entry->path().string();
    stamp += Hash().add(static_cast<std::uint64_t>(file_stamp(path))).add(path).value();
  }
  return stamp;
}

std::uint64_t stamp_of_edits(const Workspace& workspace) {
  Hash stamp;
  stamp.add(workspace.browser ? workspace.browser->entries().size() : 0);
  for (const auto& tab : workspace.tabs()) stamp.add(tab->key).add(tab->document.revision());
  for (const auto& project : workspace.projects()) stamp.add(project->document->revision());
  return stamp.value();
}

std::string subject_of(const Playtests::Row& row) {
  if (row.attempts.current.empty()) return "";
  // A report depends on the seed and on what pieces are called, which a fingerprint leaves out.
  Hash hash;
  hash.add(std::uint64_t{row.played->seed});
  for (const Prefab& prefab : row.played->prefabs) hash.add(prefab.name);
  for (const playtest::SharedAttempt& attempt : row.attempts.current)
    hash.add(attempt->id)
        .add(attempt->player_id)
        .add(attempt->inputs.size())
        .add(static_cast<std::uint64_t>(attempt->duration));
  return row.key.fingerprint + std::to_string(hash.value());
}

}  // namespace

Playtests::Playtests(Workspace& workspace)
    : workspace_(&workspace),
      listing_(workspace.host.wake),
      reporting_(workspace.host.wake),
      opening_(workspace.host.wake) {}

Playtests::Listing Playtests::list(const LevelSet& set, std::uint64_t files, const Listing& last,
                                   const Catalog& catalog, const SearchMonitor& monitor) {
  Listing listing{files, last.collection};
  if (files != last.files) {
    auto collection = std::make_shared<playtest::Collection>();
    collection->add(playtest::load_playtests(set.playtests));
    listing.collection = std::move(collection);
  }
  std::map<std::string, const Row*> known;
  for (const Row& row : last.rows) known[row.level.place] = &row;
  std::vector<playtest::LevelKey> keys;
  for (const SetLevel& level : set.levels) {
    if (monitor.cancel) return {};
    Row& row = listing.rows.emplace_back(Row{level});
    const auto was = known.find(level.place);
    if (was != known.end() && was->second->level.version == level.version && was->second->level.title == level.title) {
      row.played = was->second->played;
      row.key = was->second->key;
    } else if (const Result<Level> read = level.read()) {
      row.played = std::make_shared<const Level>(*read);
      row.key = playtest::key_of(*read, 0, catalog);
    }
    if (row.key.name.empty()) row.key.name = level.title;
    row.key.number = static_cast<int>(listing.rows.size());
    row.name = printable(row.key.name);
    keys.push_back(row.key);
  }
  // What is in the folder was put there as this game's, whatever title the game had then.
  std::map<std::string, std::vector<playtest::SharedAttempt>> by_title;
  for (const playtest::SharedAttempt& attempt : listing.collection->attempts())
    by_title[attempt->game].push_back(attempt);
  for (const auto& [title, attempts] : by_title) {
    const playtest::Matching matching = playtest::match_attempts(attempts, keys, title);
    listing.strays += matching.of_no_level.size() + matching.of_other_games.size();
    for (std::size_t i = 0; i < keys.size(); ++i) {
      std::ranges::copy(matching.levels[i].current, std::back_inserter(listing.rows[i].attempts.current));
      std::ranges::copy(matching.levels[i].older, std::back_inserter(listing.rows[i].attempts.older));
    }
  }
  std::vector<playtest::LevelAttempts> all;
  for (Row& row : listing.rows) {
    row.subject = subject_of(row);
    row.tally = playtest::tally_text({&row.attempts, 1});
    all.push_back(row.attempts);
  }
  listing.tally = playtest::tally_text(all);
  return listing;
}

bool Playtests::follow_levels() {
  const std::string folder = playtests_folder_in_front(*workspace_);
  const bool has_moved = std::exchange(folder_, folder) != folder;
  const std::int64_t stamp = folder.empty() ? 0 : file_stamp(folder);
  const bool looks = std::exchange(folder_stamp_, stamp) != stamp || has_moved || workspace_->now >= next_look_;
  if (looks) {
    next_look_ = workspace_->now + 1;
    const std::uint64_t files = stamp == 0 ? 0 : stamp_of_files(folder);
    if (std::exchange(files_, files) != files) resume();
  }
  const bool drops = (has_moved || files_ == 0) && (listed_.collection || listing_.is_busy());
  if (drops) {
    listing_.cancel();
    listed_ = {};
    versions_ = 0;
  }
  if (files_ == 0) return drops;
  if (const std::uint64_t edits = stamp_of_edits(*workspace_); std::exchange(edits_, edits) == edits && !looks)
    return drops;
  // A first reading is not begun again for each edit.
  if (listing_.is_busy()) {
    edits_ = 0;
    return drops;
  }
  LevelSet set = set_in_front(*workspace_);
  Hash versions;
  versions.add(files_);
  for (const SetLevel& level : set.levels) versions.add(level.place).add(level.version).add(level.tab);
  if (std::exchange(versions_, versions.value()) == versions.value()) return drops;
  auto job = [this, set = std::move(set), files = files_, last = listed_,
              &catalog = workspace_->catalog](SearchMonitor& monitor) {
    return [this, listing = list(set, files, last, catalog, monitor)] { listed_ = listing; };
  };
  listing_.start(std::move(job), [this] {
    listed_ = {};
    workspace_->notify("Out of memory: the playtests were not read.");
  });
  return drops;
}

void Playtests::start_next_report() {
  const auto is_due = [this](const Row& row) { return !row.subject.empty() && !reports_.contains(row.subject); };
  const Row* next = row_in_hand();
  if (next == nullptr || !is_due(*next)) {
    if (reporting_.is_busy() && std::ranges::count(rows(), reporting_on_, &Row::subject) > 0) return;
    const auto due = std::ranges::find_if(rows(), is_due);
    next = due != rows().end() ? &*due : nullptr;
  }
  if (next == nullptr || is_stopped_) return reporting_.cancel();
  if (reporting_.is_busy() && next->subject == reporting_on_) return;

  // Some that are out of use stay, for undo and for other tabs.
  constexpr std::size_t kMostSpare = 256;
  if (reports_.size() > rows().size() + kMostSpare)
    std::erase_if(reports_,
                  [this](const auto& each) { return std::ranges::count(rows(), each.first, &Row::subject) == 0; });
  reporting_on_ = next->subject;
  progress_ = std::make_shared<Progress>();
  const auto take = [this, subject = next->subject](const SharedReport& made) { reports_[subject] = made; };
  auto job = [take, level = next->played, attempts = next->attempts.current, progress = progress_,
              &catalog = workspace_->catalog](SearchMonitor& monitor) {
    const playtest::ReportOptions options{.monitor = &monitor, .progress = progress.get()};
    return [take, made = std::make_shared<const Result<playtest::LevelReport>>(
                      playtest::report_level(*level, attempts, options, catalog))] { take(made); };
  };
  reporting_.start(std::move(job), [take] {
    take(std::make_shared<const Result<playtest::LevelReport>>(search_error(std::bad_alloc())));
  });
}

bool Playtests::update() {
  if (std::ranges::none_of(workspace_->tabs(), [this](const auto& tab) { return tab->session() == opened_in_; }))
    opened_in_ = nullptr;
  bool news = listing_.deliver();
  news |= reporting_.deliver();
  news |= opening_.deliver();
  news |= follow_levels();
  start_next_report();
  return news;
}

void Playtests::settle() {
  next_look_ = 0;
  for (update(); is_busy(); update()) {
    for (Worker* worker : {&opening_, &listing_, &reporting_}) worker->finish();
  }
}

void Playtests::stop() {
  is_stopped_ = is_stopped_ || reporting_.is_busy();
  reporting_.cancel();
  opening_.cancel();
}

const Playtests::Row* Playtests::row_in_hand() const {
  const Tab* tab = workspace_->tab();
  const auto found =
      std::ranges::find_if(rows(), [&](const Row& row) { return tab != nullptr && row.level.tab == tab->key; });
  return found != rows().end() ? &*found : nullptr;
}

const Result<playtest::LevelReport>* Playtests::report(const Row& row) const {
  const Tab* tab = workspace_->find_tab(row.level.tab);
  if (tab != nullptr && tab->document.revision() != row.level.version) return nullptr;
  const auto found = reports_.find(row.subject);
  return found != reports_.end() ? found->second.get() : nullptr;
}

const playtest::LevelReport* Playtests::report_in_hand() const {
  const Row* row = row_in_hand();
  const Result<playtest::LevelReport>* made = row != nullptr ? report(*row) : nullptr;
  return made != nullptr && *made ? &**made : nullptr;
}

std::optional<Heat> Playtests::heat() const {
  const playtest::LevelReport* made = report_in_hand();
  if (made == nullptr) return std::nullopt;
  switch (heat_map) {
    case PlaytestHeat::stood: return heat_of_counts("Times stood here", made->heat.stood);
    case PlaytestHeat::unwinnable: return heat_of_counts("Made unwinnable here", made->heat.unwinnable);
    case PlaytestHeat::gave_up: return heat_of_counts("Gave up here", made->heat.gave_up);
    case PlaytestHeat::none: break;
  }
  return std::nullopt;
}

const playtest::Attempt* Playtests::opened() const {
  const Tab* tab = workspace_->tab();
  return tab != nullptr && tab->play && tab->play.get() == opened_in_ ? opened_.get() : nullptr;
}

void Playtests::open(const SetLevel& level, playtest::AttemptReport attempt, std::optional<playtest::Moment> moment) {
  Workspace& workspace = *workspace_;
  const std::string player = collection() != nullptr ? collection()->player_label(attempt.attempt->player_id) : "";
  const Tab* tab = level.show(workspace);
  if (tab == nullptr) return;
  shows_all_levels = false;
  workspace.panel_to_show = "Playtests";
  const auto take = [this, key = tab->key, revision = tab->document.revision(),
                     shown = attempt.attempt](const std::shared_ptr<Result<AttemptTimeline>>& made) {
    if (!*made) return workspace_->complain("Cannot open the attempt", made->error());
    // The designer may have gone on to something else meanwhile.
    const auto is_wanted = [this, key, revision] {
      const Tab* front = workspace_->tab();
      return front != nullptr && front->key == key && front->document.revision() == revision;
    };
    if (!is_wanted() || !workspace_->dialogs.empty()) return;
    ask_about_play(*workspace_, *workspace_->tab(), [this, is_wanted, made, shown] {
      if (!is_wanted()) return;
      show_on_timeline(*workspace_, *workspace_->tab(), std::move((*made)->timeline));
      if (!(*made)->notice.empty()) workspace_->notify((*made)->notice);
      workspace_->panel_to_show = "Playtests";
      opened_ = shown;
      opened_in_ = workspace_->tab()->play.get();
    });
  };
  auto job = [take, view = AttemptView{std::move(attempt), player, moment}, played = tab->document.playable(),
              &catalog = workspace.catalog](SearchMonitor& monitor) {
    return [take, made = std::make_shared<Result<AttemptTimeline>>(timeline_of(view, played, catalog, monitor))] {
      take(made);
    };
  };
  opening_.start(std::move(job), [this] { workspace_->notify("Out of memory: the attempt was not opened."); });
}

}  // namespace gridwright::editor
