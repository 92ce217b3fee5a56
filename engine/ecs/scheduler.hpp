#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <type_traits>
#include <vector>

#include "engine/ecs/journal.hpp"

namespace gridwright {

/// One advance of a world's clock. The rules count in turns, so their delta is 1; real time counts in seconds.
struct Tick {
  std::int64_t number = 0;
  double delta = 1;
};

/// Told around each system that runs.
class SystemObserver {
 public:
  virtual ~SystemObserver() = default;
  virtual void system_started(Symbol name) = 0;
  virtual void system_finished(Symbol name) = 0;
};

/// Named systems, run in the order in which they were added.
template <class Context>
class Scheduler {
 public:
  using Function = void (*)(Context&, const Tick&);
  struct Entry {
    Symbol name;
    Function run = nullptr;
    std::function<void(Context&)> run_with_data{};

    void operator()(Context& context, const Tick& tick) const {
      if (run == nullptr) [[unlikely]]
        return run_with_data(context);
      run(context, tick);
    }
  };

  /// Lets a system that has no use for the tick be scheduled. All that it calls in its batch of files is inlined, so
  /// mark a large function of another file `noinline`, or the batch takes minutes to compile.
  template <void (*Plain)(Context&)>
  [[gnu::flatten]] static void without_tick(Context& context, const Tick& /*tick*/) {
    Plain(context);
  }

  void add(Symbol name, Function system, std::function<void(Context&)> with_data = {}) {
    entries_.push_back({name, system, std::move(with_data)});
  }
  std::span<const Entry> entries() const { return entries_; }
  bool empty() const { return entries_.empty(); }

  /// The journal, if any, puts each write down to the system that made it.
  void run(Context& context, const Tick& tick, Journal* journal = nullptr, SystemObserver* observer = nullptr) const {
    if (observer != nullptr) [[unlikely]]
      return run_observed(context, tick, journal, *observer);
    for (const Entry& entry : entries_) {
      if (journal != nullptr) journal->set_system(entry.name);
      entry(context, tick);
    }
  }

 private:
  [[gnu::noinline]] void run_observed(Context& context, const Tick& tick, Journal* journal,
                                      SystemObserver& observer) const {
    for (const Entry& entry : entries_) {
      if (journal != nullptr) journal->set_system(entry.name);
      observer.system_started(entry.name);
      entry(context, tick);
      observer.system_finished(entry.name);
    }
  }

  std::vector<Entry> entries_;
};

}  // namespace gridwright
