#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

namespace gridwright::testing {

/// What a child process does. It returns the exit status.
using Program = std::function<int()>;

/// The real command line, in a folder. `prepare` runs in the child first, to set limits or give up rights.
Program gridwright_in(const std::string& folder, const std::vector<std::string>& arguments,
                      const std::function<void()>& prepare = {});

struct ChildEnding {
  int status = 0;      ///< The exit status, or 128 plus the signal.
  std::string output;  ///< Standard output and standard error.
};

/// The calling process must have no other thread, as for the next.
ChildEnding run_child(const Program& program);

struct Killing {
  int status = 0;
  int changes = 0;  ///< How many system calls that change a file or folder it came to.
};

/// Follows the child's system calls, and sends SIGKILL as it is about to make its change number `moment`, from 1.
/// Between two changes the disk stays as it is, so these are all the moments that differ. 0 lets it finish.
Killing kill_child_at(int moment, const Program& program);

/// Root may write anywhere, so a child of root that is to meet a read-only folder becomes nobody.
void give_up_root();

/// The bytes of each file below a folder, by path. A write's temporary, file or folder, is listed as empty.
using Files = std::map<std::string, std::string>;
Files files_in(const std::string& folder);

}  // namespace gridwright::testing
