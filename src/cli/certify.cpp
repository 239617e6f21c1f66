// `lovasz certify`.
#include "document.hpp"
#include "inputs.hpp"
#include "lovasz/picture/page.hpp"
#include "lovasz/support/errors.hpp"
#include "lovasz/support/limits.hpp"
#include "lovasz/write/file.hpp"
#include "lovasz/write/verdict.hpp"
#include "output.hpp"
#include "questions.hpp"

namespace lovasz::cli {
namespace {

Status run_certify(const Arguments& arguments) {
  const Problem problem = problem_from(arguments);
  const Answer answer = certify(problem.f, problem.p);
  if (const auto path = arguments.text("--html")) {
    const std::string title = function_title(arguments.required("FUNCTION"), arguments);
    write_file(*path, [&](std::ostream& out) { write_page(out, problem.f, title, problem.p, answer); });
  }
  return conclude(arguments, answer, certify_text);
}

}  // namespace

Command certify_command() {
  return {"certify", "Everything about one f: the embedding, its reports, its regions and three links",
          function_argument() + distribution_options() + certificate_options() +
              Options{{"--html", Option::Kind::output, "FILE",
                       "Save one page with the verdicts, pictures and certificate"}},
          fmt::format("Limits: those of classify, reports, regions and calibrate; the first to be met is that of "
                      "regions, k <= {}.\n"
                      "A part that is past its limit reads undecided, and the rest is still proved.\n"
                      "Example: lovasz certify jaccard -k 3",
                      limit::all_reports),
          run_certify};
}

}  // namespace lovasz::cli
