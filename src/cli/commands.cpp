// The table of commands: what each takes, and its limits.
#include <climits>

#include "lovasz/base/limits.hpp"
#include "options.hpp"

namespace lovasz::cli {
namespace {

std::vector<Command> proving_commands(Invocation& given, const SharedOptions& shared) {
  const Options of_f = shared.function_or_surrogate + shared.of_function();
  const std::string sizes =
      "Limits: k <= {} by size or weights, {} by confusion counts, {} for a table, {} for a table by label.\n";
  return {
      {"certify", "Everything about one f: the embedding, its reports, its regions and four links",
       of_f + shared.distribution + shared.target + shared.certificate +
           Options{output("--html", "Save one page with the verdicts, pictures and certificate", given.html)},
       fmt::format("Limits: those of classify, reports, regions and calibrate. Regions need k <= {}, or k <= 14 "
                   "without symmetry.\n"
                   "A part that is past its limit or the time limit reads undecided, and the rest is still proved.\n"
                   "Example: lovasz certify jaccard -k 3",
                   limit::regions)},
      {"classify", "Is f a polymatroid? Is it modular, or strict? Its loops and symmetry",
       shared.function + shared.of_function() + shared.certificate,
       fmt::format(fmt::runtime(sizes + "Example: lovasz classify dice -k 3"), limit::by_size, limit::by_counts,
                   limit::table, limit::by_label)},
      {"reports", "Which reports in {-1,0,1}^k are essential, and which redundant",
       of_f + Options{flag("--list", "List the first report of each essential class", given.list)} + shared.certificate,
       fmt::format(
           fmt::runtime(sizes + "With --list, k <= {} and {} reports.\nExample: lovasz reports jaccard -k 4 --list"),
           limit::by_size, limit::reports_by_counts, limit::table, limit::by_label, limit::reports_listed,
           limit::listed_reports)},
      {"solve", "What minimises the hinge at a distribution, and what the binary loss wants",
       of_f + shared.distribution + shared.target + shared.certificate +
           Options{text("--point", "U", "Also give the hinge risk of this score, such as 0.3,-9/10", given.point),
                   whole("--max-list", "N", "List at most this many optimal reports (default: 1000)", given.max_list, 0,
                         limit::listed_reports)},
       fmt::format("Limits: k <= {}. The binary optimum needs k <= {} and 2^35 steps, and reads undecided "
                   "past that.\n"
                   "Example: lovasz solve jaccard --dist '++-:1,--+:2,+-+:2'",
                   limit::solve, limit::all_labels)},
      {"regions", "The linearity regions of the expected hinge",
       of_f + shared.distribution +
           Options{flag("--list", "List each region's piece, inequalities and vertices", given.list)} +
           shared.certificate,
       fmt::format("The distribution is uniform unless one is given.\n"
                   "Limits: k <= {}, and {} orbits of reports, which is k <= 14 if there is no symmetry.\n"
                   "With --list, k <= {} and {} regions, or {} with --certificate.\n"
                   "Example: lovasz regions zero-one -k 2 --list",
                   limit::regions, limit::report_orbits, limit::regions_listed, limit::listed_regions,
                   limit::saved_regions)},
      {"calibrate", "Is a link calibrated? Its sharp regret constant, or a counterexample",
       of_f + shared.calibration() + shared.conditions +
           Options{output("--save-link", "Save the link that --link best finds, as rules", given.save_link),
                   output("--plain-certificate", "Save a proof with no symmetry, for lovasz-kernel",
                          given.plain_certificate)} +
           shared.certificate,
       fmt::format(
           "Limits: a search of every cell needs k <= {}, and stops at {} simplices after symmetry, or at {} linear\n"
           "programs, or fewer large ones. It needs k <= {} with --tight, or {} for a label-dependent function, and k "
           "<= {} for rules\n"
           "that use u[i] or name a report. --link any needs k <= {}, --link best k <= {}, and --given k <= {}. Small\n"
           "counterexamples, the bound for the links that look at gaps, and thresholds for a modular function are "
           "found at any k\n"
           "that classify takes.\n"
           "Example: lovasz calibrate zero-one -k 3 --link largest-gap",
           limit::obligations, limit::simplices, limit::programs, limit::tight_calibration_plain,
           limit::tight_calibration, limit::asymmetric_rules, limit::any_link, limit::best_link, limit::given)},
      {"paper", "Prove the paper's results, for all polymatroids at once",
       Options{whole("-k", "K", "Cover every k from 1 to K (default: 3)", given.k, 1, INT_MAX),
               text("--only", "NAME", "One result, such as 'Lemma 7' or theorem-15", given.only),
               text("--function", "F", "Also work out each result's numbers for this f", given.function),
               repeated(choice<Hypothesis>(
                   "--without", "HYPOTHESIS", "Drop monotonicity or submodularity, and see what fails", given.without,
                   {{"monotonicity", Hypothesis::monotonicity}, {"submodularity", Hypothesis::submodularity}})),
               number("--epsilon", "EPS", "Test Lemma 21's \"nowhere empty\" at this epsilon", given.epsilon)} +
           needing("--function", shared.reading + shared.row) + shared.certificate,
       fmt::format("Limit: K up to {}.\nExample: lovasz paper --only theorem-15 --function zero-one", limit::paper)},
      {"verify", "Check a certificate, as lovasz-verify does",
       Options{text("FILE", "", "A certificate, or - for standard input", given.source),
               text("--function", "FUNCTION", "Reject a certificate about any other f", given.function),
               text("--link", "LINK", "Reject a certificate with no claim about this link", given.links),
               repeated(
                   text("--expect", "VERDICT",
                        "Reject a certificate that does not show this: holds, refuted, calibrated, regret.upper=6, ...",
                        given.expect))} +
           needing("--link", shared.tight + shared.epsilon) + shared.of_function() + shared.surrogate + shared.target,
       "Limits: those of the checker, in docs/certificate.md.\nExample: lovasz verify proof.json --function jaccard"}};
}

std::vector<Command> evaluating_commands(Invocation& given, const SharedOptions& shared) {
  const perceptron::Settings defaults;
  return {
      {"link", "The reports that a link gives for your scores, at any k",
       Options{
           text("LINK", "", "A built-in link, such as least-abstain or threshold:1/2, or a file of rules", given.links),
           text("--point", "U", "One score, as logits: 0.3,-9/10", given.point),
           output("-o,--output", "Write the reports as 1, 0 and -1: CSV, or .npy in the shape of the scores",
                  given.output)} +
           needing("--scores", shared.scores + shared.columns + shared.score_columns) + shared.epsilon + shared.tight +
           shared.k + shared.surrogate + needing("--surrogate", shared.target) +
           Options{text("--function", "FUNCTION", "The function, for --tight or --surrogate", given.function)} +
           needing("--function", shared.reading + shared.row),
       fmt::format("Exact, by direct evaluation: there is no certificate. Ties go to the lower coordinate, the larger "
                   "j and the sign +.\n"
                   "Limit: for a label-dependent function, --tight goes up to k = {}.\n"
                   "Example: lovasz link least-abstain --point -0.9,0.1",
                   limit::tight)},
      {"score", "Judge a trained model exactly: its hinge risk, and the links compared, at any k",
       shared.function +
           Options{
               text("--labels", "FILE", "A CSV, ARFF or .npy file of the true labels, a row an example", given.labels),
               text("--ignore", "LABEL", "Leave out each coordinate that has this label, such as 255", given.ignore),
               repeated(text("--link", "LINK",
                             "A link to compare (default: sign, least-abstain, most-abstain, largest-share, and "
                             "gap-near at 1/4, 1/2 and 3/4)",
                             given.links)),
               output("--per-row", "Write each example's hinge, kink flag and gradient, as CSV or .npy", given.per_row),
               output("--kinks", "Write 1 for each coordinate that has no derivative, as CSV or .npy", given.kinks),
               text("--values", "FILE", "Your own hinge of each example, to compare with ours", given.values),
               text("--gradients", "FILE", "Your own gradients of those, in the shape of the scores", given.gradients),
               number("--tolerance", "TOL", "For that comparison (default: 1e-5)", given.tolerance)} +
           shared.scores + shared.columns + shared.score_columns + shared.label_columns + shared.of_function() +
           shared.epsilon + shared.tight,
       fmt::format(
           "Exact, by direct evaluation: there is no certificate.\n"
           "Limits: k = {} for the built-in functions, and {} with --tight. Past k = {} for a formula in the counts, "
           "or {} in the size alone, the model is scored but it is undecided whether the function is a polymatroid.\n"
           "Example: lovasz score jaccard --scores logits.csv --labels labels.csv",
           limit::coordinates, limit::tight, limit::by_counts, limit::by_size)},
      {"perceptron", "The case k = 1: the binary, hinge and logistic loss of perceptrons (floating point)",
       Options{text("POINTS", "", "A CSV or .npy file of points, a row each; --columns picks from it", given.points),
               text("LABELS", "", "Their labels, one a row", given.labels),
               whole("--runs", "N", fmt::format("Shuffles to train on (default: {})", defaults.runs),
                     given.perceptron.runs, 1, limit::perceptron_runs),
               whole("--max-updates", "N", fmt::format("Updates in a run (default: {})", defaults.max_updates),
                     given.perceptron.max_updates, 1, limit::perceptron_updates),
               whole("--seed", "N", fmt::format("Fixes the shuffles (default: {})", defaults.seed),
                     given.perceptron.seed, 0, LONG_MAX),
               output("--plot", "Draw the three losses, by run and by margin, as SVG", given.plot)} +
           shared.columns + shared.label_columns,
       fmt::format("This command uses floating point and certifies nothing.\n"
                   "Limits: {} runs, {} updates a run, and coordinates up to {} in size.\n"
                   "Example: lovasz perceptron points.csv classes.csv --plot losses.svg",
                   limit::perceptron_runs, limit::perceptron_updates, limit::perceptron_feature)}};
}

}  // namespace

std::vector<Command> all_commands(Invocation& given) {
  const SharedOptions shared(given);
  std::vector<Command> all = proving_commands(given, shared);
  std::ranges::move(evaluating_commands(given, shared), std::back_inserter(all));
  std::ranges::move(making_commands(given, shared), std::back_inserter(all));
  return all;
}

}  // namespace lovasz::cli
