// Each order, once for integers and once for doubles.
#include "lovasz/training/logits.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <limits>

#include "lovasz/base/errors.hpp"
#include "lovasz/base/limits.hpp"
#include "sorting.hpp"

namespace lovasz {
namespace {

/// mantissa·2^exponent, with an odd mantissa unless it is 0.
struct Dyadic {
  long mantissa = 0;
  int exponent = 0;

  explicit Dyadic(double x) {
    if (x == 0) return;
    constexpr int digits = std::numeric_limits<double>::digits;
    const auto bits = std::bit_cast<std::uint64_t>(std::abs(x));
    // A subnormal number has no leading 1, and the exponent of the least normal one.
    const std::uint64_t biased = std::max<std::uint64_t>(bits >> (digits - 1), 1);
    mantissa = static_cast<long>(bits - ((biased - 1) << (digits - 1))) * (x < 0 ? -1 : 1);
    exponent = static_cast<int>(biased) - 1022;
    const int zeros = std::countr_zero(static_cast<unsigned long>(mantissa));
    mantissa >>= zeros;
    exponent += zeros - digits;
  }

  /// Times 2^shift, which makes it whole.
  Integer scaled(int shift) const {
    const int places = exponent + shift;
    if (mantissa == 0) return 0;
    if (places < std::countl_zero(static_cast<unsigned long>(std::abs(mantissa)))) return mantissa * (1L << places);
    return Integer(mpz_class(mantissa) << places);
  }
};

/// As `scale` does for rationals.
Scaled scale_doubles(const std::vector<double>& values) {
  int shift = 0;
  std::uint64_t bits = 0;
  for (const double x : values) {
    shift = std::max(shift, -Dyadic(x).exponent);
    if (std::abs(x) > 1) bits += std::ilogb(x);
  }
  if (bits + values.size() * shift > limit::table_bits) {
    throw PastLimit(
        "over a common denominator these {} scores take more than the limit of {} MB; round them to float32",
        values.size(), limit::table_bits >> 23);
  }
  Scaled scaled{{}, Dyadic(1).scaled(shift)};
  scaled.numerators.reserve(values.size());
  for (const double x : values) scaled.numerators.push_back(Dyadic(x).scaled(shift));
  return scaled;
}

SortedErrors sorted_errors(const Scaled& u, const Label& y) {
  SortedErrors errors{{}, {{}, u.denominator}};
  std::vector<Integer> against;
  against.reserve(y.k());
  const Integer least = -u.denominator;
  for (int i = 0; i < y.k(); ++i) {
    against.push_back(y[i] > 0 ? -u.numerators[i] : u.numerators[i]);
    if (against.back() >= least) errors.order.push_back(i);
  }
  sort_downwards(errors.order, against);
  errors.margins.numerators.reserve(errors.order.size() + 1);
  for (const int i : errors.order) errors.margins.numerators.push_back(-against[i]);
  errors.margins.numerators.push_back(u.denominator);
  return errors;
}

SortedErrors sorted_errors(const std::vector<double>& u, const Label& y) {
  std::vector<Keyed> entries;
  for (int i = 0; i < y.k(); ++i) {
    if (u[i] * y[i] <= 1) entries.push_back({u[i] * y[i], i});
  }
  sort_upwards(entries);
  std::vector<int> order(entries.size());
  std::vector<double> margins(entries.size() + 1, 1);
  std::ranges::transform(entries, order.begin(), &Keyed::coordinate);
  std::ranges::transform(entries, margins.begin(), &Keyed::key);
  return {std::move(order), scale_doubles(margins)};
}

PlacedScore placed_score(const Scaled& u) { return PlacedScore::of(u); }

PlacedScore placed_score(const std::vector<double>& u) {
  const int k = static_cast<int>(u.size());
  Simplex simplex{{}, Label(k, 1)};
  simplex.order.reserve(k);
  // Most logits of a trained model are clipped. They come first, and need no sorting.
  std::vector<Keyed> inside;
  inside.reserve(k);
  for (int i = 0; i < k; ++i) {
    simplex.signs.set(i, u[i] < 0 ? -1 : 1);
    std::abs(u[i]) < 1 ? inside.push_back({-std::abs(u[i]), i}) : simplex.order.push_back(i);
  }
  sort_upwards(inside);
  std::vector<double> m;
  m.reserve(k + 2);
  m.resize(simplex.order.size() + 1, 1);
  for (const auto& [key, coordinate] : inside) {
    simplex.order.push_back(coordinate);
    m.push_back(-key);
  }
  m.push_back(0);
  return {std::move(simplex), scale_doubles(m).numerators};
}

}  // namespace

SortedErrors Logits::errors(const Label& y) const {
  return std::visit([&](const auto& u) { return sorted_errors(u, y); }, values_);
}

PlacedScore Logits::placed() const {
  return std::visit([](const auto& u) { return placed_score(u); }, values_);
}

}  // namespace lovasz
