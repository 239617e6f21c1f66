// `lovasz certify`.
#include "inputs.hpp"
#include "lovasz/support/errors.hpp"
#include "lovasz/support/limits.hpp"
#include "lovasz/write/verdict.hpp"
#include "output.hpp"
#include "questions.hpp"

namespace lovasz::cli {
namespace {

Status run_certify(const Arguments& arguments) {
  const Problem problem = problem_from(arguments);
  return conclude(arguments, certify(problem.f, problem.p), certify_text);
}

}  // namespace

Command certify_command() {
  return {"certify", "Everything about one f: the embedding, its reports, its regions and three links",
          function_argument() + distribution_options() + certificate_options(),
          fmt::format("Limits: those of classify, reports, regions and calibrate; the first to be met is that of "
                      "regions, k <= {}.\n"
                      "A part that is past its limit reads undecided, and the rest is still proved.\n"
                      "Example: lovasz certify jaccard -k 3",
                      limit::all_reports),
          run_certify};
}

}  // namespace lovasz::cli
