#pragma once

#include <map>
#include <string>
#include <vector>

namespace gridwright::testing {

/// What the monkey has got to, by kind and name. It travels in the sandbox's log, among the inputs that led to it.
class Reached {
 public:
  /// In the sandbox.
  static void note(const std::string& kind, const std::string& name);

  void add(const std::string& log);
  int times(const std::string& kind) const;
  std::vector<std::string> names(const std::string& kind) const;
  /// Those of `wanted` that it never got to.
  std::vector<std::string> missing(const std::string& kind, std::vector<std::string> wanted) const;
  /// A line for each kind.
  std::string summary() const;

 private:
  std::map<std::string, std::map<std::string, int>> counts_;
};

}  // namespace gridwright::testing
