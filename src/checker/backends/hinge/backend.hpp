// The Lovász hinge as a backend of the rule for calibration. Its candidates are the 3^k reports, at which it equals the
// abstain loss. It is affine on each simplex of the cube, and a link sees a score only after it is clipped to the cube.
#pragma once

#include "link.hpp"
#include "rules/backend.hpp"
#include "symmetry.hpp"
#include "target.hpp"
#include "tight.hpp"

namespace lovasz::checker {

class HingeBackend final : public Backend {
 public:
  HingeBackend(const Json& claim, const Problem& about);

  const Target& target() const override { return judge.table(); }
  Scaled as_score(const Json& point) const override { return as_point(point, problem.f.k, work); }
  Scaled candidate(const std::string& name) const override { return as_point(as_report(name, problem.f.k)); }
  Scaled losses(const Scaled& u) const override;
  Scaled candidate_losses(const std::string& name) const override;
  Integers obligation_key(const Scaled& u, const std::string& report) const override;
  int embedded_multiple() const override { return !judge.is_own() ? 0 : judge.is_abstain() ? 1 : 2; }

  Rational least_risk(const Json& distribution) override;
  Columns columns(const Json& witness, const Scaled& u) override;
  std::vector<Scaled> orbits() override;
  Integers orbit_of(const Scaled& u) override { return orbit_key(group, u, pack(Signs(problem.f.k))); }

  void check_by_lemma(const Json& method, const Rational* c) override;
  Integer check_obligations(const Evidence& evidence, const Rational& c) override;
  void require_every_score_matched() override;
  Json check_approach(const Json& witness, const Scaled& point, const Scaled& approach) override;

  /// Must not be called in a claim about any link, which has no link of its own.
  const MagnitudeLink& link() const { return *link_; }

  const Problem& problem;
  /// The loss by which the link is judged.
  const HingeTarget judge;
  /// The symmetries that f, the target and the condition on p all have.
  SymmetryGroup group;
  std::optional<Tightening> tightening;

 private:
  std::unique_ptr<const MagnitudeLink> link_;
  /// Every label, in sorted order. It is empty for k > 10, where `target` refuses the claim before any loss is asked
  /// for.
  std::vector<Report> labels_;
};

}  // namespace lovasz::checker
