#pragma once

#include "app/cli/agent_protocol.hpp"

namespace gridwright::cli {

/// Answers the requests of the `env` protocol.
class EnvServer {
 public:
  /// There must be a level. `seed` stands in for the levels' own. The catalog must outlive the server.
  EnvServer(std::vector<Input> inputs, std::optional<std::int64_t> seed, std::int64_t max_steps,
            const Catalog& catalog);

  /// To a line as LineSplitter gives it. An answer with an `error` means that nothing has changed.
  Value answer(const Result<std::string>& line);

 private:
  Result<Value> carry_out(const Value& request);
  Result<Value> reset(const Value& request);

  std::vector<Input> inputs_;
  std::size_t current_ = 0;
  std::optional<std::int64_t> seed_;
  std::int64_t max_steps_;
  const Catalog* catalog_;
  std::optional<AgentGame> game_;
};

}  // namespace gridwright::cli
