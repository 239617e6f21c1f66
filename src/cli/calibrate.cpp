// `lovasz calibrate`.
#include <boost/algorithm/string/predicate.hpp>

#include "inputs.hpp"
#include "lovasz/support/errors.hpp"
#include "lovasz/support/limits.hpp"
#include "lovasz/write/verdict.hpp"
#include "output.hpp"
#include "questions.hpp"

namespace lovasz::cli {
namespace {

Status run_calibrate(const Arguments& arguments) {
  const bool any = asks_for_any_link(arguments);
  const CalibrationOptions options = calibration_options_from(arguments);
  const SetFunction f = problem_from(arguments).f;
  return conclude(arguments,
                  any ? any_link(f) : calibrate(f, link_from(arguments.required("--link"), arguments, f.k()), options),
                  calibrate_text);
}

}  // namespace

Options calibration_options() {
  return Options{{"--link", Option::Kind::value, "LINK",
                  "sign, least-abstain, most-abstain, envelope, largest-gap, gap-near:T, threshold:T, bep:T, a file of "
                  "rules, or any"},
                 {"--target", Option::Kind::value, "LOSS",
                  "abstain or binary (default: binary if the link never abstains)"},
                 {"--tight", Option::Kind::flag, "", "Replace each redundant report by an essential one"},
                 {"--bound-only", Option::Kind::flag, "", "Just an upper bound on the constant, which may be loose"}} +
         link_options();
}

CalibrationOptions calibration_options_from(const Arguments& arguments) {
  CalibrationOptions options{{}, arguments.has("--tight"), arguments.has("--bound-only")};
  if (const auto target = arguments.choice("--target", {"abstain", "binary"}))
    options.target = *target == "binary" ? Target::binary : Target::abstain;
  return options;
}

bool asks_for_any_link(const Arguments& arguments) {
  if (!boost::iequals(arguments.required("--link"), "any")) return false;
  if (arguments.has("--tight") || arguments.has("--epsilon") ||
      calibration_options_from(arguments).target == Target::abstain) {
    throw BadInput("--link any asks about the binary loss, and takes no --tight, --epsilon or --target abstain");
  }
  return true;
}

Command calibrate_command() {
  return {"calibrate", "Is a link calibrated? Its sharp regret constant, or a counterexample",
          function_argument() + calibration_options() + certificate_options(),
          fmt::format("Limits: a search of every cell needs k <= {}, and {} simplices after symmetry; k <= {} with "
                      "--tight, and k <= {}\n"
                      "for rules that use u[i] or name a report. --link any needs k <= {}. Small counterexamples, and "
                      "bounds for the\n"
                      "links that look at gaps, are found at any k that classify takes.\n"
                      "Example: lovasz calibrate zero-one -k 3 --link largest-gap",
                      limit::obligations, limit::simplices, limit::tight_calibration, limit::asymmetric_rules,
                      limit::any_link),
          run_calibrate};
}

}  // namespace lovasz::cli
