// Polymatroids are drawn as sums of capped modular functions.
#include "reference/random.hpp"

#include <rapidcheck.h>

#include <algorithm>

namespace lovasz::reference {
namespace {

Rational random_weight() {
  const Rational small = ratio(draw(1, 3), draw(1, 2));
  return draw(0, 9) == 0 ? Rational(small * parse_number("1e25") + 1) : small;
}

/// A sum of terms min(w(S), cap), each a polymatroid.
std::vector<Rational> random_table(int k) {
  std::vector<Rational> values(single(k));
  for (int terms = draw(0, 7) == 0 ? 0 : draw(1, 3); terms > 0; --terms) {
    std::vector<int> w(k);
    for (int& weight : w) weight = draw(0, 2);
    const int cap = draw(1, 4);
    const Rational factor = random_weight();
    for (Subset set = 0; set < values.size(); ++set) {
      int sum = 0;
      for_each_element(set, [&](int i) { sum += w[i]; });
      values[set] += factor * std::min(sum, cap);
    }
  }
  return values;
}

SetFunction random_by_size(int k) {
  std::vector<int> steps(k);
  for (int& step : steps) step = draw(0, 3);
  std::ranges::sort(steps, std::greater{});
  std::vector<Rational> values{0};
  const Rational factor = random_weight();
  for (const int step : steps) values.emplace_back(values.back() + factor * step);
  return SetFunction::by_size(values);
}

SetFunction random_by_counts(int k) {
  struct Term {
    int fp, fn, cap;
  };
  std::vector<Term> by_positives;
  for (int positives = 0; positives <= k; ++positives) by_positives.push_back({draw(0, 2), draw(0, 2), draw(0, 4)});
  return SetFunction::by_counts(k, [by_positives, factor = random_weight()](Counts c) {
    const Term term = by_positives[c.fn + c.tp];
    return Rational(factor * std::min(term.fp * c.fp + term.fn * c.fn, term.cap));
  });
}

}  // namespace

int draw(int low, int high) { return *rc::gen::resize(rc::kNominalSize, rc::gen::inRange(low, high + 1)); }

SetFunction random_plain(int k) {
  const int form = draw(0, 4);
  if (form == 0) return random_by_size(k);
  if (form > 1) return SetFunction::table(random_table(k));
  std::vector<Rational> weights(k);
  for (Rational& weight : weights) weight = draw(0, 3) == 0 ? 0 : random_weight();
  return SetFunction::weighted(weights);
}

SetFunction random_function(int k) {
  const int form = draw(0, 9);
  if (form < 4) return random_plain(k);
  if (form == 4) return jaccard(k);
  if (form < 7) return random_by_counts(k);
  const bool sparse = form == 7;
  std::vector<std::vector<Rational>> tables(single(k));
  for (auto& table : tables) table = sparse && draw(0, 2) > 0 ? std::vector<Rational>(single(k)) : random_table(k);
  return SetFunction::by_label(tables);
}

Label random_label(int k) {
  Label y(k, 1);
  for (int i = 0; i < k; ++i) y.set(i, 2 * draw(0, 1) - 1);
  return y;
}

Distribution random_distribution(int k) {
  if (k <= 5 && draw(0, 5) == 0) return Distribution::uniform(k);
  Weights weights;
  for (int labels = draw(1, 6); labels > 0; --labels) weights[random_label(k)] += random_weight();
  return Distribution(weights);
}

Score random_score(int k, int steps) {
  Score u(k);
  for (Rational& x : u) x = ratio(draw(-3 * steps / 2, 3 * steps / 2), steps);
  return u;
}

}  // namespace lovasz::reference
