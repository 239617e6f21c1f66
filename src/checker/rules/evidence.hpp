// What a bound's `shares` and `rivals` show about pairs of a score and a report (lemmas `share` and `rivals`). Each
// entry is checked once, at every label. It then serves every pair that has the same key, such as its images under a
// symmetry.
#pragma once

#include <optional>

#include "backend.hpp"

namespace lovasz::checker {

class Evidence {
 public:
  struct Shown {
    /// The report has at least this weight in a mixture whose losses are at most the score's.
    Rational share;
    /// The report's regret is at most this times the score's.
    std::optional<Rational> constant;

    bool has_constant_at_most(const Rational& c) const { return constant && *constant <= c; }
  };

  /// With a positive `delta`, as in a claim about the worst regret, each constant c shows only that the report's regret
  /// is at most `delta` plus c times the score's.
  /// If the evidence is `pointwise`, a constant shows only that the report is optimal at each admitted distribution
  /// where the score is.
  Evidence(const Json& bound, Backend& backend, const Rational& delta = 0, bool pointwise = false);

  bool empty() const { return shown_.empty(); }
  /// What the entries show for a key from the backend's `obligation_key`. With no entry, the share is 0 and there is no
  /// constant.
  const Shown& about(const Integers& key) const;
  /// The length of the longest share or constant, for charging the budget.
  std::size_t bits() const { return bits_; }

 private:
  std::unordered_map<Integers, Shown, IntegersHash> shown_;
  std::size_t bits_ = 0;
  Shown nothing_;
};

/// The message for an obligation that is not met, in the same words for both backends. It refers to its arguments, so
/// it must be used within the call of `require` that it is written in. Like any part of a message, they may be
/// functions.
auto unmet(const auto& report, const auto& score) {
  return [&] { return join("the obligation for the report ", report, " at the score ", score, " is not met"); };
}

}  // namespace lovasz::checker
