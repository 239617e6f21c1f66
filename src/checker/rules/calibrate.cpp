// Is a link calibrated? A bound on its constant holds at every score if it holds at finitely many pairs of a score and
// a report, the obligations, which the backend lists. One witness shows that the bound is attained, or that there is
// none. A claim may add that no link has a smaller constant, or that no counterexample has a larger regret.
#include "calibrate.hpp"

#include "evidence.hpp"

namespace lovasz::checker {
namespace {

Rational constant_of(const Json& bound) {
  Rational c = as_number(field(bound, "constant"));
  require(c >= 0, "the constant is negative");
  return c;
}

/// If the bound's method is a lemma, checks its hypotheses and returns true. Returns false for `obligations`.
bool is_shown_by_lemma(const Json& bound, const Rational* c, Backend& backend) {
  const Json& method = backend.finding["method"] = field(bound, "method");
  if (method != "obligations") backend.check_by_lemma(method, c);
  return method != "obligations";
}

void check_bound(const Json& claim, const Json& bound, Backend& backend) {
  Json& finding = backend.finding;
  const Rational c = constant_of(bound);
  finding["obligations"] =
      text(is_shown_by_lemma(bound, &c, backend) ? 0 : backend.check_obligations(Evidence(bound, backend), c));
  finding["regret"]["upper"] = text(c);
  if (find(claim, "attained")) {
    const Shortfall shortfall = check_witness(claim, "attained", backend);
    require(shortfall.regret > 0, "the point that should attain the constant is optimal");
    require(shortfall.loss == c * shortfall.regret, "the witness does not attain the constant ", c);
  }
  if (const Json* best = find(claim, "best"))
    finding["best"] = within("best", [&] { return check_best(*best, c, backend); });
  if (finding.contains("attained") || finding.contains("best") || c == 0) finding["regret"]["lower"] = text(c);
}

/// Returns the target's regret at the counterexample.
Rational check_counterexample(const Json& claim, Backend& backend) {
  backend.require_every_score_matched();
  const Shortfall shortfall = check_witness(claim, "counterexample", backend);
  require(shortfall.regret == 0, "the counterexample's point is not optimal");
  require(shortfall.loss > 0, "the counterexample's better report is no better");
  return shortfall.loss;
}

/// `delta` is the regret at the counterexample, or 0 for a calibrated link. No optimal score has a larger one if the
/// target's regret is everywhere at most `delta` plus a multiple of the surrogate's (lemma `worst-regret`).
void check_worst(const Json& worst, const Rational& delta, Backend& backend) {
  require(as_number(field(worst, "regret")) == delta, "the worst regret that is shown is ", delta);
  backend.finding["worst_regret"] = text(delta);
  cite(backend.finding, {"worst-regret"});
  if (delta == 0) return;
  const Json& bound = field(worst, "bound");
  as_choice(field(bound, "method"), {"obligations"});
  const Rational c = constant_of(bound);
  backend.finding["obligations"] = text(backend.check_obligations(Evidence(bound, backend, delta), c));
  backend.finding["worst_slope"] = text(c);
}

/// Under a strict condition a link may be calibrated at each distribution, with no one constant for all of them. The
/// witness is then a counterexample that admitted distributions approach (lemma `strict-conditions`).
void check_pointwise(const Json& claim, const Json& bound, Backend& backend) {
  backend.finding["method"] = as_choice(field(bound, "method"), {"obligations"});
  const Evidence evidence(bound, backend, 0, /*pointwise=*/true);
  backend.finding["obligations"] = text(backend.check_obligations(evidence, constant_of(bound)));
  const Shortfall shortfall = check_witness(claim, "unbounded", backend);
  require(shortfall.regret == 0 && shortfall.loss > 0, "the witness does not show that there is no constant");
}

void check_link(const Json& claim, const Json* bound, Backend& backend) {
  if (bound) check_bound(claim, *bound, backend);
  const Rational delta = bound ? 0 : check_counterexample(claim, backend);
  if (const Json* worst = find(claim, "worst")) within("worst", [&] { check_worst(*worst, delta, backend); });
}

void check_any_link(const Json& claim, const Json* bound, Backend& backend) {
  backend.finding["link"] = "any";
  if (!bound) {
    backend.finding["counterexample"] = check_no_choice(field(claim, "counterexample"), backend);
  } else if (!is_shown_by_lemma(*bound, nullptr, backend)) {
    backend.finding["choices"] = check_choices(*bound, backend);
  }
}

}  // namespace

bool is_about_any_link(const Json& claim) {
  const Json& link = field(claim, "link");
  // Any other name stays unread here. If the backend does not read it either, the findings list it as ignored.
  if (!as_object(link).contains("name") || link["name"] != "any") return false;
  Ledger::note(link["name"], Ledger::Extent::key);
  return true;
}

Json check_calibrate(const Json& claim, Backend& backend) {
  if (claim.contains("pointwise")) {
    require(!claim.contains("bound") && !claim.contains("counterexample") && !is_about_any_link(claim),
            "pointwise is about one link, and takes the place of a bound or a counterexample");
    backend.finding["calibrated"] = true;
    check_pointwise(claim, field(claim, "pointwise"), backend);
    return std::move(backend.finding);
  }
  const Json* bound = find(claim, "bound");
  require((bound != nullptr) != claim.contains("counterexample"), "there must be either a bound or a counterexample");
  backend.finding["calibrated"] = bound != nullptr;
  (is_about_any_link(claim) ? check_any_link : check_link)(claim, bound, backend);
  return std::move(backend.finding);
}

}  // namespace lovasz::checker
