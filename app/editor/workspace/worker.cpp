#include "app/editor/workspace/worker.hpp"

#include <condition_variable>
#include <mutex>
#include <thread>
#include <utility>

namespace gridwright::editor {

struct Worker::Thread {
  std::function<void()> wake;
  std::mutex mutex;
  std::condition_variable changed;
  Job waiting;
  std::shared_ptr<SearchMonitor> wanted;  ///< The monitor of the job whose result is wanted.
  Delivery done;
  bool running = false;
  bool stopping = false;
  std::thread thread;

  void run() {
    std::unique_lock lock(mutex);
    for (;;) {
      changed.wait(lock, [this] { return stopping || waiting; });
      if (stopping) return;
      Job job = std::exchange(waiting, nullptr);
      const std::shared_ptr<SearchMonitor> monitor = wanted;
      running = true;
      lock.unlock();
      Delivery delivery = attempt(job, *monitor);
      job = nullptr;  // Freed outside the lock, which the window's thread takes.
      lock.lock();
      running = false;
      if (monitor == wanted) done = delivery ? std::move(delivery) : [] {};
      changed.notify_all();
      if (done && wake) wake();
    }
  }

  static Delivery attempt(const Job& job, SearchMonitor& monitor) {
    try {
      return job(monitor);
    } catch (...) {
      return [failure = std::current_exception()] { std::rethrow_exception(failure); };
    }
  }
};

Worker::Worker(std::function<void()> wake) : thread_(std::make_unique<Thread>()) {
  thread_->wake = std::move(wake);
  thread_->thread = std::thread([this] { thread_->run(); });
}

Worker::~Worker() {
  cancel();
  {
    const std::scoped_lock lock(thread_->mutex);
    thread_->stopping = true;
  }
  thread_->changed.notify_all();
  thread_->thread.join();
}

void Worker::start(Job job) {
  cancel();
  monitor_ = std::make_shared<SearchMonitor>();
  const std::scoped_lock lock(thread_->mutex);
  thread_->waiting = std::move(job);
  thread_->wanted = monitor_;
  thread_->changed.notify_all();
}

void Worker::cancel() {
  if (monitor_) std::exchange(monitor_, nullptr)->cancel = true;
  const std::scoped_lock lock(thread_->mutex);
  thread_->waiting = nullptr;
  thread_->wanted = nullptr;
  thread_->done = nullptr;
}

void Worker::stop() {
  if (monitor_) monitor_->cancel = true;
}

bool Worker::is_running() const {
  const std::scoped_lock lock(thread_->mutex);
  return thread_->running;
}

bool Worker::deliver() {
  Delivery delivery;
  {
    const std::scoped_lock lock(thread_->mutex);
    delivery = std::exchange(thread_->done, nullptr);
  }
  if (!delivery) return false;
  monitor_ = nullptr;
  delivery();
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
