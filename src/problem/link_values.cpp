// The value of a rule's condition at one score, where it reads the hinge's losses or a maximum. Each term is worked out
// when it is first wanted, since the rules may read only a few of the 2^k losses.
#include "link_values.hpp"

#include <algorithm>
#include <numeric>

namespace lovasz {

Rational TermValues::of(const piecewise::Expression& sum) {
  Rational total;
  for (const auto& [term, weight] : sum.weights()) {
    auto known = known_.find(term);
    if (known == known_.end()) known = known_.emplace(term, of_term(term)).first;
    total += weight * known->second;
  }
  return total;
}

Rational TermValues::of_term(piecewise::Term term) {
  const RuleTerms terms = link_.terms();
  if (term == 0) return 1;
  if (term <= terms.k) return u_[term - 1];
  if (term < terms.loss(0)) return magnitudes_[term - terms.k];
  if (term <= terms.count()) return hinge_loss(f_, u_, Label(link_.labels()[term - terms.loss(0)]));
  const piecewise::Top& top = link_.tops().at(term);
  std::vector<Rational> values;
  for (const piecewise::Expression& argument : top.arguments) values.push_back(of(argument));
  std::ranges::sort(values, std::greater());
  return std::accumulate(values.begin(), values.begin() + static_cast<std::ptrdiff_t>(top.count), Rational());
}

}  // namespace lovasz
