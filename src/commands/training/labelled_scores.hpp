// The tables that `score` reads side by side: scores, labels, and perhaps a user's own values and gradients. One thread
// takes their rows in order, and any thread may then turn those into an example.
#pragma once

#include "lovasz/io/read/labels.hpp"
#include "lovasz/io/read/pairing.hpp"
#include "lovasz/training/rounding.hpp"
#include "score_file.hpp"

namespace lovasz::commands {

/// A user's own numbers for one example, which may be anything that their code gave.
struct OwnNumbers {
  /// With 0 in place of NaN and the infinities.
  Reals numbers;
  /// The places of those, in order.
  std::vector<int> not_finite;
};

OwnNumbers own_numbers(const Table& table, const Row& row, std::span<const int> coordinates);
/// In which these numbers of the table were computed, as far as they show.
Precision precision_in(const Table& table, const Reals& numbers);

struct Example {
  std::int64_t number = 0;  ///< From 1.
  /// With the coordinates that are ignored.
  int k = 0;
  /// The others, and their logits and labels.
  std::vector<int> kept;
  Reals u;
  Label y;
  /// The user's own. The gradient has all k coordinates.
  std::optional<OwnNumbers> value;
  std::optional<OwnNumbers> gradient;
  /// In which the user computes the hinge, as far as the tables show. Nothing if the scores are text, and stand alone.
  std::optional<Precision> precision;
  /// If it is one class of an example of Lovász-softmax: where its k coordinates stand among all the probabilities.
  std::vector<int> places;
};

class LabelledScores {
 public:
  struct Rows {
    std::int64_t number = 0;  ///< From 1.
    Row scores;
    Label y;  ///< 0 where it is ignored.
    std::optional<Row> value;
    std::optional<Row> gradient;
  };

  explicit LabelledScores(const Request& request);

  /// Of a row.
  int k() { return labels_.table().k(); }
  std::vector<std::string> names();
  ScoreFile& scores() { return scores_; }
  LabelReader& labels() { return labels_; }
  std::int64_t rows_read() const { return count_; }

  /// Puts the coordinates in f's order, unless they are pooled.
  void match(const SetFunction& f);
  std::optional<Rows> next();
  /// Threads may call this at once.
  Example example(const Rows& rows);
  /// In place of those two: all the rows as one example.
  Example pooled();

  /// After the last row: what a user should know of how the tables were read. Of one batch among others, its division
  /// into examples is of no interest.
  std::vector<std::string> remarks(bool with_division);

 private:
  LabelledScores(const Request& request, TablePair tables);
  std::optional<Precision> precision_of(const Example& example);
  void match_gradients();
  Row next_value();
  void finish_values();
  void require_same_length(Table& other, bool scores_go_on, bool other_goes_on);

  bool pool_;
  IdCheck ids_;
  LabelReader labels_;
  ScoreFile scores_;
  std::optional<Table> values_;
  std::optional<Table> gradients_;
  std::int64_t count_ = 0;
};

}  // namespace lovasz::commands
