// What `score` does with each example's hinge and slopes: rounds them, for files and for arrays in memory, and holds a
// user's own against them. Threads work on spans of examples, whose results are written in order.
#pragma once

#include "labelled_scores.hpp"
#include "lovasz/training/comparison.hpp"
#include "lovasz/training/evaluation.hpp"
#include "lovasz/training/hinge.hpp"
#include "row_files.hpp"

namespace lovasz::commands {

/// Of some examples in a row. Only what the request asks for is filled in.
struct TangentSpan {
  Tangents rounded;
  /// For `per_row`, if it is CSV.
  std::string lines;
  Comparison comparison;

  /// `judge` is null if the example has no coordinate left.
  void add(const Request& request, const Example& example, const Judge* judge, const SortedErrors& errors,
           std::span<const double> rounded_errors, const Rational& hinge);
};

bool needs_slopes(const Request& request);

inline double as_a_double(double x) { return x; }
inline double as_a_double(const Rational& x) { return nearest_double(x); }

/// Each error 1 − u·y as the user's code computes it, where rounding makes ties that the exact errors do not have.
/// Empty if the example has no precision, or the request needs no slopes.
std::vector<double> rounded_errors_of(const Request& request, const Example& example);

/// Empty, with the request's tolerance. BadInput if that makes no sense.
Comparison comparison_for(const Request& request);

/// The files of `per_row` and `kinks`. A stream is null if its file is not wanted.
class TangentFiles {
 public:
  TangentFiles(const Request& request, const SetFunction& f, LabelledScores& input, std::ostream* per_row,
               std::ostream* kinks);

  void write(const TangentSpan& span);
  void finish();

 private:
  std::size_t k_;
  std::ostream* per_row_;
  std::optional<NpyWriter<double>> per_row_npy_;
  std::optional<SignWriter> kinks_;
  std::size_t examples_ = 0;
};

}  // namespace lovasz::commands
