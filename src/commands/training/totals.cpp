// `score`, of one table or of many batches: adds them up, and then takes the means.
#include "totals.hpp"

#include "score_file.hpp"

namespace lovasz::commands {
namespace {

void add_scores(const Request& request, ScoreTotals& totals) {
  request.classes ? add_softmax(request, totals) : add_hinges(request, totals);
}

Scorecard scorecard_of(const Request& request, ScoreTotals& totals) {
  Scorecard card = std::move(totals.card);
  if (!totals.evaluation) {
    card.hinge_risk = totals.softmax.total() / card.examples;
    return card;
  }
  const Evaluation& evaluation = *totals.evaluation;
  card.hinge_risk = evaluation.hinge_risk();
  card.abstaining_risk = evaluation.abstaining_risk();
  // By default ε goes by each example's own size.
  const bool one_epsilon = request.epsilon || evaluation.coordinates() == card.examples * card.k;
  for (std::size_t i = 0; i < card.links.size(); ++i) {
    card.links[i].result = evaluation.result(i);
    if (!one_epsilon) card.links[i].epsilon.reset();
  }
  return card;
}

ScoreTotals& totals_of_batches(const Request& request) {
  if (request.values || request.gradients || request.keep_arrays || request.per_row || request.kinks)
    throw BadInput(
        "`batches` keeps nothing of each example, so it takes no `values`, `gradients`, `keep_arrays`, `per_row` or "
        "`kinks`");
  if (!request.totals) throw std::logic_error("a request with batches has no totals");
  return *request.totals;
}

}  // namespace

void ScoreTotals::add_table(const Request& request, const Judges& judges, std::int64_t examples,
                            Scorecard::Ignored ignored) {
  const SetFunction& f = judges.whole().f;
  if (card.examples > 0 && f.elements != card.elements)
    throw BadInput("this batch does not have the columns of the first, in the same order");
  card.elements = f.elements;
  card.k = std::max(card.k, f.k());
  card.examples += examples;
  card.coordinates += examples * f.k();
  card.pooled = request.pool;
  if (judges.doubt()) card.undecided = judges.doubt();
  if (!request.ignore) return;
  const Scorecard::Ignored before = card.ignored.value_or(Scorecard::Ignored());
  card.ignored = {before.coordinates + ignored.coordinates, before.examples + ignored.examples};
}

void ScoreTotals::require_complete() const {
  if (card.examples == 0) throw BadInput("`batches` is empty; a generator can be read only once");
  if (card.ignored && card.ignored->coordinates == card.coordinates)
    throw BadInput("`ignore` leaves out every label, so there is nothing to score");
  if (evaluation && !kind_is_known) refuse_unknown_kind(file_of_scores);
}

std::shared_ptr<ScoreTotals> no_batches_yet() { return std::make_shared<ScoreTotals>(); }

void add_batch(const Request& request) { add_scores(request, totals_of_batches(request)); }

Scorecard score(const Request& request) {
  if (request.batches) {
    ScoreTotals& totals = totals_of_batches(request);
    totals.require_complete();
    totals.card.shape = {static_cast<std::size_t>(totals.card.examples)};
    return scorecard_of(request, totals);
  }
  ScoreTotals totals;
  add_scores(request, totals);
  return scorecard_of(request, totals);
}

}  // namespace lovasz::commands
