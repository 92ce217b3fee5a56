#include "engine/platform/file_changes.hpp"

#include <algorithm>
#include <chrono>
#include <thread>

#include "engine/base/json.hpp"
#include "engine/base/json_size.hpp"
#include "engine/platform/files.hpp"
#include "engine/platform/filesystem.hpp"
#include "engine/platform/output_mark.hpp"
#include "engine/platform/temporaries.hpp"

namespace gridwright {
namespace {

/// A line of JSON that lists the files, and then their new bytes, end to end.
std::string journal_of(const std::string& folder) { return fs::path(folder) / ".gridwright-change"; }

std::string version_of(const FileText& text) { return text ? checksum_of(*text) : ""; }

Result<Done> put_file(const fs::path& path, const FileText& text) {
  if (text == nullptr) {
    std::error_code error;
    fs::remove(path, error);
    return error ? Result<Done>(Error{path, "", "cannot remove: " + error.message()}) : Done{};
  }
  if (const Result<Done> made = make_folder(path.parent_path()); !made) return made.error();
  return write_file(path, *text);
}

/// Waits for another program's change to end.
Result<PathLock> take_folder(const std::string& folder) {
  constexpr int kMostTries = 3000;
  for (int tries = 0; tries < kMostTries; ++tries) {
    PathLock lock(folder);
    if (!lock.is_lost() || file_stamp(folder) == 0) return lock;
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
  }
  return Error{folder, "", "another program is changing its files"};
}

Result<Done> finish_one(const fs::path& path, const FileText& text, const std::string& old_version) {
  const Result<FileText> found = read_file_if_there(path);
  if (!found) return found.error();
  if (same_text(*found, text)) return Done{};
  if (*found != nullptr && version_of(*found) != old_version) {
    fs::path aside = path;
    do {
      aside += ".conflict";
    } while (file_stamp(aside) != 0 || behind_links(aside) != aside);
    if (const Result<Done> kept = write_file(aside, **found); !kept) return kept.error();
  }
  return put_file(path, text);
}

Result<bool> replay_journal(const std::string& folder) {
  const std::string journal = journal_of(folder);
  const Result<FileText> bytes = read_file_if_there(journal);
  if (!bytes) return bytes.error();
  if (*bytes == nullptr) return false;
  const Error damaged{journal, "", "this record of an unfinished change is damaged; remove it to go on without it"};
  std::string_view rest = **bytes;
  const std::size_t head = rest.find('\n');
  const Result<Value> list = parse_json(rest.substr(0, head));
  if (head == std::string_view::npos || !list || !list->is_list()) return damaged;
  rest.remove_prefix(head + 1);
  std::vector<FileText> texts;
  for (const Value& entry : list->items()) {
    if (const Result<Done> inside = check_changeable(folder, entry["file"].text()); !inside) return inside.error();
    const auto size = static_cast<std::size_t>(entry["size"].integer().value_or(0));
    if (size > rest.size()) return damaged;
    texts.push_back(entry["size"].is_null() ? nullptr : file_text(std::string(rest.substr(0, size))));
    rest.remove_prefix(size);
  }
  if (!rest.empty()) return damaged;
  for (std::size_t i = 0; i < texts.size(); ++i) {
    const Value& entry = list->items()[i];
    const Result<Done> done = finish_one(fs::path(folder) / entry["file"].text(), texts[i], entry["was"].text());
    if (!done) return Error{done.error().file, "", "an unfinished change cannot go on: " + done.error().message};
  }
  remove_file(journal);
  return true;
}

}  // namespace

FileText file_text(std::string bytes) { return std::make_shared<const std::string>(std::move(bytes)); }

bool same_text(const FileText& a, const FileText& b) { return a == b || (a && b && *a == *b); }

Result<FileText> read_file_if_there(const std::string& path) {
  if (file_stamp(path) == 0) return FileText();
  Result<std::string> bytes = read_file(path);
  if (!bytes) return bytes.error();
  return file_text(*std::move(bytes));
}

Result<Done> check_changeable(const std::string& folder, const std::string& file) {
  std::error_code error;
  const fs::path root = fs::weakly_canonical(folder, error);
  const fs::path within = fs::weakly_canonical(behind_links(root / file), error).lexically_relative(root);
  const auto is_hidden = [](const fs::path& part) { return part.string().starts_with('.'); };
  if (!error && !within.empty() && std::none_of(within.begin(), within.end(), is_hidden)) return Done{};
  return Error{fs::path(folder) / file, "", "cannot be changed with the others, as it is hidden or outside the folder"};
}

Result<Done> change_files(const std::string& folder, const std::vector<FileChange>& changes) {
  if (const Result<Done> made = make_folder(folder); !made) return made.error();
  const Result<PathLock> lock = take_folder(folder);
  if (!lock) return lock.error();
  if (const Result<bool> finished = replay_journal(folder); !finished) return finished.error();

  std::vector<FileText> before;
  Value::List list;
  std::string bytes;
  for (const auto& [file, text] : changes) {
    if (const Result<Done> inside = check_changeable(folder, file); !inside) return inside.error();
    const fs::path path = fs::path(folder) / file;
    const Result<FileText> old = read_file_if_there(path);
    if (!old) return old.error();
    if (const Result<Done> writable = *old ? check_writable(path) : Done{}; !writable) return writable.error();
    before.push_back(*old);
    list.push_back(Value::object({{"file", file}, {"was", version_of(*old)}, {"size", text ? text->size() : Value()}}));
    if (text) bytes += *text;
  }
  if (changes.size() <= 1)
    return changes.empty() ? Done{} : put_file(fs::path(folder) / changes[0].file, changes[0].text);

  bytes.insert(0, to_json(Value::list(std::move(list))) + "\n");
  if (bytes.size() > kLargestFile)
    return Error{folder, "", "one change can write at most " + std::to_string(kLargestFile >> 20U) + " MB"};
  if (const Result<Done> written = write_file(journal_of(folder), bytes); !written) return written.error();
  for (std::size_t i = 0; i < changes.size(); ++i) {
    const Result<Done> done = put_file(fs::path(folder) / changes[i].file, changes[i].text);
    if (done) continue;
    for (std::size_t back = 0; back < i; ++back) {
      if (!put_file(fs::path(folder) / changes[back].file, before[back]))
        return Error{done.error().file, "", done.error().message + "; the change will be finished at the next start"};
    }
    remove_file(journal_of(folder));
    return done.error();
  }
  remove_file(journal_of(folder));
  return Done{};
}

Result<bool> finish_file_changes(const std::string& folder) {
  if (file_stamp(journal_of(folder)) == 0) return false;
  const Result<PathLock> lock = take_folder(folder);
  if (!lock) return lock.error();
  if (const Result<bool> finished = replay_journal(folder); !finished) return finished.error();
  return true;
}

}  // namespace gridwright
