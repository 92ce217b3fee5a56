#pragma once

// The tools as the test of the frozen files calls them, so that it need not change: with the standard catalog.

#include "app/editor/core/editor.hpp"
#include "engine/debug/play_file.hpp"
#include "engine/interchange/level_files.hpp"
#include "engine/level/validate.hpp"
#include "engine/publish/check.hpp"
#include "engine/publish/export.hpp"
#include "engine/publish/shipping_form.hpp"

namespace gridwright {

inline Problems validate(const Level& level) { return validate(level, standard_catalog()); }
inline CheckResult check_level(const Level& level) { return check_level(level, {}, {}, standard_catalog()); }
inline Level shipping_form(const Level& level) { return shipping_form(level, standard_catalog()); }
inline Result<Timeline> load_play(const std::string& path) { return load_play(path, standard_catalog()); }

inline Result<LevelFile> load_levels(const std::string& path, const Mapping& mapping = {}) {
  return load_levels(path, mapping, standard_catalog());
}

inline Result<std::vector<ExportOutcome>> export_levels(std::vector<Level> levels, const ExportOptions& options) {
  return export_levels(std::move(levels), options, {}, nullptr, standard_catalog());
}

namespace testing::editor {

using namespace gridwright::editor;

struct Editor : gridwright::editor::Editor {
  explicit Editor(Host machine) : gridwright::editor::Editor(std::move(machine), standard_catalog()) {}
};

}  // namespace testing::editor
}  // namespace gridwright
