#pragma once

#include <map>
#include <set>

#include "app/editor/jobs/worker.hpp"
#include "app/editor/solving/search_context.hpp"
#include "engine/analysis/rule_use.hpp"

namespace gridwright::editor {

/// Works out, for a level with a proved minimum, which rules its solution fires and whether every win must.
class RuleChecker {
 public:
  struct Report {
    std::set<int> fired;            ///< Lines of the rules that are played.
    std::map<int, RuleUse> uses{};  ///< For those of them that have been searched.
  };

  explicit RuleChecker(const SearchContext& context) : context_(&context), worker_(context.wake) {}

  /// Drops what is about any other level, and starts the next search if one is due and wanted.
  void follow(bool is_wanted);
  bool deliver() { return worker_.deliver(); }
  void finish() { worker_.finish(); }
  /// No more are started for this level.
  void stop();
  bool is_busy() const { return worker_.is_busy(); }

  /// Null unless it is true of the document, and verdicts are shown.
  const Report* report() const;

 private:
  void start_replay(const std::vector<Action>& solution);
  void start_search(int line);

  const SearchContext* context_;
  std::uint64_t game_ = 0;
  std::optional<Report> report_;
  int failures_ = 0;
  Worker worker_;
};

}  // namespace gridwright::editor
