// The matrix of a discrete loss, a row at a time.
#pragma once

#include <vector>

#include "lovasz/model/loss_table.hpp"
#include "lovasz/model/losses.hpp"

namespace lovasz {

class LossRows {
 public:
  explicit LossRows(const SetFunction& f) : table_(f), labels_(all_labels(f.k())) {
    for (const Label& y : labels_) packed_.push_back(pack(y).plus);
  }

  const std::vector<Label>& labels() const { return labels_; }
  const Integer& denominator() const { return table_.denominator(); }

  /// The loss of v at each label in order, times the denominator.
  std::vector<Integer> operator()(Target target, const Report& v) const {
    const PackedReport report = pack(v);
    std::vector<Integer> row;
    row.reserve(packed_.size());
    for (const Subset y : packed_) {
      row.push_back(target == Target::binary ? table_.binary(report.plus, y) : table_.abstain(report, y));
    }
    return row;
  }

  std::string text(const Integer& entry) const { return ratio(entry, denominator()).get_str(); }

 private:
  LossTable table_;
  std::vector<Label> labels_;
  std::vector<Subset> packed_;
};

}  // namespace lovasz
