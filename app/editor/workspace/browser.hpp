#pragma once

#include <optional>
#include <string>
#include <vector>

#include "app/editor/jobs/worker.hpp"
#include "engine/level/catalog.hpp"

namespace gridwright::editor {

/// The levels of a folder or of a many-level file. A folder's changes go straight to disk.
class Browser {
 public:
  struct Entry {
    std::uint64_t key = 0;  ///< New whenever the level is read again.
    std::string path;
    std::string name;
    std::optional<Level> level;  ///< Nothing for a file that cannot be read, or that has many levels of its own.
    std::string note;            ///< Why there is no level, or why it is invalid.
    bool imported = false;
    std::optional<Solution> solution;  ///< From its last search, or an earlier one that had a win.
    std::int64_t stamp = 0;
    double seconds_tried = 0;
    std::vector<std::string> import_notes{};  ///< Of a folder's file.
  };

  /// With no levels, `path` is a folder. The worker must outlive it.
  Browser(std::string path, std::vector<Level> levels, const Catalog& catalog, Worker& worker,
          std::vector<std::string> import_notes = {});
  Browser(const Browser&) = delete;
  Browser& operator=(const Browser&) = delete;
  ~Browser() { worker_->cancel(); }

  const std::string& path() const { return path_; }
  bool is_folder() const { return is_folder_; }
  const std::vector<Entry>& entries() const { return entries_; }

  /// What importing the file, or a folder's files, dropped, moved or guessed.
  std::vector<std::string> import_notes() const;

  /// Reads a folder again, as far as it has changed. Returns whether anything had.
  Result<bool> refresh();
  /// Gives each level in this range a short search, one after another in the background.
  void show_range(std::size_t first, std::size_t last);
  /// Whether a verdict has come in.
  bool update();

  // For a folder only.
  Result<std::string> add(const Level& level);
  Result<Done> rename(std::size_t index, const std::string& name);
  Result<Done> move(std::size_t from, std::size_t to);

 private:
  Entry read_entry(const std::string& path) const;
  void search(const Entry& entry, double seconds);
  std::vector<std::string> paths() const;
  Result<Done> save_order(const std::vector<std::string>& order);

  std::string path_;
  bool is_folder_;
  const Catalog* catalog_;
  std::vector<Entry> entries_;
  std::vector<std::string> import_notes_;
  std::int64_t folder_stamp_ = 0;
  std::pair<std::size_t, std::size_t> shown_;
  Worker* worker_;
};

}  // namespace gridwright::editor
