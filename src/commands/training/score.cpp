// `score`: a trained model's hinge risk, and the links compared on its scores. Direct and exact, at any k.
#include <utility>

#include "judges.hpp"
#include "labelled_scores.hpp"
#include "lovasz/base/errors.hpp"
#include "tangents.hpp"
#include "totals.hpp"

namespace lovasz::commands {
namespace {

/// What some examples in a row add to the scorecard.
struct ScoredSpan {
  Evaluation evaluation;
  TangentSpan tangents;
  std::int64_t empty_examples = 0;
};

class Scorer {
 public:
  Scorer(const Request& request, const SetFunction& f, ScoreTotals& totals)
      : request_(request),
        judges_(request, f),
        totals_(totals),
        evaluation_(totals.evaluation ? *totals.evaluation : totals.evaluation.emplace(judges_.links().size())),
        comparison_(comparison_for(request)) {}

  ScoredSpan start() const { return {Evaluation(judges_.links().size()), {{}, {}, comparison_for(request_)}}; }

  /// Threads may call this at once, each on its own span.
  void add(ScoredSpan& span, Example example) {
    if (example.kept.empty()) {
      ++span.empty_examples;
      span.evaluation.add_empty();
      span.tangents.add(request_, example, nullptr, {}, {}, 0);
      return;
    }
    const std::shared_ptr<const Judge> judge = judges_.on(example.kept);
    const std::vector<double> rounded_errors = rounded_errors_of(request_, example);
    const Logits u = logits_of(std::exchange(example.u, {}));
    std::optional<Rational> hinge;
    if (request_.values || needs_slopes(request_)) {
      const SortedErrors errors = u.errors(example.y);
      hinge = hinge_of(judge->f, errors, example.y);
      span.tangents.add(request_, example, judge.get(), errors, rounded_errors, *hinge);
    }
    span.evaluation.add(*judge, u, example.y, hinge);
  }

  /// In the order of the examples.
  void join(const ScoredSpan& span) {
    evaluation_.add(span.evaluation);
    examples_ += span.evaluation.examples();
    ignored_.coordinates += span.evaluation.examples() * judges_.whole().f.k() - span.evaluation.coordinates();
    ignored_.examples += span.empty_examples;
    comparison_.add(span.tangents.comparison);
    if (request_.keep_arrays) totals_.card.tangents.append(span.tangents.rounded);
  }

  /// Call once, after the last example.
  void finish(LabelledScores& input) {
    totals_.add_table(request_, judges_, examples_, ignored_);
    totals_.labels_met = input.labels().met();
    totals_.file_of_scores = input.scores().table().file();
    totals_.kind_is_known = totals_.kind_is_known || input.scores().kind_is_known();
    Scorecard& card = totals_.card;
    card.shape = input.scores().table().shape_of(input.rows_read());
    card.remarks = input.remarks(!request_.batches);
    card.tight = request_.calibration.tight;
    card.links.clear();
    for (std::size_t i = 0; i < judges_.links().size(); ++i) {
      const Link& link = judges_.whole().predictors[i].link;
      card.links.push_back({link_title(link, judges_.links()[i]),
                            link.epsilon_if_any(),
                            {},
                            input.scores().are_sigmoids() ? meaning_on_sigmoids(link) : ""});
    }
    if (request_.values || request_.gradients) card.comparison = comparison_;
    if (!request_.batches) totals_.require_complete();
  }

 private:
  const Request& request_;
  Judges judges_;
  ScoreTotals& totals_;
  Evaluation& evaluation_;
  Comparison comparison_;
  std::int64_t examples_ = 0;
  Scorecard::Ignored ignored_;
};

}  // namespace

void add_hinges(const Request& request, ScoreTotals& totals) {
  LabelledScores input(request);
  input.labels().met() = totals.labels_met;
  std::optional<Example> pooled = request.pool ? std::optional(input.pooled()) : std::nullopt;
  const SetFunction f = function_of(request, pooled ? Coordinates{pooled->k} : Coordinates{input.k(), input.names()});
  input.match(f);
  Scorer scorer(request, f, totals);
  const auto score_rows = [&](std::span<const LabelledScores::Rows> batch) {
    ScoredSpan span = scorer.start();
    for (const LabelledScores::Rows& rows : batch) scorer.add(span, input.example(rows));
    return span;
  };

  const auto score_all = [&](TangentFiles files) {
    const auto use = [&](const ScoredSpan& span) {
      scorer.join(span);
      files.write(span.tangents);
    };
    if (pooled) {
      ScoredSpan span = scorer.start();
      scorer.add(span, std::move(*pooled));
      use(span);
    } else {
      for_each_span_of_rows(
          f.k(), [&] { return input.next(); }, score_rows, use);
    }
    scorer.finish(input);
    files.finish();
  };
  with_file(request.per_row, [&](std::ostream* per_row) {
    with_file(request.kinks, [&](std::ostream* kinks) { score_all({request, f, input, per_row, kinks}); });
  });
}

}  // namespace lovasz::commands
