// `lovasz reports`.
#include "inputs.hpp"
#include "lovasz/support/errors.hpp"
#include "lovasz/support/limits.hpp"
#include "lovasz/write/verdict.hpp"
#include "output.hpp"
#include "questions.hpp"

namespace lovasz::cli {
namespace {

Status run_reports(const Arguments& arguments) {
  return conclude(arguments, reports(problem_from(arguments).f, arguments.has("--list")), reports_text);
}

}  // namespace

Command reports_command() {
  return {"reports", "Which reports in {-1,0,1}^k are essential, and which redundant",
          function_argument() +
              Options{{"--list", Option::Kind::flag, "", "List the first report of each essential class"}} +
              certificate_options(),
          fmt::format(
              "Limits: k <= {} by size or weights, {} by confusion counts, {} for a table, {} for a table by label.\n"
              "With --list, k <= {} and {} reports.\n"
              "Example: lovasz reports jaccard -k 4 --list",
              limit::by_size, limit::reports_by_counts, limit::reports_table, limit::by_label, limit::reports_listed,
              limit::listed_reports),
          run_reports};
}

}  // namespace lovasz::cli
