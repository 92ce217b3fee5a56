#include "app/editor/workspace/browser.hpp"

#include <algorithm>
#include <map>

#include "app/editor/jobs/level_measures.hpp"
#include "app/editor/model/document.hpp"
#include "app/editor/model/specs.hpp"
#include "engine/base/text.hpp"
#include "engine/formats/level_json.hpp"
#include "engine/interchange/level_files.hpp"
#include "engine/level/to_state.hpp"
#include "engine/platform/files.hpp"
#include "engine/platform/filesystem.hpp"
#include "engine/solver/memory_limit.hpp"

namespace gridwright::editor {

Browser::Browser(std::string path, std::vector<Level> levels, const Catalog& catalog, Worker& worker,
                 std::vector<std::string> import_notes)
    : path_(std::move(path)),
      is_folder_(levels.empty()),
      catalog_(&catalog),
      import_notes_(std::move(import_notes)),
      worker_(&worker) {
  for (Level& level : levels) {
    const std::string name = level.name.empty() ? "Level " + std::to_string(entries_.size() + 1) : level.name;
    entries_.push_back({unique_number(), path_, name, std::move(level), "", true, {}, 0});
  }
}

Browser::Entry Browser::read_entry(const std::string& path) const {
  Entry entry{unique_number(), path, fs::path(path).stem(), {}, "", false, {}, file_stamp(path)};
  Result<LevelFile> file = load_levels(path, {}, *catalog_);
  if (file) entry.import_notes = std::move(file->report.notes);
  if (!file) {
    entry.note = file.error().in_file("").text();
  } else if (file->levels.size() > 1) {
    entry.note = counted(std::ssize(file->levels), "level");
    entry.imported = true;
  } else {
    entry.level = std::move(file->levels.front());
    entry.imported = file->imported;
    if (!entry.level->name.empty()) entry.name = entry.level->name;
  }
  return entry;
}

std::vector<std::string> Browser::import_notes() const {
  std::vector<std::string> notes = import_notes_;
  for (const Entry& entry : entries_) {
    for (const std::string& note : entry.import_notes)
      notes.push_back(fs::path(entry.path).filename().string() + ": " + note);
  }
  return notes;
}

Result<bool> Browser::refresh() {
  if (!is_folder_) return false;
  const std::int64_t stamp = file_stamp(path_) ^ (file_stamp(file_named(path_, kPackIndexName)) / 2);
  const auto is_current = [](const Entry& entry) { return entry.stamp == file_stamp(entry.path); };
  if (std::exchange(folder_stamp_, stamp) == stamp && std::ranges::all_of(entries_, is_current)) return false;
  const auto listed = list_pack(path_);
  if (!listed) return listed.error();
  std::map<std::string, Entry> known;
  for (Entry& entry : std::exchange(entries_, {})) {
    if (is_current(entry)) known[entry.path] = std::move(entry);
  }
  for (const std::string& path : *listed)
    entries_.push_back(known.contains(path) ? std::move(known[path]) : read_entry(path));
  return true;
}

void Browser::show_range(std::size_t first, std::size_t last) { shown_ = {first, last}; }

bool Browser::update() {
  const bool delivered = worker_->deliver();
  for (const double seconds : {kGlanceSeconds, kSecondsPerLevel}) {
    for (std::size_t i = shown_.first; i < std::min(shown_.second, entries_.size()) && !worker_->is_busy(); ++i) {
      const Entry& entry = entries_[i];
      if (entry.level && entry.note.empty() && entry.seconds_tried < seconds) search(entry, seconds);
    }
  }
  return delivered;
}

void Browser::search(const Entry& entry, double seconds) {
  const auto take = [this, key = entry.key, seconds](const Result<Solution>& result) {
    const auto found = std::ranges::find(entries_, key, &Entry::key);
    if (found == entries_.end()) return;
    const bool is_last = !result || is_last_search(*result, seconds);
    found->seconds_tried = is_last ? kSecondsPerLevel : seconds;
    if (result && (is_last || result->is_solvable())) found->solution = *result;
    if (!result) found->note = result.error().message;
  };
  auto job = [take, catalog = catalog_, level = *entry.level, seconds](SearchMonitor& monitor) {
    const Result<State> start = to_state(level, *catalog);
    const Result<Solution> result = start ? Result(search_briefly(level, *start, seconds, monitor)) : start.error();
    return [take, result] { take(result); };
  };
  worker_->start(std::move(job), [take] { take(out_of_memory()); });
}

std::vector<std::string> Browser::paths() const {
  std::vector<std::string> all;
  all.reserve(entries_.size());
  for (const Entry& entry : entries_) all.push_back(entry.path);
  return all;
}

Result<Done> Browser::save_order(const std::vector<std::string>& order) {
  if (const Result<Done> saved = save_pack_order(path_, order); !saved) return saved.error();
  folder_stamp_ = 0;
  if (const Result<bool> read = refresh(); !read) return read.error();
  return Done{};
}

Result<std::string> Browser::add(const Level& level) {
  const auto file_for = [this](const std::string& stem) { return (fs::path(path_) / (stem + ".json")).string(); };
  const std::string path = file_for(fresh_name(safe_file_stem(level.name), [&](const std::string& stem) {
    std::error_code error;
    return fs::exists(fs::symlink_status(file_for(stem), error)) || stem + ".json" == kPackIndexName;
  }));
  if (const auto saved = save_level(level, path, *catalog_); !saved) return saved.error();
  std::vector<std::string> order = paths();
  order.push_back(path);
  if (const Result<Done> saved = save_order(order); !saved) return saved.error();
  return path;
}

Result<Done> Browser::rename(std::size_t index, const std::string& name) {
  const std::string path = entries_.at(index).path;
  Result<Level> level = load_level(path, *catalog_);
  if (!level) return level.error();
  level->name = name;
  if (const auto saved = save_with_comments(*level, path, commented_text(path), *catalog_); !saved)
    return saved.error();
  entries_[index] = read_entry(path);
  return Done{};
}

Result<Done> Browser::move(std::size_t from, std::size_t to) {
  std::vector<std::string> order = paths();
  const std::string moved = order.at(from);
  std::erase(order, moved);
  order.insert(order.begin() + static_cast<std::ptrdiff_t>(std::min(to, order.size())), moved);
  return save_order(order);
}

}  // namespace gridwright::editor
