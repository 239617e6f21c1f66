// The extension is the sum of each error times the gain in f as it joins the larger errors. An error such as 1 − p may
// be no double, so its two terms are added apart.
#include "lovasz/training/jaccard.hpp"

#include "sorting.hpp"

namespace lovasz {
namespace {

void add_error(Counts& counts, bool positive) {
  counts.fn += positive ? 1 : 0;
  counts.tp -= positive ? 1 : 0;
  counts.fp += positive ? 0 : 1;
}

/// Adds f(after) − f(before), so many times.
void add_gain(FractionSum& sum, Counts before, Counts after, double times) {
  sum.add(jaccard_loss(after), times);
  sum.add(jaccard_loss(before), -times);
}

/// f is 1 from here on.
bool is_all_lost(Counts counts) { return counts.tp == 0 && counts.fp + counts.fn > 0; }

/// Whether 1 − p ≥ q. The difference of 1 and a double from 1/2 to 1 is exact.
bool sum_is_at_most_one(double p, double q) { return std::max(p, q) < 0.5 || std::min(p, q) <= 1 - std::max(p, q); }

}  // namespace

void add_jaccard_of_logits(FractionSum& sum, std::span<const double> u, const Label& y) {
  std::vector<Keyed> margins(u.size());
  std::size_t size = 0;
  for (int i = 0; i < y.k(); ++i) {
    margins[size] = {u[i] * y[i], i};
    size += u[i] * y[i] < 1 ? 1 : 0;
  }
  margins.resize(size);
  sort_upwards(margins);
  Counts counts{.tp = y.count(1)};
  for (const auto& [margin, i] : margins) {
    if (is_all_lost(counts)) break;
    const Counts before = counts;
    add_error(counts, y[i] > 0);
    add_gain(sum, before, counts, -margin);
  }
  sum.add(jaccard_loss(counts));
}

void add_jaccard_of_probabilities(FractionSum& sum, std::span<const double> p, const Label& y) {
  // Each from the largest error down.
  std::vector<Keyed> positives;
  std::vector<Keyed> negatives;
  negatives.reserve(p.size());
  for (int i = 0; i < y.k(); ++i) y[i] > 0 ? positives.push_back({p[i], i}) : negatives.push_back({-p[i], i});
  sort_upwards(positives);
  sort_upwards(negatives);
  for (Counts counts{.tp = y.count(1)}; !is_all_lost(counts) && counts.fp + counts.fn < y.k();) {
    const bool positive = counts.tp > 0 && (counts.fp == std::ssize(negatives) ||
                                            sum_is_at_most_one(positives[counts.fn].key, -negatives[counts.fp].key));
    const Counts before = counts;
    add_error(counts, positive);
    add_gain(sum, before, counts, positive ? -positives[before.fn].key : -negatives[before.fp].key);
    if (positive) add_gain(sum, before, counts, 1);
  }
}

}  // namespace lovasz
