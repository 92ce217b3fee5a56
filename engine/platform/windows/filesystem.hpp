#pragma once

#include <compare>
#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <system_error>
#include <vector>

/// The part of std::filesystem that Gridwright uses, under the standard's names. The standard's own paths are UTF-16
/// here, join with backslashes, throw on text that is not Unicode, and in MinGW know no network shares.
namespace gridwright::fs {

using std::filesystem::directory_options;
using std::filesystem::file_status;
using std::filesystem::file_type;

/// UTF-8, with "/" between its parts and a capital for its drive. Its root name is "C:" or "//server/share".
class path {
 public:
  path() = default;
  path(std::string text);
  path(std::string_view text) : path(std::string(text)) {}
  path(const char* text) : path(std::string(text)) {}

  operator std::string() const { return text_; }
  std::string string() const { return text_; }
  std::string generic_string() const { return text_; }
  bool empty() const { return text_.empty(); }
  void clear() { text_.clear(); }

  path root_path() const { return text_.substr(0, root_length()); }
  path relative_path() const { return text_.substr(root_length()); }
  path parent_path() const;
  path filename() const { return text_.substr(filename_start()); }
  path stem() const { return text_.substr(filename_start(), extension_start() - filename_start()); }
  path extension() const { return text_.substr(extension_start()); }
  bool has_relative_path() const { return root_length() < text_.size(); }
  bool has_parent_path() const { return filename_start() > 0; }
  bool has_filename() const { return filename_start() < text_.size(); }
  bool has_extension() const { return extension_start() < text_.size(); }
  /// Also for "/levels", as a file from another system means it so.
  bool is_absolute() const { return root_length() > 0; }

  path& operator/=(const path& other);
  path& operator+=(std::string_view more) { return *this = text_ + std::string(more); }
  path& replace_filename(const path& name) { return *this = path(text_.substr(0, filename_start())) / name; }
  path& replace_extension(const path& extension = {});

  path lexically_normal() const;
  /// Ignores case. The way to another drive leads up past this one's root: "../../D:/art".
  path lexically_relative(const path& base) const;
  path lexically_proximate(const path& base) const;

  /// Over the root and then each name.
  class iterator;
  iterator begin() const;
  iterator end() const;

  friend path operator/(path left, const path& right) { return left /= right; }
  friend bool operator==(const path& left, const path& right) = default;
  /// Part by part, as the standard's.
  friend std::strong_ordering operator<=>(const path& left, const path& right) { return left.compare(right); }

 private:
  std::strong_ordering compare(const path& other) const;
  std::size_t root_length() const;
  std::size_t filename_start() const;
  std::size_t extension_start() const;

  std::string text_;
};

class path::iterator {
 public:
  using iterator_category = std::input_iterator_tag;
  using value_type = path;
  using difference_type = std::ptrdiff_t;
  using pointer = void;
  using reference = path;

  iterator() = default;
  explicit iterator(path rest) : rest_(std::move(rest)) {}
  path operator*() const;
  iterator& operator++();
  bool operator==(const iterator& other) const = default;

 private:
  path rest_;
};

inline path::iterator path::begin() const { return iterator(*this); }
inline path::iterator path::end() const { return {}; }

path current_path(std::error_code& error);
path absolute(const path& file, std::error_code& error);
path canonical(const path& file, std::error_code& error);
path weakly_canonical(const path& file, std::error_code& error);
path read_symlink(const path& link, std::error_code& error);

file_status status(const path& file, std::error_code& error);
/// A junction counts as a symbolic link.
file_status symlink_status(const path& file, std::error_code& error);
inline bool exists(const path& file, std::error_code& error) { return std::filesystem::exists(status(file, error)); }
inline bool exists(file_status found) { return std::filesystem::exists(found); }
inline bool is_regular_file(file_status found) { return found.type() == file_type::regular; }
inline bool is_directory(file_status found) { return found.type() == file_type::directory; }
inline bool is_directory(const path& file, std::error_code& error) {
  return std::filesystem::is_directory(status(file, error));
}
inline bool is_regular_file(const path& file, std::error_code& error) {
  return std::filesystem::is_regular_file(status(file, error));
}
inline bool is_other(const path& file, std::error_code& error) {
  return std::filesystem::is_other(status(file, error));
}
inline bool is_symlink(const path& file, std::error_code& error) {
  return std::filesystem::is_symlink(symlink_status(file, error));
}
bool is_empty(const path& file, std::error_code& error);
std::uintmax_t file_size(const path& file, std::error_code& error);
bool equivalent(const path& one, const path& other, std::error_code& error);

bool create_directory(const path& folder, std::error_code& error);
bool create_directories(const path& folder, std::error_code& error);
/// Replaces a file. Waits a moment for one that is open, as virus scanners and indexers look at each new file.
void rename(const path& from, const path& to, std::error_code& error);
bool remove(const path& file, std::error_code& error);
void remove_all(const path& file, std::error_code& error);

class directory_entry {
 public:
  explicit directory_entry(fs::path file) : path_(std::move(file)) {}
  const fs::path& path() const { return path_; }
  bool is_directory(std::error_code& error) const { return fs::is_directory(path_, error); }
  bool is_regular_file(std::error_code& error) const { return fs::is_regular_file(path_, error); }
  bool is_symlink(std::error_code& error) const { return fs::is_symlink(path_, error); }
  std::uintmax_t file_size(std::error_code& error) const { return fs::file_size(path_, error); }
  bool operator==(const directory_entry& other) const = default;

 private:
  fs::path path_;
};

class directory_iterator {
 public:
  directory_iterator() = default;
  directory_iterator(const path& folder, std::error_code& error) { enter(folder, error); }
  const directory_entry& operator*() const { return waiting_.back(); }
  const directory_entry* operator->() const { return &waiting_.back(); }
  void increment(std::error_code& /*error*/) { waiting_.pop_back(); }
  bool operator==(const directory_iterator& other) const = default;

 protected:
  void enter(const path& folder, std::error_code& error);

 private:
  std::vector<directory_entry> waiting_;
};

/// Follows no link, and passes over folders that it cannot read.
class recursive_directory_iterator : public directory_iterator {
 public:
  recursive_directory_iterator() = default;
  recursive_directory_iterator(const path& folder, directory_options /*options*/, std::error_code& error)
      : directory_iterator(folder, error) {}
  void disable_recursion_pending() { enters_ = false; }
  void increment(std::error_code& error);

 private:
  bool enters_ = true;
};

}  // namespace gridwright::fs
