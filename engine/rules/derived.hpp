#pragma once

#include <atomic>
#include <forward_list>
#include <memory>

#include "engine/base/mutex.hpp"
#include "engine/rules/state.hpp"

namespace gridwright {

/// What has been worked out once for a game, shared by all its states and threads.
class DerivedData {
 public:
  using Make = std::shared_ptr<const void> (*)(const State&);

  const void* find_or_make(Make make, const State& state) {
    if (const void* found = find(make)) return found;
    const std::lock_guard lock(making_);
    if (const void* found = find(make)) return found;
    std::shared_ptr<const void> data = make(state);
    entries_.push_front({make, std::move(data), newest_.load()});
    newest_.store(&entries_.front(), std::memory_order_release);
    return entries_.front().data.get();
  }

 private:
  struct Entry {
    Make make;
    std::shared_ptr<const void> data;
    const Entry* older;
  };

  const void* find(Make make) const {
    for (const Entry* entry = newest_.load(std::memory_order_acquire); entry != nullptr; entry = entry->older) {
      if (entry->make == make) return entry->data.get();
    }
    return nullptr;
  }

  RecursiveMutex making_;
  std::forward_list<Entry> entries_;
  std::atomic<const Entry*> newest_ = nullptr;
};

/// The game's one `T`, made by `T(const State&)` from whichever state first asks. So it must read only what never
/// changes in a game, such as scenery.
template <class T>
const T& derived(const State& state) {
  constexpr DerivedData::Make kMake = [](const State& from) -> std::shared_ptr<const void> {
    return std::make_shared<const T>(from);
  };
  return *static_cast<const T*>(state.setup().derived->find_or_make(kMake, state));
}

}  // namespace gridwright
