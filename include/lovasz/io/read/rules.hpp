// A link as users write it, for any surrogate: a built-in's name, or a JSON file of rules, of which the first match
// wins (docs/links.md).
#pragma once

#include "lovasz/io/read/snap.hpp"
#include "lovasz/io/read/source.hpp"
#include "lovasz/problem/label_shape.hpp"
#include "lovasz/problem/link.hpp"

namespace lovasz {

/// `Link::named`, in any letter case, and with its numbers snapped.
std::optional<Link> named_link(std::string_view text, int k, const std::optional<Rational>& epsilon,
                               Snapper* snap = nullptr);

/// The names that rules may use, where they are known.
struct RuleNames {
  /// The surrogate's, for `L(u, LABEL)`.
  piecewise::Names labels = {};
  /// What a rule may report besides k signs, in any letter case: the reports of a target that is a matrix.
  piecewise::Names reports = {};
  /// With no target to go by, a report may have any other name too.
  bool any_report = false;
  /// The structure that the labels were declared with.
  piecewise::LabelShape shape = {};
};

/// The link at this k, with each `for` written out. It may still leave a score unmatched.
Link read_rules(Source source, int k, const RuleNames& names = {}, Snapper* snap = nullptr);

}  // namespace lovasz
