// Holds the tables to the same rows and the same order of coordinates.
#include "labelled_scores.hpp"

#include <array>

#include "lovasz/base/errors.hpp"
#include "lovasz/io/read/shapes.hpp"

namespace lovasz::commands {
namespace {

TablePair tables_of(const Request& request) {
  const auto is_piped = [](const std::optional<Data>& data) {
    return data && std::holds_alternative<std::string>(*data) && std::get<std::string>(*data) == "-";
  };
  if (is_piped(request.scores) && is_piped(request.labels))
    throw BadInput("`scores` and `labels` cannot both be standard input");
  if (std::ranges::count_if(std::array{request.scores, request.labels, request.values, request.gradients}, is_piped) >
      1)
    throw BadInput("only one file can be standard input");
  if (request.columns && request.score_columns && request.label_columns)
    throw BadInput("with `score_columns` and `label_columns`, no file is left for `columns`");
  const Data& scores = required(request.scores, "scores");
  return open_pair(scores, required(request.labels, "labels"),
                   {table_options(request), request.score_columns, request.label_columns});
}

}  // namespace

OwnNumbers own_numbers(const Table& table, const Row& row, std::span<const int> coordinates) {
  OwnNumbers own;
  own.numbers = table.reals(row, coordinates, &own.not_finite);
  return own;
}

/// float32 is often widened before it is saved, and text does not show what it was printed from. So only an array that
/// needs its further digits counts as float64.
Precision precision_in(const Table& table, const Reals& numbers) {
  if (table.type() == Array::Type::float16) return Precision::float16;
  const auto* doubles = std::get_if<std::vector<double>>(&numbers);
  const auto needs_more = [](double x) { return rounded(x, Precision::float32) != x; };
  return table.type() == Array::Type::float64 && doubles != nullptr && std::ranges::any_of(*doubles, needs_more)
             ? Precision::float64
             : Precision::float32;
}

LabelledScores::LabelledScores(const Request& request) : LabelledScores(request, tables_of(request)) {}

LabelledScores::LabelledScores(const Request& request, TablePair tables)
    : pool_(request.pool),
      ids_(tables.scores, tables.labels),
      labels_(std::move(tables.labels), request.ignore),
      scores_(std::move(tables.scores), request.scores_are) {
  const TableOptions whole{table_options(request).header, std::nullopt};
  if (request.values && values_.emplace(*request.values, whole).k() != 1)
    throw BadInput("{} has {} numbers a row, and `values` takes one: the hinge of that example", values_->file(),
                   values_->k());
  if (!request.gradients) return;
  gradients_.emplace(*request.gradients, whole);
  // Scores of the shape H×W may have become one example.
  if (gradients_->is_whole_array() && gradients_->shape() == scores_.table().shape() && gradients_->k() < k())
    gradients_->join_rows();
  match_shapes(scores_.table(), *gradients_);
  // Or they may become one only now.
  if (scores_.table().k() != k() && labels_.table().is_whole_array()) labels_.table().join_rows();
  match_gradients();
}

std::vector<std::string> LabelledScores::names() {
  return labels_.table().names().empty() ? scores_.table().names() : labels_.table().names();
}

void LabelledScores::match_gradients() {
  if (!gradients_) return;
  const Table& scores = scores_.table();
  gradients_->match(k(), names(), scores.file());
  if (!std::ranges::is_sorted(scores.columns()) && !(has_real_names(*gradients_) && has_real_names(scores))) {
    throw BadInput(
        "the columns of {} are read in another order than they stand, so it and {} both need a header of names",
        scores.file(), gradients_->file());
  }
}

void LabelledScores::match(const SetFunction& f) {
  if (pool_) {
    refuse_names_in_pool(f, scores_.table());
    refuse_names_in_pool(f, labels_.table());
    return;
  }
  const auto reorder = [&](Table& table) {
    const std::vector<std::string> before = table.names();
    table.match(f.k(), f.elements, "the function");
    return table.names() != before;
  };
  const bool labels_moved = reorder(labels_.table());
  if (reorder(scores_.table()) != labels_moved) {
    throw BadInput("{} has no header of names, so its columns could be in the function's order or the other file's",
                   (labels_moved ? scores_.table() : labels_.table()).file());
  }
  match_gradients();
}

void LabelledScores::require_same_length(Table& other, bool scores_go_on, bool other_goes_on) {
  if (scores_go_on == other_goes_on) return;
  Table& longer = scores_go_on ? scores_.table() : other;
  std::int64_t more = count_ + 1;
  while (longer.next()) ++more;
  throw BadInput("the numbers of rows differ: {} has {} and {} has {}", scores_.table().file(),
                 scores_go_on ? more : count_, other.file(), scores_go_on ? count_ : more);
}

Row LabelledScores::next_value() {
  std::optional<Row> row = values_.value().next();
  if (row) return std::move(*row);
  throw BadInput("{} has no value for example {}; `values` takes each example's own hinge, and not their mean",
                 values_->file(), count_);
}

void LabelledScores::finish_values() {
  if (values_ && values_->next())
    throw BadInput("{} has more values than there are examples, which is {}", values_->file(), pool_ ? 1 : count_);
}

std::optional<LabelledScores::Rows> LabelledScores::next() {
  std::optional<Row> scores = scores_.table().next();
  const std::optional<Row> labels = labels_.table().next();
  require_same_length(labels_.table(), scores.has_value(), labels.has_value());
  std::optional<Row> gradient = gradients_ ? gradients_->next() : std::nullopt;
  if (gradients_) require_same_length(*gradients_, scores.has_value(), gradient.has_value());
  if (!scores || !labels) {
    finish_values();
    return std::nullopt;
  }
  ids_.require_same(*scores, *labels);
  Rows rows{++count_, std::move(*scores), labels_.label(*labels), std::nullopt, std::move(gradient)};
  if (values_ && (!pool_ || count_ == 1)) rows.value = next_value();
  return rows;
}

Example LabelledScores::example(const Rows& rows) {
  Example example;
  example.number = rows.number;
  example.k = rows.y.k();
  example.y = Label(example.k - rows.y.count(0), 1);
  example.kept.reserve(example.y.k());
  for (int i = 0; i < example.k; ++i) {
    if (rows.y[i] == 0) continue;
    example.y.set(static_cast<int>(example.kept.size()), rows.y[i]);
    example.kept.push_back(i);
  }
  example.u = scores_.logits(rows.scores, example.kept, &example.y);
  if (values_ && rows.value) example.value = own_numbers(*values_, *rows.value, all_coordinates(1));
  if (gradients_ && rows.gradient)
    example.gradient = own_numbers(*gradients_, *rows.gradient, all_coordinates(example.k));
  example.precision = precision_of(example);
  return example;
}

std::optional<Precision> LabelledScores::precision_of(const Example& example) {
  if (!scores_.table().type() && !values_ && !gradients_) return std::nullopt;
  Precision coarsest = precision_in(scores_.table(), example.u);
  // A logit that was worked out from a sigmoid is not the user's own to the last digit.
  if (scores_.are_sigmoids()) coarsest = std::min(coarsest, Precision::float32);
  if (values_ && example.value) coarsest = std::min(coarsest, precision_in(*values_, example.value->numbers));
  if (gradients_ && example.gradient)
    coarsest = std::min(coarsest, precision_in(*gradients_, example.gradient->numbers));
  return coarsest;
}

Example LabelledScores::pooled() {
  Example whole;
  whole.number = 1;
  std::string signs;
  const auto examples_of = [&](std::span<const Rows> batch) {
    std::vector<Example> examples(batch.size());
    std::ranges::transform(batch, examples.begin(), [&](const Rows& rows) { return example(rows); });
    return examples;
  };
  const auto join = [&](std::vector<Example>& examples) {
    for (Example& part : examples) {
      for (const int i : part.kept) whole.kept.push_back(whole.k + i);
      if (part.gradient) {
        OwnNumbers& gradient = whole.gradient ? *whole.gradient : whole.gradient.emplace();
        for (const int i : part.gradient->not_finite) gradient.not_finite.push_back(whole.k + i);
        append_row(gradient.numbers, std::move(part.gradient->numbers));
      }
      whole.k = pooled_size(scores_.table(), part.number);
      append_row(whole.u, std::move(part.u));
      signs += part.y.text();
      if (part.value) whole.value = std::move(part.value);
    }
  };
  for_each_span_of_rows(
      k(), [&] { return next(); }, examples_of, join);
  if (!signs.empty()) whole.y = Label(signs);
  whole.precision = precision_of(whole);
  return whole;
}

std::vector<std::string> LabelledScores::remarks(bool with_division) {
  std::vector<std::string> remarks;
  Table& shaped =
      labels_.table().is_whole_array() && !scores_.table().is_whole_array() ? labels_.table() : scores_.table();
  const std::optional<std::string> division = with_division ? division_of(shaped, count_, pool_) : std::nullopt;
  for (const auto& remark : {division, scores_.table().remark(), labels_.remark()}) {
    if (remark) remarks.push_back(*remark);
  }
  return remarks;
}

}  // namespace lovasz::commands
