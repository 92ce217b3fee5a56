#include "engine/solver/slots/slot_ranges.hpp"

#include <algorithm>
#include <numeric>

namespace gridwright::slots {
namespace {

constexpr std::int64_t kWorkForRanges = 12'000'000;
/// A site is kept, so this also bounds their memory.
constexpr std::size_t kWorkForSiteCell = 8;

}  // namespace

class SlotRanges::Finder {
 public:
  Finder(const RuleModel& model, SlotRanges& ranges)
      : model_(&model),
        ranges_(&ranges),
        anywhere_(model.layers),
        grown_at_(model.layers),
        tried_at_(model.variants.size()) {
    ranges.rows_.resize(model.slot_count());
    ranges.may_match_.resize(model.variants.size());
    ranges.sites_.resize(model.brackets.size());
    ranges.changing_.resize(model.layers);
    ranges.moving_.resize(model.layers);
  }

  bool run(std::span<const std::vector<Code>> boards) && {
    for (std::uint32_t slot = 0; slot < model_->slot_count(); ++slot) {
      if (model_->layer_of(slot) >= model_->layers) continue;
      for (const std::vector<Code>& board : boards) add(slot, kStill, bit(board[slot]));
    }
    for (std::uint64_t known = 0; std::exchange(known, clock_) != clock_ && !effort_.is_spent();) {
      for (std::size_t variant = 0; variant < model_->variants.size(); ++variant) {
        move();
        if (is_due(variant)) apply(variant);
      }
      move();
    }
    for (std::size_t variant = 0; variant < model_->variants.size(); ++variant) {
      if (!ranges_->may_match_[variant]) continue;
      for (const std::uint32_t bracket : model_->variants[variant].brackets) index_sites(bracket);
    }
    for (std::uint32_t slot = 0; slot < model_->slot_count(); ++slot) note_changes(slot);
    return !effort_.is_spent();
  }

 private:
  void add(std::uint32_t slot, std::uint32_t intent, Codes codes) {
    std::array<Codes, kIntents>& rows = ranges_->rows_[slot];
    if ((codes & ~rows[intent]) == 0) return;
    const std::uint32_t layer = model_->layer_of(slot);
    rows[intent] |= codes;
    rows[kStill] |= codes;
    anywhere_[layer] |= codes;
    grown_at_[layer] = ++clock_;
    grown_.push_back(slot);
  }

  /// Gives the players their intents, and moves what has a heading.
  void move() {
    while (!grown_.empty()) {
      const std::uint32_t slot = grown_.back();
      grown_.pop_back();
      for (const std::uint32_t input : model_->inputs)
        add(slot, input, ranges_->codes(slot) & model_->players[model_->layer_of(slot)]);
      for (std::uint32_t side = 0; side < kHeadings; ++side) {
        const std::uint32_t other = model_->beside(slot, side);
        if (other == kOffBoard) continue;
        move(slot, other, side);
        move(other, slot, side ^ 1U);
      }
    }
  }

  void move(std::uint32_t from, std::uint32_t to, std::uint32_t side) {
    const Codes movers = ranges_->codes(from, side) & ~kEmpty;
    if (movers == 0 || (ranges_->codes(to) & kEmpty) == 0) return;
    add(from, kStill, kEmpty);
    // It takes on an intent that has been left in the empty slot.
    for (std::uint32_t intent = 0; intent < kIntents; ++intent) {
      if ((ranges_->codes(to, intent) & kEmpty) != 0) add(to, intent, movers);
    }
  }

  bool is_due(std::size_t variant) {
    bool has_news = tried_at_[variant] == 0;
    for (const std::uint32_t number : model_->variants[variant].brackets) {
      const RuleModel::Bracket& bracket = model_->brackets[number];
      effort_.spend(1);
      for (const RuleModel::Test& test : bracket.tests) {
        if ((anywhere_[test.layer] & test.codes) == 0) return false;
        has_news |= grown_at_[test.layer] > tried_at_[variant];
      }
      for (const RuleModel::Write& write : bracket.writes)
        has_news |= grown_at_[write.before.layer] > tried_at_[variant];
    }
    return has_news;
  }

  void apply(std::size_t number) {
    tried_at_[number] = clock_;
    const RuleModel::Variant& variant = model_->variants[number];
    const auto passes = [&](const RuleModel::Test& test, std::uint32_t slot) {
      return (ranges_->codes(slot, test.intent) & test.codes) != 0;
    };
    for (const std::uint32_t bracket : variant.brackets) {
      std::vector<std::uint32_t>& cells = ranges_->sites_[bracket].cells;
      cells.clear();
      model_->each_site(model_->brackets[bracket], effort_, passes, [&](std::span<const std::uint32_t> site) {
        if (effort_.spend(site.size())) cells.insert(cells.end(), site.begin(), site.end());
      });
      if (cells.empty()) return;
    }
    ranges_->may_match_[number] = true;
    for (const std::uint32_t bracket : variant.brackets) {
      const std::vector<std::uint32_t>& cells = ranges_->sites_[bracket].cells;
      for (const RuleModel::Write& write : model_->brackets[bracket].writes) {
        for (std::size_t i = write.before.place; i < cells.size(); i += model_->brackets[bracket].length)
          rewrite(write, model_->slot(cells[i], write.before.layer), variant.is_late);
      }
    }
  }

  void rewrite(const RuleModel::Write& write, std::uint32_t slot, bool is_late) {
    const std::uint32_t known = is_late ? kStill : write.before.intent;
    for (std::uint32_t intent = 0; intent < kIntents; ++intent) {
      const Codes before = ranges_->codes(slot, intent) & write.before.codes;
      if (before != 0 && (known == kAnyIntent || known == intent))
        add(slot, write.intent != kAnyIntent ? write.intent : intent, write.codes_after(before));
    }
  }

  void index_sites(std::uint32_t bracket) {
    Sites& sites = ranges_->sites_[bracket];
    if (!effort_.spend(kWorkForSiteCell * sites.cells.size() + model_->cells)) return;
    sites.starts.resize(model_->cells + 1);
    for (const std::uint32_t cell : sites.cells) ++sites.starts[cell];
    std::partial_sum(sites.starts.begin(), sites.starts.end(), sites.starts.begin());
    sites.through.resize(sites.cells.size());
    for (std::uint32_t i = 0; i < sites.cells.size(); ++i)
      sites.through[--sites.starts[sites.cells[i]]] = i - i % model_->brackets[bracket].length;
  }

  void note_changes(std::uint32_t slot) {
    const Codes codes = ranges_->codes(slot);
    if (std::popcount(codes) < 2) return;
    ranges_->changing_[model_->layer_of(slot)] |= codes & ~kEmpty;
    for (std::uint32_t side = 0; side < kHeadings; ++side)
      ranges_->moving_[model_->layer_of(slot)] |= ranges_->codes(slot, side) & ~kEmpty;
  }

  const RuleModel* model_;
  SlotRanges* ranges_;
  Effort effort_{kWorkForRanges};
  KindSet anywhere_;
  std::uint64_t clock_ = 0;  ///< Counts growth.
  std::vector<std::uint64_t> grown_at_;
  std::vector<std::uint64_t> tried_at_;
  std::vector<std::uint32_t> grown_;
};

std::shared_ptr<const SlotRanges> SlotRanges::of(const RuleModel& model, std::span<const std::vector<Code>> boards) {
  const auto ranges = std::make_shared<SlotRanges>();
  return Finder(model, *ranges).run(boards) ? ranges : nullptr;
}

std::uint64_t SlotRanges::bytes() const {
  std::uint64_t words = 0;
  for (const Sites& each : sites_) words += each.cells.size() + each.through.size() + each.starts.size();
  return words * sizeof(std::uint32_t) + rows_.size() * sizeof(rows_.front());
}

}  // namespace gridwright::slots
