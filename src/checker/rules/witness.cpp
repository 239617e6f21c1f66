// A witness against a link. The link may give one report at scores that tend to a point. At the witness's distribution
// those scores all have that report's loss in the target, while their surrogate regret tends to the point's.
#include "calibrate.hpp"

namespace lovasz::checker {
namespace {

Json table_of(const Columns& at) {
  Json table;
  for (std::size_t y = 0; y < at.labels.size(); ++y) {
    if (at.p.numerators[y] == 0) continue;
    table.push_back({{"label", at.labels[y]},
                     {"probability", text(at.p[y])},
                     {"surrogate", text(at.surrogate[y])},
                     {"report", text(at.report[y])},
                     {"better", text(at.better[y])}});
  }
  return table;
}

}  // namespace

Shortfall check_witness(const Json& claim, const char* key, Backend& backend) {
  return within(key, [&] {
    const Json& witness = field(claim, key);
    const Scaled point = backend.as_score(field(witness, "point"));
    const Scaled approach = backend.as_score(field(witness, "approach"));
    Json repeated = backend.check_approach(witness, point, approach);
    if (key == std::string_view("counterexample"))
      backend.given.require_admits(field(witness, "distribution"), backend.work);
    backend.given.require_near(field(witness, "distribution"), backend.work, backend.finding);
    const Columns at = backend.columns(witness, point);
    backend.work.list(5 * at.labels.size());
    const Rational surrogate = risk(at.surrogate, at.p);
    const Rational report = risk(at.report, at.p);
    const Rational better = risk(at.better, at.p);
    for (const char* name : {"point", "approach", "report", "better"}) repeated[name] = witness[name];
    repeated["distribution"] = at.distribution;
    repeated["table"] = table_of(at);
    repeated["risks"] = {{"surrogate", text(surrogate)},
                         {"minimum", text(at.minimum)},
                         {"report", text(report)},
                         {"better", text(better)}};
    backend.finding[key] = std::move(repeated);
    return Shortfall{.loss = report - better, .regret = surrogate - at.minimum};
  });
}

}  // namespace lovasz::checker
