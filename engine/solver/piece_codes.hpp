#pragma once

#include <cstdint>
#include <vector>

#include "engine/base/hash_index.hpp"
#include "engine/rules/holding.hpp"
#include "engine/solver/search_space.hpp"

namespace gridwright {

/// Numbers what the anonymous pieces of one search are, so that a key need not say which slots they are in.
///
/// Most are loose: their order cannot matter, and all that are on a cell make one number for that cell. The others are
/// listed: those whose order can matter, in that order, and then those that are held.
class PieceCodes {
 public:
  struct Listed {
    std::uint32_t sort = 0;  ///< From 1.
    Cell cell{};
  };

  /// `space` must outlive this.
  explicit PieceCodes(const SearchSpace& space);

  bool is_anonymous(std::uint32_t slot) const { return slot < is_anonymous_.size() ? is_anonymous_[slot] : is_on_; }
  bool is_on() const { return is_on_; }
  /// How many numbers have been given out.
  std::uint32_t count() const { return static_cast<std::uint32_t>(sorts_.size() + stacks_.size()); }
  /// About how much memory they take. A field that counts upwards gives new ones with every state.
  std::uint64_t bytes() const { return bytes_; }
  /// Call for each component that an anonymous piece gains.
  void note(const Schema& schema);
  /// Whether the component makes its piece a listed one.
  bool lists(ComponentId id) const { return is_listing_[id] != 0; }
  bool is_listed(const World& world, Entity entity) const;

  /// The loose pieces on a cell. What the start has there is 0.
  std::uint32_t code_at(const World& world, Cell cell);
  void put_at(World& world, Cell cell, std::uint32_t code);
  /// Valid until the next call.
  const std::vector<Listed>& list(const World& world);
  void put_list(World& world, const std::vector<Listed>& listed);

  /// Whether an anonymous piece may hold others, whose `Held` rows then name it by its rank in a key.
  bool has_holders() const { return has_holders_; }
  Held as_keyed(const World& world, Held held);
  /// Turns all of a world's `Held` rows into that form, and back.
  void rank_holders(World& world);
  void find_holders(World& world);

 private:
  using Sort = std::vector<std::pair<const Schema*, Row>>;
  struct Stack {
    std::uint32_t cell = 0;
    std::uint32_t code = 0;
    std::vector<std::uint32_t> sorts;
  };

  std::uint32_t sort_of(const World& world, Entity entity);
  void gather_loose(const World& world, Cell cell);
  std::uint32_t stack_at(const World& world, Cell cell);
  void gather_listed(const World& world, bool with_held);
  void remove_gathered(World& world);
  Entity make(World& world, std::uint32_t sort, Cell cell, std::uint32_t lowest) const;

  const SearchSpace* space_;
  bool is_on_;
  bool has_holders_ = false;
  std::uint64_t bytes_ = 0;
  std::vector<bool> is_anonymous_;         ///< By the level's slots.
  std::vector<const Schema*> components_;  ///< All that anonymous pieces have had, by id, but Position.
  std::vector<ComponentId> listing_;
  std::vector<std::uint8_t> is_listing_;  ///< By id.
  std::vector<Sort> sorts_;
  HashIndex sort_numbers_;
  std::vector<Stack> stacks_;
  HashIndex stack_numbers_;
  std::vector<std::vector<std::uint32_t>> stacks_at_;  ///< By cell number and code.
  std::vector<Entity> gathered_;
  std::vector<std::uint32_t> found_;
  std::vector<std::pair<const Schema*, const Word*>> rows_;
  std::vector<Listed> listed_;
};

}  // namespace gridwright
