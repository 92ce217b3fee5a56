#include "engine/interchange/foreign/piles.hpp"

#include <algorithm>

#include "engine/interchange/foreign/foreign_map.hpp"

namespace gridwright::foreign {

std::uint32_t Piles::add_part(std::vector<EntitySpec> specs) {
  parts_.push_back(std::move(specs));
  return static_cast<std::uint32_t>(parts_.size() - 1);
}

void Piles::put(Cell cell, std::uint32_t part) {
  std::uint32_t& top = tops_[size_.number(cell)];
  const auto [found, is_new] =
      known_.try_emplace(std::uint64_t{top} << 32U | part, static_cast<std::uint32_t>(piles_.size()));
  if (is_new) piles_.push_back({top, part});
  if (const auto why = is_new ? excess(plain_entities(piles_.size())) : std::nullopt) throw Refusal(*why);
  top = found->second;
}

SizeEstimate Piles::estimate(const Level& level) const {
  SizeEstimator estimator(level);
  std::vector<SizeEstimate> parts(parts_.size());
  for (std::size_t i = 0; i < parts.size(); ++i) {
    for (const EntitySpec& spec : parts_[i]) parts[i] += estimator.of(spec);
  }
  std::vector<SizeEstimate> piles(piles_.size());
  for (std::size_t i = 1; i < piles.size(); ++i) (piles[i] = piles[piles_[i].below]) += parts[piles_[i].part];
  SizeEstimate total;
  for (const std::uint32_t top : tops_) {
    total += piles[top];
    piles[top].bytes = 0;
  }
  return total;
}

Board Piles::board(const std::function<void(std::vector<EntitySpec>&)>& finish) const {
  Board board(size_);
  std::unordered_map<std::uint32_t, Stack> stacks;
  for (unsigned i = 0; i < tops_.size(); ++i) {
    const auto [stack, is_new] = stacks.try_emplace(tops_[i]);
    if (is_new) {
      std::vector<EntitySpec> specs;
      for (std::uint32_t at = tops_[i]; at != 0; at = piles_[at].below)
        specs.insert(specs.end(), parts_[piles_[at].part].rbegin(), parts_[piles_[at].part].rend());
      std::ranges::reverse(specs);
      finish(specs);
      stack->second = Stack(std::move(specs));
    }
    board.set(size_.cell(i), stack->second);
  }
  return board;
}

}  // namespace gridwright::foreign
