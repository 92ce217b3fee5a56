#include "engine/interchange/foreign/report_builder.hpp"

namespace gridwright::foreign {
namespace {

/// The widest key that sets a thing apart, among those that `match` would find before its present one.
std::string own_key(const Thing& thing, const Match& found) {
  const bool is_mapped = found.basis == ImportReport::Basis::mapping;
  if (thing.is_tile() || (is_mapped && found.kind == thing.tile)) return thing.tile;
  if (is_mapped && found.kind == thing.name) return thing.name;
  if (!thing.classes.empty()) return thing.classes.front();
  if (!thing.name.empty()) return thing.name;
  return thing.tile.empty() ? "object" : thing.tile;
}

}  // namespace

void ReportBuilder::count(const Thing& thing, const Match& found, std::size_t times, Tile picture) {
  if (times == 0) return;
  if (found.basis == ImportReport::Basis::unknown && found.kind == thing.tile && layers_.insert(thing.layer).second)
    report_->nameless_layers.push_back("layer:" + thing.layer);
  const auto [row, is_new] = rows_.try_emplace({found.kind, found.becomes()}, report_->kinds.size());
  if (is_new) report_->kinds.push_back({found.kind, found.basis, found.becomes()});
  report_->kinds[row->second].count += times;

  const std::string key = own_key(thing, found);
  const bool is_tile = key == thing.tile;
  ImportReport::Item& item = items_[{is_tile, is_tile ? key.substr(0, key.rfind(':')) : key, key.size(), key}];
  if (item.kind.count == 0) item = {{key, found.basis, found.becomes()}, ""};
  if (is_tile && item.label.empty() && !thing.classes.empty()) item.label = thing.classes.front();
  if (item.picture.empty()) item.picture = {picture.sheet, picture.number};
  item.kind.count += times;
}

void ReportBuilder::finish() {
  for (auto& [order, item] : items_) report_->items.push_back(std::move(item));
}

}  // namespace gridwright::foreign
