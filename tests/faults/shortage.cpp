#include "tests/faults/shortage.hpp"

#include <atomic>
#include <cstdlib>
#include <new>

namespace gridwright::testing {
namespace {

std::atomic<bool> is_short = false;
std::atomic<std::int64_t> request_count = 0;
MemoryShortage::Plan shortage_plan;
thread_local bool is_spared = false;

void* allocate_if_allowed(std::size_t bytes) {
  if (is_short && !is_spared && bytes >= shortage_plan.bytes) {
    const std::int64_t number = request_count++;
    if (number >= shortage_plan.first && number <= shortage_plan.last) return nullptr;
  }
  return std::malloc(bytes > 0 ? bytes : 1);
}

}  // namespace

MemoryShortage::MemoryShortage(Plan plan) {
  shortage_plan = plan;
  request_count = 0;
  is_spared = true;
  is_short = true;
}

MemoryShortage::~MemoryShortage() { is_short = false; }

std::int64_t MemoryShortage::requests() { return request_count; }

ThreadShortage::ThreadShortage() {
  ::pthread_getattr_default_np(&before_);
  pthread_attr_t impossible{};
  ::pthread_attr_init(&impossible);
  ::pthread_attr_setstacksize(&impossible, std::size_t{1} << 60U);
  ::pthread_setattr_default_np(&impossible);
  ::pthread_attr_destroy(&impossible);
}

ThreadShortage::~ThreadShortage() {
  ::pthread_setattr_default_np(&before_);
  ::pthread_attr_destroy(&before_);
}

}  // namespace gridwright::testing

void* operator new(std::size_t bytes, const std::nothrow_t& /*tag*/) noexcept {
  return gridwright::testing::allocate_if_allowed(bytes);
}

void* operator new(std::size_t bytes) {
  if (void* memory = gridwright::testing::allocate_if_allowed(bytes)) return memory;
  throw std::bad_alloc();
}

void operator delete(void* memory) noexcept { std::free(memory); }
void operator delete(void* memory, std::size_t /*bytes*/) noexcept { std::free(memory); }
