// Can any link make the surrogate calibrated for the target? Exactly when each candidate has a report that is optimal
// wherever the candidate is (lemmas `any-link` and `some-link`). A certificate chooses such a report for each orbit of
// candidates, or gives one score for which it rules out every report.
#include <set>

#include "calibrate.hpp"
#include "evidence.hpp"

namespace lovasz::checker {

Json check_choices(const Json& bound, Backend& backend) {
  const Json& choices = field(bound, "choices");
  const Evidence evidence(bound, backend, 0, /*pointwise=*/true);
  std::set<Integers> served;
  for (const auto& [name, choice] : entries_of(choices)) {
    const std::string& report = as_text(choice);
    backend.target().reports.index(report);
    const Scaled u = backend.candidate(name);
    const Evidence::Shown& found = evidence.about(backend.obligation_key(u, report));
    // Any finite constant will do. A report that is chosen for itself has the share 1, and needs no entry.
    require(found.constant || found.share > 0 || (backend.has_shares() && name == report), "nothing shows that ",
            shown(report), " is optimal wherever ", shown(name), " is");
    served.insert(backend.orbit_of(u));
  }
  for (const Scaled& u : backend.orbits())
    require(served.contains(backend.orbit_of(u)), "there is no choice for the orbit of ", [&] { return written(u); });
  return choices;
}

Json check_no_choice(const Json& counterexample, Backend& backend) {
  const Names& reports = backend.target().reports;
  const Scaled u = backend.as_score(field(counterexample, "point"));
  Json repeated = {{"point", written(u)}};
  std::set<std::size_t> ruled_out;
  for (const Json& entry : as_array(field(counterexample, "distributions"), reports.size())) {
    const std::string& report = as_text(field(entry, "report"));
    const std::string& better = as_text(field(entry, "better"));
    require(ruled_out.insert(reports.index(report)).second, "the report ", shown(report), " has two distributions");
    backend.given.require_admits(field(entry, "distribution"), backend.work);
    const Columns at = backend.columns(entry, u);
    require(risk(at.surrogate, at.p) == at.minimum, "the point is not optimal at the distribution for ", shown(report));
    const Rational own_risk = risk(at.report, at.p);
    const Rational better_risk = risk(at.better, at.p);
    require(better_risk < own_risk, shown(better), " does not beat ", shown(report));
    repeated["distributions"].push_back({{"report", report},
                                         {"distribution", at.distribution},
                                         {"better", better},
                                         {"risk", text(own_risk)},
                                         {"better_risk", text(better_risk)}});
  }
  return repeated;
}

}  // namespace lovasz::checker
