// `lovasz export`: the same problem, for another tool or a paper.
#include "lovasz/exchange/export.hpp"

#include "document.hpp"
#include "inputs.hpp"
#include "lovasz/answer/answer.hpp"
#include "lovasz/support/errors.hpp"
#include "lovasz/support/limits.hpp"
#include "questions.hpp"

namespace lovasz::cli {
namespace {

SetFunction exported_function(const Arguments& arguments) {
  SetFunction f = function_from(arguments.required("FUNCTION"), arguments);
  require_polymatroid(f);
  return f;
}

Document reports_export(const Arguments& arguments, const std::string& /*format*/) {
  return export_reports(exported_function(arguments));
}

Document regions_export(const Arguments& arguments, const std::string& /*format*/) {
  const Problem problem = problem_from(arguments);
  require_polymatroid(problem.f);
  return export_regions(problem.f, problem.distribution());
}

Document calibration_export(const Arguments& arguments, const std::string& /*format*/) {
  if (asks_for_any_link(arguments)) return export_any_link(exported_function(arguments));
  const CalibrationOptions options = calibration_options_from(arguments);
  const SetFunction f = exported_function(arguments);
  return export_calibration(f, link_from(arguments.required("--link"), arguments, f.k()), options);
}

Document losses_export(const Arguments& arguments, const std::string& format) {
  return export_losses(exported_function(arguments),
                       calibration_options_from(arguments).target.value_or(Target::abstain),
                       format == "csv" ? TableWriter::Format::csv : TableWriter::Format::latex);
}

DocumentKinds export_kinds() {
  const Options link = only(calibration_options(), {"--link", "--epsilon", "--target", "--tight"});
  return {{"reports", function_options(), {"ine"}, reports_export},
          {"regions", function_options() + distribution_options(), {"ine"}, regions_export},
          {"calibrate", function_options() + link, {"smt2"}, calibration_export},
          {"losses", function_options() + only(link, {"--target"}), {"csv", "latex"}, losses_export}};
}

Status run_export(const Arguments& arguments) { return write_document(arguments, export_kinds()); }

}  // namespace

Command export_command() {
  return {"export", "Write the problem for lrslib, cddlib, an SMT solver, a spreadsheet or a paper",
          Options{{"KIND", Option::Kind::value, "", "reports, regions, calibrate or losses"},
                  {"FUNCTION", Option::Kind::value, "", "The set function"},
                  {"--format", Option::Kind::value, "FORMAT",
                   "ine for reports and regions, smt2 for calibrate, csv (the default) or latex for losses"}} +
              document_options(export_kinds()),
          fmt::format("Limits: k up to {}; for --link any, {}; for regions, {} and {} regions.\n"
                      "Examples: lovasz export reports jaccard -k 3 | redund\n"
                      "          lovasz export calibrate jaccard -k 3 --link sign | z3 -in",
                      limit::exported, limit::exported_any_link, limit::regions_listed, limit::listed_regions),
          run_export};
}

}  // namespace lovasz::cli
