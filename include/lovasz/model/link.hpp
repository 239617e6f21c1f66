// Links from scores to reports. A link sees only the clipped score, and is a decision tree of linear tests.
// `apply` follows that tree at one score; model/cells.hpp lays it out whole, for proofs.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "lovasz/model/simplex.hpp"

namespace lovasz {

/// constant + Σ m[i]·m_i + Σ u[i]·u_i > 0, or ≥ 0. Both maps count from 1 to k, and hold no zero.
struct Condition {
  Rational constant;
  std::map<int, Rational> m;
  std::map<int, Rational> u;
  bool strict = false;

  Condition negated() const;
  /// The left side at the point of `simplex` with these magnitudes.
  Rational value(const Simplex& simplex, const Magnitudes& magnitudes) const;
  bool holds(const Simplex& simplex, const Magnitudes& magnitudes) const;
};

/// How many of the largest coordinates keep their signs, or a fixed report.
using Outcome = std::variant<int, Report>;

Report report_of(const Outcome& outcome, const Simplex& simplex);

struct Rule {
  std::vector<Condition> conditions;
  Outcome outcome;
};

struct Link {
  enum class Kind { least_abstain, most_abstain, envelope, largest_gap, gap_near, threshold, bep, sign, rules };

  Kind kind = Kind::sign;
  int k = 0;
  Rational epsilon;         ///< Of the links that look at gaps.
  Rational tau;             ///< Of gap-near, threshold and bep.
  std::vector<Rule> rules;  ///< Of a user's link: the first match wins.

  /// A built-in such as "sign" or "threshold:1/2", or nothing if the part before the colon is no built-in's name.
  /// BadInput if a parameter is missing, unwanted or out of range. ε defaults to 1/(2k).
  static std::optional<Link> named(std::string_view text, int k, const std::optional<Rational>& epsilon = {});

  /// Without the parameter: "threshold".
  std::string_view family() const;
  /// "threshold:1/2".
  std::string name() const;
  /// It always keeps up to a wide gap, so it lies inside the paper's envelope.
  bool uses_gaps() const { return kind <= Kind::gap_near; }
  bool uses_tau() const { return kind >= Kind::gap_near && kind <= Kind::bep; }
  /// It commutes with flipping signs and with permuting coordinates.
  bool symmetric() const;

  /// O(k) for a built-in. Ties go to the larger j. BadInput, with the score, if no rule matches.
  Report apply(const Simplex& simplex, const Magnitudes& m) const;
  Report apply(const Score& u) const;
};

/// Reports a score that no rule matches.
[[noreturn]] void refuse_unmatched(const Score& u);

}  // namespace lovasz
