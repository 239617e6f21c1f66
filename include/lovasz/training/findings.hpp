// The JSON of `score` and `perceptron`, as structs. Python's types follow from them.
#pragma once

#include "lovasz/certificate/findings.hpp"

namespace lovasz::found {

/// A fraction may have more digits than a reader of JSON will parse. So the nearest double stands beside it, with
/// `_decimal` after its name, or null past the range of a double.
struct WithDecimal {
  Rational exact;
};

struct Comparison {
  struct Mismatch {
    LOVASZ_FIELD(std::int64_t, example);
    LOVASZ_FIELD(std::optional<int>, coordinate);
    /// Nothing for NaN or an infinity.
    LOVASZ_FIELD(std::optional<WithDecimal>, yours);
    LOVASZ_FIELD(WithDecimal, lowest, highest);
  };
  struct Tally {
    LOVASZ_FIELD(Count, compared, wrong);
    LOVASZ_FIELD(IfAsked<Count>, kinks);
    LOVASZ_FIELD(WithDecimal, largest_difference);
    LOVASZ_FIELD(std::optional<Mismatch>, worst);
  };
  LOVASZ_FIELD(bool, agrees);
  LOVASZ_FIELD(WithDecimal, tolerance);
  LOVASZ_FIELD(IfAsked<Tally>, values, slopes, running_sums, weighted_sums);
};

struct Scored {
  struct Risk {
    LOVASZ_FIELD(WithDecimal, risk);
  };
  struct Thresholds {
    LOVASZ_FIELD(WithDecimal, lowest, mean, highest);
  };
  struct ScoredLink {
    LOVASZ_FIELD(std::string, link);
    LOVASZ_FIELD(WithDecimal, risk, abstention_rate, error_rate, iou, iou_at_best);
    LOVASZ_FIELD(std::optional<WithDecimal>, binary_risk, epsilon);
    /// From the risk of `sign`.
    LOVASZ_FIELD(WithDecimal, difference);
    LOVASZ_FIELD(std::optional<double>, standard_error);
    LOVASZ_FIELD(std::optional<Thresholds>, threshold);
    LOVASZ_FIELD(std::optional<std::string>, on_sigmoids);
  };
  struct BestScored {
    LOVASZ_FIELD(std::string, link);
    LOVASZ_FIELD(bool, beats_abstaining);
  };
  struct Ignored {
    LOVASZ_FIELD(Count, coordinates, examples);
  };
  struct Softmax {
    LOVASZ_FIELD(bool, present);
    LOVASZ_FIELD(WithDecimal, mean_iou);
    struct ScoredClass {
      /// Nothing if it is neither a label nor predicted.
      LOVASZ_FIELD(std::optional<WithDecimal>, iou);
    };
    LOVASZ_FIELD(std::vector<ScoredClass>, classes);
  };
  LOVASZ_FIELD(int, k);
  LOVASZ_FIELD(Count, examples);
  LOVASZ_FIELD(std::optional<Names>, elements);
  LOVASZ_FIELD(std::vector<std::size_t>, shape);
  LOVASZ_FIELD(bool, pooled, tight);
  LOVASZ_FIELD(IfAsked<Ignored>, ignored);
  LOVASZ_FIELD(Names, remarks);
  LOVASZ_FIELD(Risk, hinge);
  LOVASZ_FIELD(IfAsked<Risk>, abstaining);
  LOVASZ_FIELD(IfAsked<std::vector<ScoredLink>>, links);
  LOVASZ_FIELD(IfAsked<BestScored>, best);
  LOVASZ_FIELD(std::optional<std::string>, winner);
  LOVASZ_FIELD(IfAsked<Softmax>, softmax);
  LOVASZ_FIELD(IfAsked<Comparison>, comparison);
  /// If f is too large to confirm as a polymatroid.
  LOVASZ_FIELD(std::optional<Undecided>, function);
};

struct Perceptrons {
  struct Run {
    LOVASZ_FIELD(std::int64_t, updates);
    LOVASZ_FIELD(std::vector<double>, weights);
    LOVASZ_FIELD(double, binary, hinge, logistic);
  };
  /// The best run under each loss, from 1.
  struct Picks {
    LOVASZ_FIELD(std::size_t, binary, hinge, logistic);
  };
  LOVASZ_FIELD(bool, certified);
  LOVASZ_FIELD(std::vector<Run>, runs);
  LOVASZ_FIELD(Picks, picks);
};

}  // namespace lovasz::found
