// What becomes of the noise that floating point leaves in a problem's numbers. A verdict is exact,
// so 2.3333333333333335 in place of 7/3 can flip it. With no tolerance such a number is refused, and with one it is
// snapped to the simplest fraction nearby. Rounding each value of a function alone breaks the equalities among the
// values, so there each elemental inequality that is within the tolerance of being tight is made exactly tight.
//
// A snapper goes wherever a number of the problem is read, so it also carries the names that may stand for numbers.
#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <set>
#include <string_view>

#include "lovasz/problem/set_function.hpp"

namespace lovasz {

inline constexpr int digits_of_a_double = 17;

/// By name, in lower case.
using Parameters = std::map<std::string, Rational, std::less<>>;

/// Threads may share one. Copies share their record of the largest change, and of the parameters that were used.
class Snapper {
 public:
  /// In one table, where rounding each value alone is not enough: those of k = 12.
  static constexpr std::size_t most_values = 4096;

  /// It moves nothing, and refuses noise.
  Snapper() = default;
  /// With 0, it takes every number as written. BadInput if the tolerance is negative.
  explicit Snapper(Rational tolerance);

  /// A copy that takes every number as written.
  Snapper as_written() const;
  /// A copy with one more parameter, or with another value for it.
  Snapper with(const std::string& name, const Rational& value) const;

  const Parameters& parameters() const { return parameters_; }
  /// Null if there is none of that name.
  const Rational* parameter(std::string_view name) const;
  bool has_used(const std::string& name) const;

  const std::optional<Rational>& tolerance() const { return tolerance_; }
  /// Over all the calls so far.
  Rational largest_change() const;

  /// BadInput, with the fraction, if there is no tolerance and x is a long number that narrowly misses a simple one.
  void refuse_noise(std::string_view as_written, const Rational& x) const;
  /// The simplest rational within the tolerance, for a weight or a parameter.
  Rational snap(const Rational& x);
  /// For an f that was written value by value. An inequality that fails by more than the tolerance still fails;
  /// if there is none, the result is a polymatroid. PastLimit past `most_values`.
  SetFunction snap(const SetFunction& f);

 private:
  struct Record {
    std::mutex mutex;
    Rational largest_change;
    std::set<std::string> used;
  };

  void record(const Rational& change);

  std::optional<Rational> tolerance_;
  Parameters parameters_;
  std::shared_ptr<Record> record_ = std::make_shared<Record>();
};

/// The first number that f was written with whose 15 digits or more suggest floating point, if there is one.
std::optional<std::string> long_number_in(const SetFunction& f);

}  // namespace lovasz
