#include "engine/platform/memory.hpp"

#include <malloc.h>

#include <algorithm>

#include "engine/platform/windows/system.hpp"

namespace gridwright {

std::uint64_t usable_memory_bytes() {
  MEMORYSTATUSEX machine{};
  machine.dwLength = sizeof machine;
  ::GlobalMemoryStatusEx(&machine);
  std::uint64_t bytes = machine.ullTotalPhys;
  JOBOBJECT_EXTENDED_LIMIT_INFORMATION job{};
  ::QueryInformationJobObject(nullptr, JobObjectExtendedLimitInformation, &job, sizeof job, nullptr);
  const DWORD limits = job.BasicLimitInformation.LimitFlags;
  if ((limits & JOB_OBJECT_LIMIT_PROCESS_MEMORY) != 0) bytes = std::min(bytes, job.ProcessMemoryLimit);
  if ((limits & JOB_OBJECT_LIMIT_JOB_MEMORY) != 0) bytes = std::min(bytes, job.JobMemoryLimit);
  return bytes;
}

// Large pages take a privilege that users do not have.
void prefer_huge_pages(void* /*memory*/, std::size_t /*bytes*/) {}

void return_free_memory() { ::_heapmin(); }

}  // namespace gridwright
