// What the terms of a link's rules are worth at one clipped score, for the hinge of f.
#pragma once

#include "lovasz/problem/link.hpp"

namespace lovasz {

class TermValues {
 public:
  /// The link, f and the magnitudes must outlive it.
  TermValues(const Link& link, const SetFunction& f, const Simplex& simplex, const Magnitudes& magnitudes)
      : link_(link), f_(f), magnitudes_(magnitudes), u_(simplex.point(magnitudes)) {}

  Rational of(const piecewise::Expression& sum);

 private:
  Rational of_term(piecewise::Term term);

  const Link& link_;
  const SetFunction& f_;
  const Magnitudes& magnitudes_;
  Score u_;
  std::map<piecewise::Term, Rational> known_;
};

}  // namespace lovasz
