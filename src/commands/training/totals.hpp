// What `score` has found so far. It holds sums and no example, so any number of batches may be added to it.
#pragma once

#include "judges.hpp"
#include "lovasz/io/read/labels.hpp"

namespace lovasz::commands {

struct ScoreTotals {
  /// All but the risks and the links' results.
  Scorecard card;
  /// The one for the hinge, and the other for Lovász-softmax.
  std::optional<Evaluation> evaluation;
  FractionSum softmax;

  // Batches are held to one reading, as the rows of one table are.
  LabelReader::Met labels_met;
  std::string file_of_scores;
  bool kind_is_known = false;

  /// Notes a table of so many examples, each with the coordinates of the judges' f.
  void add_table(const Request& request, const Judges& judges, std::int64_t examples, Scorecard::Ignored ignored);
  /// BadInput if the examples cannot be scored.
  void require_complete() const;
};

/// These add the request's scores.
void add_hinges(const Request& request, ScoreTotals& totals);
void add_softmax(const Request& request, ScoreTotals& totals);

}  // namespace lovasz::commands
