// The functions that have names. Each is a formula, so it costs nothing at any k until a value is asked for.
#include "lovasz/base/errors.hpp"
#include "lovasz/base/limits.hpp"
#include "lovasz/problem/set_function.hpp"

namespace lovasz {
namespace {

SetFunction with_name(SetFunction f, std::string name, std::vector<Rational> parameters = {}) {
  f.name = {std::move(name), std::move(parameters)};
  return f;
}

Rational errors_over(Counts c, int correct) {
  const int errors = c.fp + c.fn;
  return errors == 0 ? Rational(0) : ratio(errors, correct + errors);
}

}  // namespace

SetFunction hamming(int k) {
  return with_name(SetFunction::by_size(k, [](int s) { return Rational(s); }), "hamming");
}

SetFunction zero_one(int k) {
  return with_name(SetFunction::by_size(k, [](int s) { return Rational(s > 0 ? 1 : 0); }), "zero-one");
}

SetFunction capped(int k, const Rational& r) {
  return with_name(SetFunction::by_size(k, [r](int s) { return s < r ? Rational(s) : r; }), "capped", {r});
}

SetFunction geometric(int k, const Rational& beta) {
  const std::size_t digits = mpz_sizeinbase(mpz_class(abs(beta.get_num()) + beta.get_den()).get_mpz_t(), 10);
  if (k > 0 && digits * k > limit::computed_digits) {
    throw PastLimit("beta^k would have more digits than the limit of {}; try a simpler beta", limit::computed_digits);
  }
  const auto value = [beta](int s) {
    Rational power;
    mpz_pow_ui(power.get_num_mpz_t(), beta.get_num_mpz_t(), s);
    mpz_pow_ui(power.get_den_mpz_t(), beta.get_den_mpz_t(), s);
    return Rational(1 - power);
  };
  return with_name(SetFunction::by_size(k, value), "geometric", {beta});
}

SetFunction jaccard(int k) {
  return with_name(SetFunction::by_counts(k, [](Counts c) { return errors_over(c, c.tp); }), "jaccard");
}

SetFunction dice(int k) {
  return with_name(SetFunction::by_counts(k, [](Counts c) { return errors_over(c, 2 * c.tp); }), "dice");
}

SetFunction symmetric_jaccard(int k) {
  const auto value = [k](Counts c) -> Rational {
    const int tn = k - c.tp - c.fp - c.fn;
    return (errors_over(c, c.tp) + errors_over(c, tn)) / 2;
  };
  return with_name(SetFunction::by_counts(k, value), "symmetric-jaccard");
}

SetFunction tversky(int k, const Rational& a, const Rational& b) {
  if (a < 0 || b < 0) throw BadInput("its weights may not be negative");
  const auto value = [a, b](Counts c) -> Rational {
    const Rational errors = a * c.fp + b * c.fn;
    return errors == 0 ? errors : errors / (c.tp + errors);
  };
  return with_name(SetFunction::by_counts(k, value), "tversky", {a, b});
}

SetFunction in_bits(const SetFunction& f, int bits) {
  if (!f.plain()) throw BadInput("`bits` needs a plain function, and this one depends on the label");
  if (bits == 1) return f;
  if (f.k() > limit::table / bits) throw PastLimit("`bits` is limited to {} coordinates in all", limit::table);
  std::vector<Rational> of_sites;
  for (Subset sites = 0; sites < single(f.k()); ++sites) of_sites.push_back(f(sites, 0));
  std::vector<Rational> values;
  for (Subset errors = 0; errors < single(f.k() * bits); ++errors) {
    Subset sites = 0;
    for_each_element(errors, [&](int i) { sites |= single(i / bits); });
    values.push_back(of_sites[sites]);
  }
  SetFunction coded = SetFunction::table(std::move(values));
  for (const std::string& site : f.elements) {
    for (int bit = 1; bit <= bits; ++bit) coded.elements.push_back(fmt::format("{}.{}", site, bit));
  }
  return coded;
}

}  // namespace lovasz
