// The wide half of Integer, kept out of line so that the narrow half stays small enough to inline.
#include "lovasz/base/integer.hpp"

#include <cmath>
#include <limits>
#include <numeric>

namespace lovasz {

static_assert(sizeof(long) == 8 && GMP_NUMB_BITS == 64, "a word must be a long and one limb");

/// An Integer as GMP reads it, without allocating.
class Integer::View {
 public:
  explicit View(const Integer& x)
      : limb_(x.word_ < 0 ? 0 - static_cast<mp_limb_t>(x.word_) : static_cast<mp_limb_t>(x.word_)),
        value_(x.wide_ ? x.wide_->get_mpz_t() : mpz_roinit_n(narrow_, &limb_, x.sign())) {}
  View(const View&) = delete;
  View& operator=(const View&) = delete;
  ~View() = default;

  mpz_srcptr get() const { return value_; }

 private:
  mp_limb_t limb_;
  mpz_t narrow_{};
  mpz_srcptr value_;
};

Integer::Integer(mpz_class value) {
  if (value.fits_slong_p()) {
    word_ = value.get_si();
  } else {
    wide_ = std::make_unique<mpz_class>(std::move(value));
  }
}

Integer Integer::widened(void (*operation)(mpz_ptr, mpz_srcptr, mpz_srcptr), const Integer& a, const Integer& b) {
  mpz_class result;
  operation(result.get_mpz_t(), View(a).get(), View(b).get());
  return Integer(std::move(result));
}

std::strong_ordering Integer::compare_wide(const Integer& a, const Integer& b) {
  return mpz_cmp(View(a).get(), View(b).get()) <=> 0;
}

double Integer::approximate_wide() const {
  // mpz_get_d promises nothing past the range of a double.
  long exponent = 0;
  const double mantissa = mpz_get_d_2exp(&exponent, wide_->get_mpz_t());
  return std::scalbln(mantissa, exponent);
}

void Integer::add_wide_product(const Integer& a, const Integer& b) { *this += a * b; }

Integer cross_quotient(const Integer& a, const Integer& b, const Integer& c, const Integer& d, const Integer& divisor) {
  __extension__ using Twice = __int128;
  constexpr long most = std::numeric_limits<long>::max();
  Twice cross = 0;
  if (!a.wide_ && !b.wide_ && !c.wide_ && !d.wide_ && !divisor.wide_ &&
      !__builtin_sub_overflow(Twice{a.word_} * b.word_, Twice{c.word_} * d.word_, &cross)) {
    if (-most <= cross && cross <= most) return static_cast<long>(cross) / divisor.word_;
    cross /= divisor.word_;
    if (-most <= cross && cross <= most) return static_cast<long>(cross);
  }
  using View = Integer::View;
  mpz_class result;
  mpz_mul(result.get_mpz_t(), View(a).get(), View(b).get());
  mpz_submul(result.get_mpz_t(), View(c).get(), View(d).get());
  mpz_divexact(result.get_mpz_t(), result.get_mpz_t(), View(divisor).get());
  return Integer(std::move(result));
}

Integer gcd(const Integer& a, const Integer& b) {
  constexpr long no_negative = std::numeric_limits<long>::min();
  if (a.wide_ || b.wide_ || a.word_ == no_negative || b.word_ == no_negative) return Integer::widened(mpz_gcd, a, b);
  return std::gcd(a.word_, b.word_);
}

Integer binomial(int n, int r) {
  Integer result = 1;
  for (int i = 0; i < r; ++i) result = result * (n - i) / (i + 1);
  return result;
}

}  // namespace lovasz
