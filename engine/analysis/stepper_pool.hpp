#pragma once

#include <functional>
#include <memory>

#include "engine/analysis/stepper.hpp"
#include "engine/solver/thread_pool.hpp"

namespace gridwright {

/// The steppers of one graph, and the threads that run them.
class StepperPool {
 public:
  /// Its arguments are a stepper, the task, and the thread, which is below `most_threads`.
  using Work = std::function<void(Stepper&, std::size_t, std::size_t)>;

  StepperPool(const SearchSpace& space, const Pruner& pruner, int threads);

  std::size_t most_threads() const { return most_threads_; }
  /// The one that learns the keys' layout and strengthens the bound. After the latter, call `forget_copies`.
  Stepper& primary() { return primary_; }
  const Stepper& primary() const { return primary_; }
  void forget_copies() { copies_.clear(); }

  /// Does the tasks as the primary alone would have. A task may be done twice.
  void run(std::size_t tasks, const Work& work);

 private:
  bool run_in_parallel(std::size_t tasks, const Work& work);

  Stepper primary_;
  std::size_t most_threads_;
  std::vector<std::unique_ptr<Stepper>> copies_;  ///< By thread.
  std::uint32_t copied_revision_ = 0;
  ThreadPool pool_;
};

}  // namespace gridwright
