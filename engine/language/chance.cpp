#include "engine/language/chance.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "engine/language/program.hpp"

namespace gridwright::language {
namespace {

/// The row starts again from here, so that finding a place in it takes a second at most.
constexpr int kMostDraws = 1 << 26;

}  // namespace

Schema Draws::declare() {
  return describe<Draws>("draws", "How far the game's random numbers have come.", {.unordered = true},
                         {field("count", &Draws::count, "The numbers drawn so far.").range(0, kMostDraws)});
}

Rc4::Rc4(std::string_view key) {
  std::iota(bytes_.begin(), bytes_.end(), std::uint8_t{0});
  std::uint8_t other = 0;
  for (std::size_t i = 0; i < bytes_.size(); ++i) {
    const auto letter = static_cast<std::uint8_t>(key.empty() ? '\0' : key[i % key.size()]);
    other = static_cast<std::uint8_t>(other + bytes_[i] + letter);
    std::swap(bytes_[i], bytes_[other]);
  }
}

double Rc4::fraction() {
  std::uint64_t number = 0;
  for (int i = 0; i < 7; ++i) {
    j_ = static_cast<std::uint8_t>(j_ + bytes_[++i_]);
    std::swap(bytes_[i_], bytes_[j_]);
    number = number << 8U | bytes_[static_cast<std::uint8_t>(bytes_[i_] + bytes_[j_])];
  }
  ++draws_;
  return static_cast<double>(number) / 0x1p56;
}

[[gnu::noinline]] void Chance::start(Turn& turn) {
  const Setup& setup = turn.state().setup();
  is_rc4_ = setup.program->settings().as_puzzlescript;
  if (!is_rc4_) {
    const std::string event = turn.rounds().is_opening ? "rules:start" : fmt::format("rules:{}", turn.state().turn());
    by_turn_ = Mulberry32(setup.seed ^ fnv1a(event));
    return;
  }
  const auto* draws = turn.world().try_get<Draws>(State::kGameEntity);
  const int count = draws != nullptr ? draws->count : 0;
  if (key_ != setup.seed_text || at_start_.draws() > count) rc4_ = Rc4(key_ = setup.seed_text);
  if (rc4_.draws() > count) rc4_ = at_start_;
  while (rc4_.draws() < count) rc4_.fraction();
  at_start_ = rc4_;
}

[[gnu::noinline]] std::uint32_t Chance::below(std::uint32_t count) {
  return is_rc4_ ? std::min(static_cast<std::uint32_t>(rc4_.fraction() * count), count - 1) : by_turn_.below(count);
}

[[gnu::noinline]] void Chance::store(World& world) const {
  if (has_advanced()) world.emplace_or_replace(State::kGameEntity, Draws{rc4_.draws() % kMostDraws});
}

}  // namespace gridwright::language
