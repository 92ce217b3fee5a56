#include "engine/platform/overwrite_guard.hpp"

#include <fmt/core.h>

#include <array>
#include <cerrno>
#include <cstdio>

#include "engine/base/text.hpp"
#include "engine/platform/files.hpp"
#include "engine/platform/filesystem.hpp"
#include "engine/platform/output_mark.hpp"
#include "engine/platform/streams.hpp"
#include "engine/platform/temporaries.hpp"

namespace gridwright {
namespace {

constexpr std::string_view kForceAdvice = ", so nothing was written; pass --force to replace it";

std::string_view output_kind_name(OutputKind kind) {
  constexpr std::array<std::string_view, 7> kNames{"",           "export", "transcript", "picture",
                                                   "tile sheet", "report", "web page"};
  return kNames.at(static_cast<std::size_t>(kind));
}

bool holds_nothing_to_lose(const Output& output) {
  if (output.kind == OutputKind::transcript) {
    const Result<Value> old = read_json_file(output.path);
    return old && (*old)["format"] == fmt::format("gridwright-{}", output_kind_name(output.kind));
  }
  Result<std::string> old = read_file(output.path);
  if (!old) return false;
  if (*old == output.bytes) return true;
  if (output.kind == OutputKind::editable) return false;
  if (output.bytes && marked_as(output.kind, *old) == *output.bytes) return true;
  return has_output_mark(*std::move(old), output_kind_name(output.kind));
}

Error unwritable_output(const Output& output, int code) {
  return {output.path, "", "cannot write: " + std::generic_category().message(code)};
}

/// A log that the shell has opened with >> is added to, not replaced.
Result<Done> write_output(const Output& output) {
  const std::string& bytes = output.bytes.value();
  std::FILE* stream = own_stream_at(output.path);
  if (stream == nullptr || !is_appending(stream)) return write_file(output.path, bytes);
  if (std::fwrite(bytes.data(), 1, bytes.size(), stream) != bytes.size() || std::fflush(stream) != 0)
    return unwritable_output(output, errno);
  return Done{};
}

/// The same for any two ways to spell a path. Some file systems ignore case, so a file's name does so here.
std::string output_identity(const std::string& path) {
  std::error_code error;
  const fs::path whole = behind_links(fs::absolute(path, error));
  const fs::path folder = fs::weakly_canonical(whole.parent_path(), error);
  return (error ? whole.parent_path() : folder) / lower_case(whole.filename().string());
}

Error output_in_the_way(const Output& output, std::size_t others) {
  const std::string earlier =
      output.kind == OutputKind::editable
          ? ""
          : fmt::format(" and is not an earlier {} as Gridwright left it", output_kind_name(output.kind));
  const std::string more =
      others == 0 ? "" : fmt::format(" (the same goes for {})", counted(static_cast<long long>(others), "other file"));
  return refusal_to_replace(output.path, "the file is there already" + earlier + more);
}

}  // namespace

std::string marked_as(OutputKind kind, std::string bytes) {
  return with_output_mark(std::move(bytes), output_kind_name(kind));
}

void OverwriteGuard::add_input(const std::string& path) {
  if (const std::optional<FileIdentity> file = file_identity(path)) inputs_.insert(*file);
}

Result<bool> OverwriteGuard::may_write(const Output& output) const {
  const std::optional<FileIdentity> file = file_identity(output.path);
  if (!file) return true;
  std::error_code error;
  if (fs::is_directory(output.path, error)) return unwritable_output(output, EISDIR);
  if (!fs::is_regular_file(output.path, error)) return true;  // A device or a pipe is written to, not replaced.
  const bool is_meant = fs::equivalent(output.replaces, output.path, error);
  if (!is_meant && inputs_.contains(*file))
    return Error{output.path, "", "not replaced, as the output is made from this file: choose another name"};
  if (const Result<Done> writable = check_writable(output.path); !writable) return writable.error();
  return force_ || is_meant || fs::is_empty(output.path, error) || own_stream_at(output.path) != nullptr ||
         holds_nothing_to_lose(output);
}

Result<Done> OverwriteGuard::check(const std::vector<Output>& outputs) const {
  std::set<std::string> taken;
  std::vector<const Output*> refused;
  for (const Output& output : outputs) {
    if (!taken.insert(output_identity(output.path)).second)
      return Error{output.path, "", "two outputs would go to this one file, so nothing was written"};
    const Result<bool> allowed = may_write(output);
    if (!allowed) return allowed.error();
    if (!*allowed) refused.push_back(&output);
  }
  if (refused.empty()) return Done{};
  return output_in_the_way(*refused.front(), refused.size() - 1);
}

Result<Done> OverwriteGuard::write(const std::vector<Output>& outputs, const std::string& folder) const {
  if (const Result<Done> allowed = check(outputs); !allowed) return allowed.error();
  if (const Result<Done> made = folder.empty() ? Done{} : make_folder(folder); !made) return made.error();
  for (const Output& output : outputs) {
    if (const Result<Done> written = write_output(output); !written) return written.error();
  }
  return Done{};
}

Error refusal_to_replace(const std::string& path, const std::string& reason) {
  return {path, "", reason + std::string(kForceAdvice)};
}

std::optional<std::string> forcible_refusal(const Error& error) {
  if (!error.message.ends_with(kForceAdvice)) return std::nullopt;
  return Error{error.file, "", error.message.substr(0, error.message.size() - kForceAdvice.size())}.text();
}

}  // namespace gridwright
