#pragma once

#include <map>
#include <tuple>

#include "engine/language/slot_rules.hpp"

namespace gridwright::language {

/// Gives out the bit planes of some SlotRules as they are laid out, and works out which variants each change wakes.
class SlotPlanes {
 public:
  struct Plane {
    std::size_t layer = 0;
    std::vector<Occupant> occupants{};
    Intent intent = Intent::unstated;  ///< None stands for any.
    int count = 0;                     ///< Of its cells at the start.
    VariantSet needs_present{};
    VariantSet needs_absent{};
    VariantSet gated{};
    bool gates = false;
  };
  /// What a cell of a variant asks of one plane.
  struct Ask {
    std::size_t plane = 0;
    bool is_absent = false;
    int cell = 0;  ///< Among the variant's.
  };
  /// Whether a bracket lies across, and how many cells it has before and after its anchor.
  using Extent = std::tuple<bool, int, int>;

  SlotPlanes(SlotRules& rules, std::span<const int> counts)
      : rules_(&rules), outline_(rules.outline.get()), counts_(counts), set_planes_(outline_->sets.size()) {}

  // Each of these may add a plane.
  std::size_t of_set(std::size_t set);
  std::size_t of_kind(std::size_t layer, Occupant occupant);
  std::size_t of_intent(std::size_t layer, Intent intent);
  /// The anchors at which such a bracket is on the board.
  std::size_t of_extent(Extent extent);

  const Plane& operator[](std::size_t plane) const { return planes_[plane]; }
  Occupant stand_in(Occupant occupant) const { return rules_->is_bare ? rules_->stand_ins[occupant] : occupant; }
  /// Planes lie one after another between two margins, so a probe may pass the end of one.
  std::uint32_t word_of(std::size_t plane) const { return static_cast<std::uint32_t>(plane + 1) * rules_->words + 1; }
  /// About how many cells pass. Intents are rarer than any kind.
  int looseness(const Ask& ask) const;
  PlaneProbe probe_of(const Ask& ask, std::int64_t cells_away) const;

  /// For the variant that is about to be added.
  void add_wakers(std::span<const Ask> asks);
  /// False if the planes would take too much memory.
  bool finish() &&;

 private:
  std::size_t add(Plane plane);
  void add_marks();
  void add_empty_planes();

  SlotRules* rules_;
  const SlotOutline* outline_;
  std::span<const int> counts_;
  std::vector<Plane> planes_;
  std::vector<std::optional<std::size_t>> set_planes_;
  std::map<std::vector<Occupant>, std::size_t> kind_planes_;
  std::map<std::pair<std::size_t, Intent>, std::size_t> intent_planes_;
  std::map<Extent, std::size_t> extent_planes_;
};

}  // namespace gridwright::language
