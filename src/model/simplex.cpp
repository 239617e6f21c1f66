// Between a score, and its simplex with its magnitudes.
#include "lovasz/model/simplex.hpp"

#include <algorithm>
#include <numeric>

namespace lovasz {
namespace {

Rational clipped_magnitude(const Rational& x) {
  return mpz_cmpabs(x.get_num_mpz_t(), x.get_den_mpz_t()) >= 0 ? Rational(1) : Rational(abs(x));
}

}  // namespace

Simplex Simplex::standard(int k) {
  Simplex simplex{std::vector<int>(k), Label(k, 1)};
  std::iota(simplex.order.begin(), simplex.order.end(), 0);
  return simplex;
}

Simplex Simplex::around(const Score& u) {
  Simplex simplex = standard(static_cast<int>(u.size()));
  std::vector<Rational> magnitude;
  magnitude.reserve(u.size());
  for (int i = 0; i < simplex.k(); ++i) {
    magnitude.push_back(clipped_magnitude(u[i]));
    if (sgn(u[i]) < 0) simplex.signs.set(i, -1);
  }
  std::stable_sort(simplex.order.begin(), simplex.order.end(),
                   [&](int a, int b) { return magnitude[a] > magnitude[b]; });
  return simplex;
}

Report Simplex::vertex(int j) const {
  Report v(k(), 0);
  for (int place = 0; place < j; ++place) v.set(order[place], signs[order[place]]);
  return v;
}

Score Simplex::point(const Magnitudes& m) const {
  Score u(k());
  for (int place = 0; place < k(); ++place) u[order[place]] = signs[order[place]] * m[place + 1];
  return u;
}

Magnitudes Simplex::magnitudes(const Score& u) const {
  Magnitudes m;
  m.reserve(u.size() + 2);
  m.emplace_back(1);
  for (const int i : order) m.push_back(clipped_magnitude(u[i]));
  m.emplace_back(0);
  return m;
}

}  // namespace lovasz
