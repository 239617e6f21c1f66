// The questions that a surrogate given by formulas answers from its chambers: what it embeds, its optima and its
// pieces.
#include "inquiry.hpp"
#include "lovasz/backends/formulas/prove.hpp"
#include "lovasz/base/errors.hpp"
#include "lovasz/commands/questions.hpp"
#include "lovasz/io/read/surrogate.hpp"

namespace lovasz {
namespace {

void require_distribution(const Surrogate& formulas, const general::Weights& p) {
  const auto fits = [&](const auto& entry) { return entry.first < formulas.labels().size() && entry.second > 0; };
  if (p.empty() || !std::ranges::all_of(p, fits))
    throw BadInput("a distribution needs positive weights on the surrogate's labels");
}

template <class Claim>
Answer answer_by_claim(const Problem& problem, const Claim& claim, const Naming& naming = {}) {
  Inquiry inquiry(problem);
  inquiry.establish(piecewise::encode(claim, problem.labels()));
  return inquiry.answer(naming);
}

}  // namespace

Surrogate surrogate(std::string_view name, int n) {
  if (std::optional<Surrogate> named = piecewise::named_surrogate(name, {n})) return std::move(*named);
  throw BadInput("'{}' is neither the name of a surrogate nor formula:TEXT", name);
}

AnswerWith<found::Embedded> reports(const Problem& problem) {
  return {answer_by_claim(problem, piecewise::prove_embedded(problem.formulas()))};
}

piecewise::LossMatrix embedded_target(const Problem& problem) {
  const AnswerWith<found::Embedded> embedded = reports(problem);
  if (embedded->essential.empty())
    throw PastLimit("there are {} essential reports, and a table of them has a limit of 1000",
                    embedded->essential_count);
  piecewise::LossMatrix target{"embedded", {}, {}};
  for (const found::Embedded::Report& report : embedded->essential) {
    target.reports.push_back(piecewise::score_name(report.point));
    target.losses.push_back(report.losses);
  }
  return target;
}

AnswerWith<found::LeastRisks> solve(const Problem& problem, const general::Weights& p, const SolveOptions& options) {
  const Surrogate& formulas = problem.formulas();
  require_distribution(formulas, p);
  if (options.max_list < 0) throw BadInput("`max_list` may not be negative");
  if (options.point) formulas.require_score(*options.point);
  const piecewise::LossMatrix target = problem.matrix_of(options.target);
  piecewise::OptimumClaim claim = piecewise::prove_optimum(formulas, p);
  claim.max_list = options.max_list;
  claim.target = target;
  claim.point = options.point;
  return {answer_by_claim(problem, claim, {target})};
}

AnswerWith<found::Pieces> regions(const Problem& problem, const general::Weights& p, bool list) {
  require_distribution(problem.formulas(), p);
  return {answer_by_claim(problem, piecewise::prove_chambers(problem.formulas(), p, list))};
}

AnswerWith<found::WhatItLearns> certify(const Problem& problem, const std::optional<Target>& target) {
  const std::vector<piecewise::LossMatrix> compared = compared_targets(problem, target);
  Inquiry inquiry(problem);
  inquiry.establish(piecewise::encode(piecewise::prove_embedded(problem.formulas(), &compared), problem.labels()));
  if (target) attempt_any_link(inquiry, *target);
  return {inquiry.answer_in_parts(target)};
}

}  // namespace lovasz
