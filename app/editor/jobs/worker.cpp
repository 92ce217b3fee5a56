#include "app/editor/jobs/worker.hpp"

#include <condition_variable>
#include <mutex>
#include <thread>
#include <utility>

namespace gridwright::editor {

struct Worker::Thread {
  /// Filling one in allocates nothing.
  struct Ending {
    Delivery delivery{};
    std::exception_ptr failure{};
    bool lacked_memory = false;
  };

  std::function<void()> wake;
  std::mutex mutex;
  std::condition_variable changed;
  Job waiting;
  std::shared_ptr<SearchMonitor> wanted;  ///< The monitor of the job whose result is wanted.
  std::optional<Ending> done;
  bool running = false;
  bool stopping = false;
  std::thread thread;

  /// False if the system has no thread to give.
  bool launch() {
    try {
      if (!thread.joinable()) thread = std::thread([this] { run(); });
    } catch (const std::exception&) {
      return false;
    }
    return true;
  }

  void run() {
    std::unique_lock lock(mutex);
    for (;;) {
      changed.wait(lock, [this] { return stopping || waiting; });
      if (stopping) return;
      Job job = std::exchange(waiting, nullptr);
      const std::shared_ptr<SearchMonitor> monitor = wanted;
      running = true;
      lock.unlock();
      Ending ending = attempt(job, *monitor);
      job = nullptr;  // Freed outside the lock, which the window's thread takes.
      lock.lock();
      running = false;
      if (monitor == wanted) done = std::move(ending);
      changed.notify_all();
      if (done && wake) wake();
    }
  }

  static Ending attempt(const Job& job, SearchMonitor& monitor) {
    try {
      return {.delivery = job(monitor)};
    } catch (const std::bad_alloc&) {
      return {.lacked_memory = true};
    } catch (...) {
      return {.failure = std::current_exception()};
    }
  }
};

Worker::Worker(std::function<void()> wake) : thread_(std::make_unique<Thread>()) {
  thread_->wake = std::move(wake);
  thread_->launch();
}

Worker::~Worker() {
  cancel();
  {
    const std::scoped_lock lock(thread_->mutex);
    thread_->stopping = true;
  }
  thread_->changed.notify_all();
  if (thread_->thread.joinable()) thread_->thread.join();
}

void Worker::start(Job job, Delivery without_memory) {
  cancel();
  monitor_ = std::make_shared<SearchMonitor>();
  without_memory_ = std::move(without_memory);
  const std::scoped_lock lock(thread_->mutex);
  if (!thread_->launch()) {
    thread_->done = Thread::Ending{.lacked_memory = true};
    if (thread_->wake) thread_->wake();
    return;
  }
  thread_->waiting = std::move(job);
  thread_->wanted = monitor_;
  thread_->changed.notify_all();
}

void Worker::cancel() {
  if (monitor_) std::exchange(monitor_, nullptr)->cancel = true;
  const std::scoped_lock lock(thread_->mutex);
  thread_->waiting = nullptr;
  thread_->wanted = nullptr;
  thread_->done.reset();
}

void Worker::stop() {
  if (monitor_) monitor_->cancel = true;
}

bool Worker::is_running() const {
  const std::scoped_lock lock(thread_->mutex);
  return thread_->running;
}

bool Worker::deliver() {
  std::optional<Thread::Ending> ending;
  {
    const std::scoped_lock lock(thread_->mutex);
    ending.swap(thread_->done);
  }
  if (!ending) return false;
  monitor_ = nullptr;
  if (ending->failure) std::rethrow_exception(ending->failure);
  if (ending->lacked_memory) ending->delivery = std::exchange(without_memory_, nullptr);
  if (ending->lacked_memory && !ending->delivery) throw std::bad_alloc();
  if (ending->delivery) ending->delivery();
  return true;
}

void Worker::finish() {
  {
    std::unique_lock lock(thread_->mutex);
    thread_->changed.wait(lock, [this] { return !thread_->running && !thread_->waiting; });
  }
  deliver();
}

}  // namespace gridwright::editor
