// Judges a model by its scores on labelled examples: the mean hinge, and what each link makes of the scores.
// All sums are exact, so examples may be taken in any order, and evaluations of parts of a file may be joined.
// Each example is placed in its simplex once, and every link reads its report off that. Examples may differ in size.
#pragma once

#include <optional>
#include <vector>

#include "lovasz/problem/link.hpp"
#include "lovasz/problem/set_function.hpp"
#include "lovasz/training/fraction_sum.hpp"
#include "lovasz/training/logits.hpp"

namespace lovasz {

/// A link that looks at gaps predicts where |u_i| is above the middle of the gap that it picks for that example.
struct Thresholds {
  Rational lowest;
  Rational mean;
  Rational highest;
};

struct LinkResult {
  Rational risk;             ///< The mean abstain loss.
  Rational abstention_rate;  ///< Over all coordinates.
  Rational error_rate;       ///< Over the predicted coordinates, and 0 if there is none.
  /// The mean intersection over union, if every abstention counts as wrong, and if every one counts as right. An
  /// example whose union is empty has 1.
  Rational iou;
  Rational iou_at_best;
  /// If the link abstained on no example.
  std::optional<Rational> binary_risk;
  /// If the link looks at gaps. They are those of the link itself, before any report is replaced.
  std::optional<Thresholds> thresholds;
  /// Its risk less that of `sign`.
  Rational difference;
  /// The square of that difference's paired standard error, if there are two examples.
  std::optional<Rational> variance;
};

/// A function, and the links to compare, all of one k.
struct Judge {
  SetFunction f;
  std::vector<Predictor> predictors;
};

class Evaluation {
 public:
  explicit Evaluation(std::size_t links = 0) : tallies_(links) {}

  /// `hinge` is the example's own, if that is known already.
  void add(const Judge& judge, const Logits& u, const Label& y, const std::optional<Rational>& hinge = {});
  /// An example with no coordinates, on which every loss is 0.
  void add_empty() { ++examples_; }
  /// Of the same links.
  void add(const Evaluation& other);

  long examples() const { return examples_; }
  long coordinates() const { return coordinates_; }

  // These need at least one coordinate.
  Rational hinge_risk() const { return hinge_.total() / examples_; }
  /// Of the report that abstains on everything.
  Rational abstaining_risk() const { return abstaining_.total() / examples_; }
  LinkResult result(std::size_t link) const;

 private:
  class Loss;

  struct Tally {
    FractionSum loss;
    /// Of each example's loss less that of `sign`. For Jaccard's loss, each is rounded to a double.
    FractionSum squares;
    /// Of Jaccard's loss, on the errors and on the errors and abstentions.
    FractionSum least_jaccard;
    FractionSum most_jaccard;
    long abstentions = 0;
    long errors = 0;
    FractionSum thresholds;
    long threshold_count = 0;
    // Every threshold lies in [0, 1].
    Rational lowest = 1;
    Rational highest = 0;
    /// A threshold between these two is surely neither the lowest nor the highest.
    double above_lowest = 1;
    double below_highest = 0;

    void add_report(const Loss& own, const Loss& of_sign);
    /// Of the gap after the j largest magnitudes.
    void add_threshold(const Link& link, const Logits& u, const PlacedScore& placed, int j);
    void widen_to(const Rational& threshold);
    void add(const Tally& other);
  };

  long examples_ = 0;
  long coordinates_ = 0;
  FractionSum hinge_ = FractionSum::of_levels();
  FractionSum sign_;
  FractionSum abstaining_;
  std::vector<Tally> tallies_;
};

}  // namespace lovasz
