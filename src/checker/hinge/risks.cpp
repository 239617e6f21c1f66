// Risks at one distribution: of one report or score.
#include "risks.hpp"

namespace lovasz::checker {

Risks::Risks(const Problem& about, const Json& distribution)
    : f(about.f), work(about.work), p(as_distribution(distribution, f.k, work)) {}

Integer Risks::abstain(const Signs& v) const {
  work.spend(p.size() * (f.k + 16), bits());
  Integer risk;
  for (std::size_t i = 0; i < p.size(); ++i) risk.add_product(p[i], abstain_loss(f, v, p.keys[i]));
  return risk;
}

Rational Risks::hinge(const Scaled& u) const {
  work.spend(p.size() * f.k * 16, bits() + u.bits());
  Integer risk;
  for (std::size_t i = 0; i < p.size(); ++i) risk.add_product(p[i], hinge_loss(f, u, p.keys[i]));
  return value(risk) / u.denominator.wide();
}

Rational Risks::of(const Target& target, const Signs& r) const {
  work.spend(p.size() * (f.k + 256), bits());
  Rational risk;
  for (std::size_t i = 0; i < p.size(); ++i) risk += p[i].wide() * target.loss(r, p.keys[i]);
  return risk / p.total.wide();
}

LabelWeights Risks::packed() const {
  LabelWeights weights{std::vector<Mask>(p.size()), p.values.numerators};
  work.spend(p.size() * f.k);
  for (std::size_t i = 0; i < p.size(); ++i) weights.labels[i] = pack(p.keys[i]).plus;
  return weights;
}

}  // namespace lovasz::checker
