#include "engine/solver/slots/piece_finder.hpp"

#include <map>

namespace gridwright::slots {

PieceFinder::PieceFinder(const RuleModel& model, const language::SlotRules& rules, const KindSet& kinds)
    : model_(&model) {
  for (std::uint32_t layer = 0; layer < model.layers; ++layer) {
    std::map<std::uint32_t, Codes> planes{{0, kAllCodes}};
    for (Code code = 1; code < model.occupants[layer].size(); ++code) {
      for (const language::SlotRules::Plane& plane : rules.marks[model.occupants[layer][code]].planes)
        planes[plane.word] |= bit(code);
    }
    for (Codes left = kinds[layer]; left != 0; left &= ~sources_.back().codes) {
      // The fewest other kinds, and then the most of these.
      const auto& [plane, codes] = *std::ranges::min_element(planes, {}, [&](const auto& each) {
        return std::tuple((each.second & left) == 0, std::popcount(each.second & ~kinds[layer]),
                          -std::popcount(each.second & left));
      });
      sources_.push_back({plane, layer, codes & left});
    }
  }
}

}  // namespace gridwright::slots
