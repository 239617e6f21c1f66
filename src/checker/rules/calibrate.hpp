// The rule for a `calibrate` claim (docs/certificate.md), which is the same for every surrogate. calibrate.cpp decides
// which parts a claim needs. The other functions here check one part each: a witness, the answer for any link, and the
// lower bound for the best link.
#pragma once

#include "backend.hpp"

namespace lovasz::checker {

/// Whether the claim asks if some link is calibrated, and so has no link of its own.
bool is_about_any_link(const Json& claim);
/// Returns the finding.
Json check_calibrate(const Json& claim, Backend& backend);

/// What a witness shows: at one distribution, the report loses `loss` against a better one, at a score whose surrogate
/// regret is `regret`.
struct Shortfall {
  Rational loss, regret;
};

/// Checks the witness under `key`, which is `attained`, `unbounded` or `counterexample`, and writes it into the finding
/// under that key.
Shortfall check_witness(const Json& claim, const char* key, Backend& backend);
/// Checks that some link is calibrated, by a report for each orbit of candidates. Returns those choices for the
/// finding.
Json check_choices(const Json& bound, Backend& backend);
/// Checks that no link is calibrated, by one score at which every report fails. Returns the counterexample for the
/// finding.
Json check_no_choice(const Json& counterexample, Backend& backend);
/// Checks that no link has a constant below c. Returns the score and the distributions for the finding.
Json check_best(const Json& best, const Rational& c, Backend& backend);

}  // namespace lovasz::checker
