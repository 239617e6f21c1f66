// The tables of Lovász-softmax, side by side. A row of probabilities has the k sites of class 0, then those of class 1,
// and so on, as an array of the shape N × C × H × W does. A row of labels has the class of each site.
#pragma once

#include "labelled_scores.hpp"

namespace lovasz::commands {

class ClassScores {
 public:
  /// Of one example: a row of each table, or with `pool` all their rows.
  struct Rows {
    std::int64_t number = 0;  ///< From 1.
    std::vector<Row> probabilities;
    std::vector<Row> labels;
    std::vector<Row> gradients;
    std::optional<Row> value;
  };
  static constexpr int ignored = -1;

  /// The request has `classes`. BadInput if the tables' shapes do not fit it.
  explicit ClassScores(const Request& request);

  int classes() const { return classes_; }
  /// Of a row.
  int sites() const { return labels_.k(); }
  ArrayShape shape() const { return probabilities_.shape_of(rows_); }
  std::optional<Rows> next();

  // Threads may call these at once.
  /// The class of each site, or `ignored`.
  std::vector<int> labels(const Rows& rows) const;
  /// Class c against the rest, with its probabilities as `u`. BadInput if one is outside [0,1].
  Example of_class(const Rows& rows, std::span<const int> labels, int c) const;
  std::optional<OwnNumbers> value(const Rows& rows) const;
  /// BadInput unless the sum of the probabilities at this site is 1, but for rounding.
  void require_distribution(const Rows& rows, int site, double sum) const;

 private:
  void require_fitting_shapes() const;
  int class_at(const Row& row, int site) const;
  bool read_row(Rows& rows);

  int classes_;
  bool pool_;
  bool needs_places_;
  Request::Text ignore_;
  Table probabilities_;
  Table labels_;
  std::optional<Table> values_;
  std::optional<Table> gradients_;
  std::int64_t rows_ = 0;
  std::int64_t examples_ = 0;
};

}  // namespace lovasz::commands
