// `lovasz solve`.
#include "inputs.hpp"
#include "lovasz/support/errors.hpp"
#include "lovasz/support/limits.hpp"
#include "lovasz/write/verdict.hpp"
#include "output.hpp"
#include "questions.hpp"

namespace lovasz::cli {
namespace {

Status run_solve(const Arguments& arguments) {
  if (!arguments.has("--dist") && !arguments.has("--labels")) {
    throw BadInput(
        "solve needs a distribution: --dist uniform, --dist '++-:1,--+:2', --dist FILE.json or --labels FILE.csv");
  }
  SolveOptions options;
  options.max_list =
      static_cast<int>(arguments.whole("--max-list", 0, limit::listed_reports).value_or(options.max_list));
  options.point = point_from(arguments);
  const Problem problem = problem_from(arguments);
  return conclude(arguments, solve(problem.f, problem.distribution(), options),
                  [&](const Json& fields) { return solve_text(fields, arguments.has("--labels")); });
}

}  // namespace

Command solve_command() {
  const Options own{{"--point", Option::Kind::value, "U", "Also give the hinge risk of this score, such as 0.3,-9/10"},
                    {"--max-list", Option::Kind::value, "N", "List at most this many optimal reports (default: 1000)"}};
  return {
      "solve", "What the hinge converges to at a distribution, and what the binary loss wants",
      function_argument() + distribution_options() + own + certificate_options(),
      fmt::format(
          "Limits: k <= {}. The binary optimum needs k <= {} and labels x 2^k <= 2^32, and reads undecided past that.\n"
          "Example: lovasz solve jaccard --dist '++-:1,--+:2,+-+:2'",
          limit::solve, limit::all_labels),
      run_solve};
}

}  // namespace lovasz::cli
