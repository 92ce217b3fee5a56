#include "engine/language/program_cache.hpp"

#include <algorithm>

#include "engine/base/mutex.hpp"

namespace gridwright::language {
namespace {

struct RecentPrograms {
  Mutex mutex;
  std::array<std::shared_ptr<const Program>, 4> programs;  ///< The latest first.
};

RecentPrograms& recent_programs() {
  // Never destroyed: a worker may still ask at exit, and freeing a large program there is time lost.
  static auto* const recent = new RecentPrograms();
  return *recent;
}

bool is_same_vocabulary(const Vocabulary& a, const Vocabulary& b) {
  const auto is_same_action = [&](Action action) {
    const auto parts = [](const ActionInfo& info) {
      return std::tie(info.name, info.help, info.key, info.idle, info.is_offered);
    };
    return parts(a.actions[action]) == parts(b.actions[action]);
  };
  return a.kinds == b.kinds && a.components == b.components && a.actions.size() == b.actions.size() &&
         std::ranges::all_of(a.actions.all(), is_same_action);
}

}  // namespace

std::shared_ptr<const Program> recall_program(const std::vector<std::string>& lines, const Vocabulary& vocabulary) {
  RecentPrograms& recent = recent_programs();
  const std::lock_guard lock(recent.mutex);
  const auto found = std::ranges::find_if(recent.programs, [&](const std::shared_ptr<const Program>& each) {
    return each != nullptr && each->lines == lines && is_same_vocabulary(each->vocabulary, vocabulary);
  });
  if (found == recent.programs.end()) return nullptr;
  std::rotate(recent.programs.begin(), found, found + 1);
  return recent.programs.front();
}

void remember_program(std::shared_ptr<const Program> program) {
  // A level's own components are schemas of one Resolver, so no other could use the program.
  if (!program->settings().as_puzzlescript || !program->vocabulary.own_components.empty()) return;
  RecentPrograms& recent = recent_programs();
  const std::lock_guard lock(recent.mutex);
  recent.programs.back().swap(program);
  std::rotate(recent.programs.begin(), recent.programs.end() - 1, recent.programs.end());
}

}  // namespace gridwright::language
