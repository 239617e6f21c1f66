// `score` with `classes`: Lovász-softmax is a mean of hinges, one for each class against the rest. A probability p
// stands for the logit p where the label is that class, and p − 1 elsewhere, which gives the hinge the errors 1 − p and
// p. So each class's slopes are found, and held against a user's own, just as the hinge's are.
#include <set>

#include "class_scores.hpp"
#include "lovasz/base/errors.hpp"
#include "lovasz/training/jaccard.hpp"
#include "tangents.hpp"
#include "totals.hpp"

namespace lovasz::commands {
namespace {

Logits logits_for_class(const Example& one) {
  Score u = std::visit([](const auto& p) { return Score(p.begin(), p.end()); }, one.u);
  for (int i = 0; i < one.y.k(); ++i) u[i] -= one.y[i] > 0 ? 0 : 1;
  return Logits(u);
}

void add_hinge_of_class(FractionSum& sum, const SetFunction& f, const Example& one) {
  const auto* doubles = std::get_if<std::vector<double>>(&one.u);
  if (doubles != nullptr && is_jaccard(f)) return add_jaccard_of_probabilities(sum, *doubles, one.y);
  sum.add(hinge_of(f, logits_for_class(one).errors(one.y), one.y));
}

/// As the user's code computes them.
std::vector<double> rounded_errors_of_class(const Example& one) {
  std::vector<double> errors(one.y.k());
  for (int i = 0; i < one.y.k(); ++i) {
    const double p = std::visit([&](const auto& all) { return as_a_double(all[i]); }, one.u);
    errors[i] = rounded(one.y[i] > 0 ? 1 - rounded(p, one.precision.value()) : p, one.precision.value());
  }
  return errors;
}

/// Follows the classes of one example, and keeps the most probable at each site that is not ignored. Ties go to the
/// lower class.
class Argmax {
 public:
  void add(int c, const Reals& probabilities) {
    if (c == 0) largest_ = probabilities;
    const auto compare = [&]<class Numbers>(const Numbers& p) {
      auto& largest = std::get<Numbers>(largest_);
      predicted.resize(p.size());
      sums.resize(p.size());
      for (std::size_t i = 0; i < p.size(); ++i) {
        sums[i] += as_a_double(p[i]);
        if (p[i] <= largest[i]) continue;
        largest[i] = p[i];
        predicted[i] = c;
      }
    };
    std::visit(compare, probabilities);
  }

  std::vector<int> predicted;
  std::vector<double> sums;

 private:
  Reals largest_;
};

/// What some examples in a row add to the scorecard.
struct SoftmaxSpan {
  FractionSum loss;
  std::vector<Overlap> classes;
  std::int64_t examples = 0;
  Scorecard::Ignored ignored;
  Comparison comparison;
  Tangents tangents;
};

/// Threads may call it at once, each on its own span.
class SoftmaxScorer {
 public:
  SoftmaxScorer(const Request& request, const ClassScores& input, Judges& judges)
      : request_(request), input_(input), judges_(judges) {}

  SoftmaxSpan start() const {
    return {{}, std::vector<Overlap>(input_.classes()), 0, {}, comparison_for(request_), {}};
  }

  void add(SoftmaxSpan& span, const ClassScores::Rows& rows) const {
    const std::vector<int> labels = input_.labels(rows);
    std::set<int> present(labels.begin(), labels.end());
    present.erase(ClassScores::ignored);
    const long counted = request_.present ? std::max<long>(std::ssize(present), 1) : input_.classes();
    if (request_.keep_arrays) {
      span.tangents.gradients.resize(span.tangents.gradients.size() + labels.size() * input_.classes());
      span.tangents.kinks.resize(span.tangents.gradients.size());
    }
    FractionSum sum = FractionSum::of_levels();
    Argmax argmax;
    std::shared_ptr<const Judge> judge;
    Precision precision = Precision::float32;
    for (int c = 0; c < input_.classes(); ++c) {
      poll_cancellation();
      Example one = input_.of_class(rows, labels, c);
      precision = c == 0 ? one.precision.value() : std::min(precision, one.precision.value());
      if (c == 0 && !one.kept.empty()) judge = judges_.on(one.kept);
      argmax.add(c, one.u);
      const SetFunction* f = judge && (!request_.present || present.contains(c)) ? &judge->f : nullptr;
      if (f != nullptr) add_hinge_of_class(sum, *f, one);
      if (needs_slopes(request_)) add_slopes(span, std::move(one), f, counted);
    }
    add_overlaps(span, rows, labels, argmax);
    const Rational loss = std::move(sum).total() / counted;
    span.loss.add(loss);
    if (request_.keep_arrays) span.tangents.values.push_back(nearest_double(loss));
    if (const std::optional<OwnNumbers> own = input_.value(rows)) {
      const int k = static_cast<int>(labels.size());
      const Floors floors(judge ? judge->f(Counts{.fn = judge->f.k()}) : Rational(0), k, 1, loss);
      const Rational theirs = std::visit([](const auto& numbers) { return Rational(numbers[0]); }, own->numbers);
      span.comparison.expect(precision);
      span.comparison.compare(Comparison::Kind::value, {rows.number}, own->not_finite.empty() ? &theirs : nullptr, loss,
                              loss, floors.value);
    }
  }

 private:
  /// f is null for a class that does not count, whose slopes are all 0.
  void add_slopes(SoftmaxSpan& span, Example one, const SetFunction* f, long counted) const {
    TangentSpan of_class{{}, {}, comparison_for(request_)};
    if (f == nullptr) {
      one.kept.clear();
      of_class.add(request_, one, nullptr, {}, {}, 0);
    } else {
      const Judge share{SetFunction::by_counts(f->k(), [=](Counts c) -> Rational { return (*f)(c) / counted; }), {}};
      FractionSum term = FractionSum::of_levels();
      add_hinge_of_class(term, *f, one);
      of_class.add(request_, one, &share, logits_for_class(one).errors(one.y), rounded_errors_of_class(one),
                   std::move(term).total() / counted);
    }
    span.comparison.add(of_class.comparison);
    if (!request_.keep_arrays) return;
    const std::size_t start = span.tangents.kinks.size() - one.places.size() * input_.classes();
    for (int i = 0; i < one.k; ++i) {
      span.tangents.gradients[start + one.places[i]] = of_class.rounded.gradients[i];
      span.tangents.kinks[start + one.places[i]] = of_class.rounded.kinks[i];
    }
  }

  void add_overlaps(SoftmaxSpan& span, const ClassScores::Rows& rows, std::span<const int> labels,
                    const Argmax& argmax) const {
    long kept = 0;
    for (int site = 0; site < std::ssize(labels); ++site) {
      if (labels[site] == ClassScores::ignored) continue;
      input_.require_distribution(rows, site, argmax.sums[kept]);
      const int predicted = argmax.predicted[kept++];
      ++span.classes[labels[site]].either;
      ++(predicted == labels[site] ? span.classes[predicted].both : span.classes[predicted].either);
    }
    ++span.examples;
    span.ignored.coordinates += std::ssize(labels) - kept;
    span.ignored.examples += kept == 0 ? 1 : 0;
  }

  const Request& request_;
  const ClassScores& input_;
  Judges& judges_;
};

void refuse_options_of_the_hinge(const Request& request) {
  for (const auto& [given, name] :
       std::initializer_list<std::pair<bool, const char*>>{{!request.links.empty(), "link"},
                                                           {request.epsilon.has_value(), "epsilon"},
                                                           {request.calibration.tight, "tight"},
                                                           {request.scores_are.has_value(), "scores_are"},
                                                           {request.columns.has_value(), "columns"},
                                                           {request.score_columns.has_value(), "score_columns"},
                                                           {request.label_columns.has_value(), "label_columns"},
                                                           {request.per_row.has_value(), "per_row"},
                                                           {request.kinks.has_value(), "kinks"}}) {
    if (given) throw BadInput("{} has no meaning with `classes`", with_options_spelt(fmt::format("`{}`", name)));
  }
}

}  // namespace

void add_softmax(const Request& request, ScoreTotals& totals) {
  refuse_options_of_the_hinge(request);
  ClassScores input(request);
  // The size of a pooled example shows only once it is read.
  std::optional<ClassScores::Rows> first = input.next();
  const SetFunction f = function_of(request, {static_cast<int>(first.value().labels.size()) * input.sites()});
  if (!f.exchangeable()) throw BadInput("with `classes`, the function must treat all sites alike, as jaccard does");
  Judges judges(request, f);
  const SoftmaxScorer scorer(request, input, judges);
  Scorecard& card = totals.card;
  card.present = request.present;
  card.classes.resize(input.classes());
  Comparison comparison = comparison_for(request);
  const auto score_rows = [&](std::span<const ClassScores::Rows> batch) {
    SoftmaxSpan span = scorer.start();
    for (const ClassScores::Rows& rows : batch) scorer.add(span, rows);
    return span;
  };
  const auto join = [&](const SoftmaxSpan& span) {
    totals.add_table(request, judges, span.examples, span.ignored);
    totals.softmax.add(span.loss);
    for (int c = 0; c < input.classes(); ++c) {
      card.classes[c].both += span.classes[c].both;
      card.classes[c].either += span.classes[c].either;
    }
    comparison.add(span.comparison);
    card.tangents.append(span.tangents);
  };
  const auto next = [&] { return first ? std::exchange(first, std::nullopt) : input.next(); };
  for_each_span_of_rows(input.classes() * input.sites(), next, score_rows, join);
  card.shape = input.shape();
  if (request.values || request.gradients) card.comparison = comparison;
  if (!request.batches) totals.require_complete();
}

}  // namespace lovasz::commands
