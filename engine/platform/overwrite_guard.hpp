#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "engine/base/result.hpp"
#include "engine/platform/files.hpp"

namespace gridwright {

/// People edit levels, maps and saved plays, so those are `editable`. A file of any other kind may be replaced by the
/// next of its kind, and says which that is by its `format` or by a mark.
enum class OutputKind { editable, level_export, transcript, picture, tile_sheet, report, page };

/// The bytes with the mark by which the guard will know them.
std::string marked_as(OutputKind kind, std::string bytes);

/// A file that is about to be written.
struct Output {
  std::string path;
  OutputKind kind = OutputKind::editable;
  std::optional<std::string> bytes{};  ///< Nothing if they are not known yet.
  /// The file that this is a new version of, or that the user has agreed to replace with it.
  std::string replaces{};
};

/// Decides whether files may be written. Without `force`, an output replaces only the file that it names in `replaces`,
/// an empty file, one that would come out the same but for the mark, an earlier output of its kind that nobody has
/// edited, or the program's own standard output or error.
class OverwriteGuard {
 public:
  explicit OverwriteGuard(bool force = false) : force_(force) {}

  /// Not even `force` replaces a file that the outputs are made from, under any of its names, unless in place.
  void add_input(const std::string& path);

  /// The error names the first file that is in the way. Two outputs may not share a file.
  Result<Done> check(const std::vector<Output>& outputs) const;
  /// Writes nothing unless all may be written. Each needs its bytes. `folder`, if given, is made first.
  Result<Done> write(const std::vector<Output>& outputs, const std::string& folder = "") const;

 private:
  Result<bool> may_write(const Output& output) const;

  bool force_;
  std::set<FileIdentity> inputs_;
};

/// A refusal that `force` would lift.
Error refusal_to_replace(const std::string& path, const std::string& reason);
/// If the error is a refusal that `force` would lift, its words without the advice to pass --force.
std::optional<std::string> forcible_refusal(const Error& error);

}  // namespace gridwright
