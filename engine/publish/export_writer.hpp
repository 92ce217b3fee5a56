#pragma once

#include <functional>
#include <map>

#include "engine/analysis/budget.hpp"
#include "engine/platform/overwrite_guard.hpp"
#include "engine/publish/export.hpp"
#include "engine/publish/exported_art.hpp"

namespace gridwright {

/// Writes an export's files. It looks at the destination when it is made, so make it just before writing.
class ExportWriter {
 public:
  /// The arguments must outlive it.
  ExportWriter(const std::vector<Level>& levels, const ExportOptions& options, const Catalog& catalog);

  /// What can be known to be in the way before the levels are proved.
  Result<Done> check() const;
  Result<Done> write(const Budget& budget) const;
  std::string path_of(std::size_t level) const;
  /// A line for each of the pack's levels that `write` takes out of it.
  std::vector<std::string> removals() const;
  /// Why `write` packed placeholders in place of some images.
  const std::vector<Error>& missing_images() const { return missing_images_; }

 private:
  /// A level's file, and the image that goes with it if there is one.
  struct LevelFiles {
    std::string level;
    std::optional<std::string> image{};
  };

  using OwnAtlases = std::vector<std::optional<Atlas>>;
  /// Takes each file as it is made, by its name within the pack.
  using FileSink = std::function<Result<Done>(const std::string& name, std::string bytes)>;
  using Checksums = std::map<std::string, std::string>;

  /// In the pack's order, with those that stay.
  std::vector<Level> levels_of_pack() const;
  Result<OwnAtlases> own_atlases(std::uint32_t first_seed) const;
  Result<LevelFiles> files_of(std::size_t level, const std::optional<Atlas>& atlas) const;
  Result<Done> check_files(const std::vector<std::string>& names, const std::string& staged) const;
  Result<Done> write_alone() const;
  Result<Done> write_page(const std::vector<Level>& all, const OwnAtlases& atlases, const Budget& budget) const;
  /// The index comes last.
  Result<Done> make_pack(const std::vector<Level>& all, const OwnAtlases& atlases, const Budget& budget,
                         const FileSink& sink) const;
  Result<Done> make_level(std::size_t level, const std::optional<Atlas>& atlas, const FileSink& sink) const;
  Result<Done> make_shared_atlas(const std::vector<Level>& levels, const FileSink& sink) const;
  std::string index_text(const Checksums& made) const;
  /// The files of an earlier export that go when these are written.
  std::set<std::string> outdated_by(const std::vector<std::string>& names) const;
  std::vector<std::string> order_of_entries() const;

  const std::vector<Level>* levels_;
  const ExportOptions* options_;
  const Catalog* catalog_;
  std::string folder_;
  ExportedPack earlier_;
  bool keeps_others_ = true;
  PackLayout layout_;
  std::optional<Error> layout_error_;
  OverwriteGuard guard_;
  mutable std::vector<Error> missing_images_;
};

Error export_stopped();

}  // namespace gridwright
