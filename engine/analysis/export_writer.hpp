#pragma once

#include "engine/analysis/budget.hpp"
#include "engine/analysis/export.hpp"
#include "engine/formats/overwrite_guard.hpp"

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

 private:
  Result<Done> check_files(const std::vector<std::string>& names, const std::string& staged) const;
  Result<Done> write_alone() const;
  Result<Done> write_atlas(const std::string& staged) const;
  Result<Done> write_index(const std::vector<std::string>& names, const std::string& staged) const;
  bool keeps_others() const { return options_->part || !options_->is_pack; }

  const std::vector<Level>* levels_;
  const ExportOptions* options_;
  const Catalog* catalog_;
  std::string folder_;
  ExportedPack earlier_;
  PackLayout layout_;
  OverwriteGuard guard_;
};

Error export_stopped();

}  // namespace gridwright
