// Simplex::around and the paper's two links, in integers.
#include "lovasz/learn/placed_score.hpp"

#include <algorithm>

namespace lovasz {
namespace {

/// The least integer that is at least x·n.
Integer ceiling_of_product(const Rational& x, const Integer& n) {
  mpz_class product = x.get_num() * n.mpz();
  mpz_cdiv_q(product.get_mpz_t(), product.get_mpz_t(), x.get_den_mpz_t());
  return Integer(std::move(product));
}

}  // namespace

void sort_downwards(std::vector<int>& coordinates, const std::vector<Integer>& values) {
  struct Key {
    double rough;
    int coordinate;
  };
  std::vector<Key> keys;
  keys.reserve(coordinates.size());
  for (const int i : coordinates) keys.push_back({values[i].approximate(), i});
  // Rounding never reverses an order, so the integers themselves are needed only where their doubles are equal.
  std::stable_sort(keys.begin(), keys.end(), [&](const Key& a, const Key& b) {
    return a.rough != b.rough ? a.rough > b.rough : values[a.coordinate] > values[b.coordinate];
  });
  std::ranges::transform(keys, coordinates.begin(), &Key::coordinate);
}

PlacedScore::PlacedScore(const Scaled& u) : simplex_(Simplex::standard(static_cast<int>(u.numerators.size()))) {
  std::vector<Integer> sizes;
  sizes.reserve(u.numerators.size());
  for (int i = 0; i < simplex_.k(); ++i) {
    const Integer& x = u.numerators[i];
    if (x.sign() < 0) simplex_.signs.set(i, -1);
    sizes.push_back(x.sign() < 0 ? -x : x);
    if (sizes.back() > u.denominator) sizes.back() = u.denominator;
  }
  sort_downwards(simplex_.order, sizes);
  scaled_.reserve(sizes.size() + 2);
  scaled_.push_back(u.denominator);
  for (const int i : simplex_.order) scaled_.push_back(std::move(sizes[i]));
  scaled_.emplace_back(0);
}

int PlacedScore::first_wide_gap(const Rational& epsilon, bool from_top) const {
  const int k = simplex_.k();
  // The outer gaps are stretched by ε, so they need only ε more.
  const Integer outer = ceiling_of_product(epsilon, scaled_[0]);
  const Integer inner = ceiling_of_product(epsilon, 2 * scaled_[0]);
  int j = from_top ? 0 : k;
  while (scaled_[j] - scaled_[j + 1] < (j == 0 || j == k ? outer : inner)) j += from_top ? 1 : -1;
  return j;
}

Report PlacedScore::report(const Link& link) {
  if (link.kind == Link::Kind::sign) return signs();
  if (link.kind == Link::Kind::least_abstain || link.kind == Link::Kind::most_abstain) {
    return simplex_.vertex(first_wide_gap(link.epsilon, link.kind == Link::Kind::most_abstain));
  }
  if (m_.empty()) {
    m_.reserve(scaled_.size());
    for (const Integer& size : scaled_) m_.push_back(ratio(size, scaled_[0]));
  }
  return link.apply(simplex_, m_);
}

Rational PlacedScore::middle_of_gap(int j, const Rational& epsilon) const {
  Rational middle = ratio(scaled_[j] + scaled_[j + 1], 2 * scaled_[0]);
  if (j == 0) middle += epsilon / 2;
  if (j == simplex_.k()) middle -= epsilon / 2;
  return middle;
}

}  // namespace lovasz
